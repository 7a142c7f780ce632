#include "common/os/windows/win32.h"

#include "common/base/scalar.h"

#include <errno.h>
#include <sddl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    DWORD code;
    int cause;
} CAUSES[] = {
    {ERROR_FILE_NOT_FOUND, ENOENT},
    {ERROR_PATH_NOT_FOUND, ENOENT},
    {ERROR_INVALID_DRIVE, ENOENT},
    {ERROR_BAD_NETPATH, ENOENT},
    {ERROR_INVALID_NAME, EINVAL},
    {ERROR_DIRECTORY, ENOTDIR},
    {ERROR_FILE_EXISTS, EEXIST},
    {ERROR_ALREADY_EXISTS, EEXIST},
    {ERROR_ACCESS_DENIED, EACCES},
    {ERROR_WRITE_PROTECT, EROFS},
    {ERROR_SHARING_VIOLATION, EBUSY},
    {ERROR_LOCK_VIOLATION, EBUSY},
    {ERROR_DISK_FULL, ENOSPC},
    {ERROR_HANDLE_DISK_FULL, ENOSPC},
    {ERROR_NOT_SAME_DEVICE, EXDEV},
    {ERROR_TOO_MANY_OPEN_FILES, EMFILE},
    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
    {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    {ERROR_INVALID_FUNCTION, ENOSYS},
    {ERROR_NOT_SUPPORTED, ENOSYS},
    {WSAEWOULDBLOCK, EAGAIN},
    {WSAEACCES, EACCES},
    {WSAEMFILE, EMFILE},
    {WSAEADDRINUSE, EADDRINUSE},
    {WSAEADDRNOTAVAIL, EADDRNOTAVAIL},
};

bool win32_fail(void) {
    DWORD code = GetLastError();
    errno = EIO;
    for (int i = 0; i < COUNT_OF(CAUSES); i++) {
        errno = CAUSES[i].code == code ? CAUSES[i].cause : errno;
    }
    return false;
}

PSID win32_user(UserId *id) {
    HANDLE token;
    DWORD size;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) ||
        !GetTokenInformation(token, TokenUser, id, sizeof *id, &size)) {
        abort();
    }
    CloseHandle(token);
    return id->token.User.Sid;
}

// It ends the process sooner than make a key that others can read.
SECURITY_ATTRIBUTES win32_private(void) {
    UserId id;
    char *user;
    char rules[256];
    SECURITY_ATTRIBUTES attributes = {.nLength = sizeof attributes};
    if (!ConvertSidToStringSidA(win32_user(&id), &user)) {
        abort();
    }
    snprintf(rules, sizeof rules, "D:P(A;OICI;FA;;;%s)", user);
    LocalFree(user);
    if (!ConvertStringSecurityDescriptorToSecurityDescriptorA(
            rules, SDDL_REVISION_1, &attributes.lpSecurityDescriptor, NULL)) {
        abort();
    }
    return attributes;
}

HANDLE win32_stop_event(DWORD process, bool makes) {
    char name[64];
    snprintf(name, sizeof name, "Local\\sortie-stop-%lu", process);
    return makes ? CreateEventA(NULL, TRUE, FALSE, name)
                 : OpenEventA(SYNCHRONIZE | EVENT_MODIFY_STATE, FALSE, name);
}

void win32_use_slashes(char *path) {
    for (char *slash = path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
}
