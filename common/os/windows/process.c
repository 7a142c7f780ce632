#include "common/os/process.h"

#include "common/os/clock.h"
#include "common/os/windows/win32.h"

#include <string.h>

enum {
    INPUT_CHUNK = 4096,
    MOST_KEYS = 1024, // presses and releases of one typed line
};

// When its console is closed, a process ends as soon as this returns, or else in a few seconds.
static BOOL WINAPI on_console_event(DWORD kind) {
    HANDLE stop = win32_stop_event(GetCurrentProcessId(), false);
    SetEvent(stop);
    CloseHandle(stop);
    Sleep(kind == CTRL_C_EVENT || kind == CTRL_BREAK_EVENT ? 0 : INFINITE);
    return TRUE;
}

// The event stays open until the process ends, and is found again by its name.
void process_defer_signals(void) {
    if (win32_stop_event(GetCurrentProcessId(), true)) {
        SetConsoleCtrlHandler(on_console_event, TRUE);
    }
}

bool process_should_stop(void) {
    HANDLE stop = win32_stop_event(GetCurrentProcessId(), false);
    bool is_set = stop && WaitForSingleObject(stop, 0) == WAIT_OBJECT_0;
    if (stop) {
        CloseHandle(stop);
    }
    return is_set;
}

void process_tell_supervisor(const char *state) {
    (void)state;
}

// Sockets have no such limit here.
bool process_allow_open_files(int count, Error *error) {
    (void)count, (void)error;
    return true;
}

int process_count_cores(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

const char *process_user_name(void) {
    const char *name = getenv("USERNAME");
    return name && name[0] ? name : "player";
}

static bool has_typed_line(HANDLE console) {
    INPUT_RECORD keys[MOST_KEYS];
    DWORD count = 0;
    bool has_line = !PeekConsoleInputW(console, keys, MOST_KEYS, &count) || count == MOST_KEYS;
    for (DWORD i = 0; i < count; i++) {
        has_line |= keys[i].EventType == KEY_EVENT && keys[i].Event.KeyEvent.bKeyDown &&
                    keys[i].Event.KeyEvent.uChar.UnicodeChar == '\r';
    }
    return has_line;
}

// Its end counts. A pipe cannot be waited for, only looked at.
static bool is_ready(HANDLE input) {
    DWORD waiting = 0;
    DWORD kind = GetFileType(input);
    return kind == FILE_TYPE_PIPE
               ? !PeekNamedPipe(input, NULL, 0, NULL, &waiting, NULL) || waiting > 0
               : kind != FILE_TYPE_CHAR || has_typed_line(input);
}

static DWORD WINAPI pump(void *context) {
    HANDLE *ends = context;
    char chunk[4096];
    DWORD size;
    while (ReadFile(ends[0], chunk, sizeof chunk, &size, NULL) && size > 0 &&
           WriteFile(ends[1], chunk, size, &size, NULL)) {
    }
    CloseHandle(ends[1]);
    free(ends);
    return 0;
}

// Under Wine, a pipe from a Unix program cannot be looked into. It is fed through one that can.
static HANDLE find_input(void) {
    HANDLE given = GetStdHandle(STD_INPUT_HANDLE);
    HANDLE ours;
    HANDLE feed;
    if (GetFileType(given) != FILE_TYPE_PIPE ||
        PeekNamedPipe(given, NULL, 0, NULL, &(DWORD){0}, NULL) ||
        GetLastError() != ERROR_NOT_SUPPORTED || !CreatePipe(&ours, &feed, NULL, INPUT_CHUNK)) {
        return given;
    }
    HANDLE *ends = ALLOC(HANDLE, 2);
    ends[0] = given;
    ends[1] = feed;
    CloseHandle(CreateThread(NULL, 0, pump, ends, 0, NULL));
    SetStdHandle(STD_INPUT_HANDLE, ours);
    return ours;
}

bool process_read_input(Buffer *input, Micros patience) {
    HANDLE handle = find_input();
    for (Micros end = clock_now() + patience; !is_ready(handle);
         clock_sleep_until(clock_now() + MILLISECOND)) {
        if (clock_now() >= end) {
            return true;
        }
    }
    DWORD got = 0;
    ReadFile(handle, buffer_reserve(input, INPUT_CHUNK), INPUT_CHUNK, &got, NULL);
    input->size += got;
    return got > 0;
}

// No library that is used on Windows writes to standard error unasked.
int hush_begin(void) {
    return -1;
}

void hush_end(int kept) {
    (void)kept;
}

// Nothing embeds it on Windows.
void *plain_locale_begin(void) {
    return NULL;
}

void plain_locale_end(void *kept) {
    (void)kept;
}

enum {
    PAGE_BYTES = 4096
};

// The system's heap already does.
void pages_return_when_freed(void) {
}

void pages_trim(void) {
}

// Unlocking pages that are not locked takes them out of the working set.
void pages_shed(void *block, size_t size) {
    size_t before = -(uintptr_t)block % PAGE_BYTES;
    if (size >= before + PAGE_BYTES) {
        size_t whole = (size - before) / PAGE_BYTES * PAGE_BYTES;
        VirtualAlloc((char *)block + before, whole, MEM_RESET, PAGE_READWRITE);
        VirtualUnlock((char *)block + before, whole);
    }
}
