// What the Windows files share. Every program's manifest makes UTF-8 its code page, so the calls
// that end in A, and the C library's, take and give UTF-8.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <winsock2.h>

// Sets errno to the nearest thing to GetLastError(). Always false.
bool win32_fail(void);

static inline int64_t win32_steps(FILETIME time) {
    return (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

typedef union UserId {
    TOKEN_USER token;
    char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
} UserId;

// That of whoever runs this process. It points into `id`.
PSID win32_user(UserId *id);

// For making something that only that user can open, and likewise whatever is made in it. Release
// its descriptor with LocalFree.
SECURITY_ATTRIBUTES win32_private(void);

// The event that asks that process to stop. Close it. NULL if it is not listening, and not `makes`.
HANDLE win32_stop_event(DWORD process, bool makes);

// Replaces each \ with /.
void win32_use_slashes(char *path);
