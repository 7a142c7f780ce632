#include "common/os/clock.h"

#include "common/os/windows/win32.h"

enum {
    STEPS_A_MICRO = 10,  // Windows counts in 100 ns
    HIGH_RESOLUTION = 2, // a flag that MinGW's headers lack
};

Micros clock_now(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return count.QuadPart / rate.QuadPart * SECOND +
           count.QuadPart % rate.QuadPart * SECOND / rate.QuadPart;
}

Micros clock_cpu(void) {
    FILETIME times[4]; // its start, its end, in the kernel, and in its own code
    GetProcessTimes(GetCurrentProcess(), &times[0], &times[1], &times[2], &times[3]);
    return (win32_steps(times[2]) + win32_steps(times[3])) / STEPS_A_MICRO;
}

// A plain Sleep is only good to 16 ms, which is half a tick.
void clock_sleep_until(Micros time) {
    for (Micros left; (left = time - clock_now()) > 0;) {
        HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
        LARGE_INTEGER due = {.QuadPart = -(left < SECOND ? left : SECOND) * STEPS_A_MICRO};
        if (SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE)) {
            WaitForSingleObject(timer, INFINITE);
        }
        CloseHandle(timer);
    }
}
