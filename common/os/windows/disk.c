#include "common/os/disk.h"

#include "common/base/scalar.h"
#include "common/base/text.h"
#include "common/os/system_error.h"
#include "common/os/windows/win32.h"

#include <aclapi.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#define SHARED (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

static HANDLE handle_of(int file) {
    return (HANDLE)_get_osfhandle(file); // NOLINT(performance-no-int-to-ptr)
}

int disk_open(const char *path, DiskUse use) {
    static const struct {
        DWORD access, creation;
        bool is_private;
    } USES[] = {
        [DISK_READ] = {GENERIC_READ, OPEN_EXISTING},
        [DISK_LOCK] = {GENERIC_READ, OPEN_ALWAYS, true},
        [DISK_CREATE] = {GENERIC_WRITE, CREATE_NEW},
        [DISK_CREATE_PRIVATE] = {GENERIC_WRITE, CREATE_NEW, true},
        [DISK_APPEND] = {GENERIC_WRITE, OPEN_ALWAYS, true},
        [DISK_OVERWRITE] = {GENERIC_WRITE, CREATE_ALWAYS},
    };
    SECURITY_ATTRIBUTES attributes = USES[use].is_private
                                         ? win32_private()
                                         : (SECURITY_ATTRIBUTES){.nLength = sizeof attributes};
    HANDLE handle = CreateFileA(path, USES[use].access, SHARED, &attributes, USES[use].creation,
                                FILE_ATTRIBUTE_NORMAL, NULL);
    bool ok = handle != INVALID_HANDLE_VALUE || win32_fail();
    LocalFree(attributes.lpSecurityDescriptor);
    if (!ok) {
        DWORD kind = GetFileAttributesA(path);
        errno = kind != INVALID_FILE_ATTRIBUTES && kind & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : errno;
        return -1;
    }
    int file = _open_osfhandle((intptr_t)handle,
                               _O_BINARY | _O_NOINHERIT | (use == DISK_APPEND ? _O_APPEND : 0));
    if (file < 0) {
        CloseHandle(handle);
    }
    return file;
}

bool disk_sync(int file) {
    return FlushFileBuffers(handle_of(file)) || win32_fail();
}

bool disk_sync_contents(int file) {
    return GetFileType(handle_of(file)) != FILE_TYPE_DISK || disk_sync(file);
}

// A lock here bars reading and writing, so it is on a byte that no file reaches.
bool disk_try_lock(int file) {
    OVERLAPPED place = {.OffsetHigh = 1 << 30};
    return LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                      &place) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

bool disk_link(const char *path, const char *new_path) {
    return CreateHardLinkA(new_path, path, NULL) || win32_fail();
}

bool disk_rename(const char *path, const char *new_path) {
    return MoveFileExA(path, new_path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ||
           win32_fail();
}

// A drive or a share is there, but making it is denied.
bool disk_make_folder(const char *path) {
    SECURITY_ATTRIBUTES attributes = win32_private();
    bool ok = CreateDirectoryA(path, &attributes) || win32_fail();
    LocalFree(attributes.lpSecurityDescriptor);
    errno = !ok && GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES ? EEXIST : errno;
    return ok;
}

// A folder too.
static HANDLE open_any(const char *path, DWORD access) {
    return CreateFileA(path, access, SHARED, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

void disk_touch(const char *path) {
    HANDLE file = open_any(path, FILE_WRITE_ATTRIBUTES);
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    if (file != INVALID_HANDLE_VALUE) {
        SetFileTime(file, NULL, NULL, &now);
        CloseHandle(file);
    }
}

double disk_changed_at(const char *path) {
    WIN32_FILE_ATTRIBUTE_DATA status;
    return GetFileAttributesExA(path, GetFileExInfoStandard, &status)
               ? (double)win32_steps(status.ftLastWriteTime) / 1e7
               : 0;
}

void file_sync_folder_of(const char *path) {
    Path above;
    HANDLE folder = path_beside(&above, path, ".", &(Error){0})
                        ? open_any(above.text, GENERIC_WRITE)
                        : INVALID_HANDLE_VALUE;
    if (folder != INVALID_HANDLE_VALUE) {
        FlushFileBuffers(folder);
        CloseHandle(folder);
    }
}

bool file_is_deleted(int lock) {
    FILE_STANDARD_INFO status;
    return GetFileInformationByHandleEx(handle_of(lock), FileStandardInfo, &status,
                                        sizeof status) &&
           status.NumberOfLinks == 0;
}

// An administrator who acts for a user is still that user here.
void file_copy_owner(const char *model, const char *path) {
    (void)model, (void)path;
}

static bool is_trusted(PSID who) {
    UserId id;
    return EqualSid(who, win32_user(&id)) || IsWellKnownSid(who, WinLocalSystemSid) ||
           IsWellKnownSid(who, WinBuiltinAdministratorsSid);
}

// With no list at all, everyone has access.
bool file_is_private(const char *path) {
    PACL list = NULL;
    PSECURITY_DESCRIPTOR descriptor = NULL;
    bool is_private = GetNamedSecurityInfoA(path, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL,
                                            NULL, &list, NULL, &descriptor) == ERROR_SUCCESS &&
                      list;
    ACCESS_ALLOWED_ACE *rule;
    for (DWORD i = 0; is_private && GetAce(list, i, (void **)&rule); i++) {
        is_private = rule->Header.AceType != ACCESS_ALLOWED_ACE_TYPE || is_trusted(&rule->SidStart);
    }
    LocalFree(descriptor);
    return is_private;
}

bool file_name_is_reserved(const char *name) {
    static const char *const DEVICES[] = {"con", "prn", "aux", "nul"};
    bool is_port = strlen(name) == 4 && name[3] >= '0' && name[3] <= '9' &&
                   (_strnicmp(name, "com", 3) == 0 || _strnicmp(name, "lpt", 3) == 0);
    return is_port || text_find(name, DEVICES, COUNT_OF(DEVICES)) >= 0;
}

// The system gives \\?\C:\... or \\?\UNC\host\..., to which no slash may be joined.
bool path_resolve(Path *path, const char *name, Error *error) {
    char found[sizeof path->text];
    HANDLE file = open_any(name, 0);
    if (file == INVALID_HANDLE_VALUE) {
        win32_fail();
        return system_error(error, name, errno);
    }
    DWORD size = GetFinalPathNameByHandleA(file, found, sizeof found, FILE_NAME_NORMALIZED);
    bool ok = size > 0 || win32_fail();
    CloseHandle(file);
    if (!ok || size >= sizeof found) {
        return system_error(error, name, ok ? ENAMETOOLONG : errno);
    }
    win32_use_slashes(found);
    bool is_shared = strncmp(found, "//?/UNC/", 8) == 0;
    return path_format(path, error, "%s%s", is_shared ? "//" : "", found + (is_shared ? 8 : 4));
}

// The folder itself keeps its backslashes, so that nothing tries to make the ones above it.
bool home_find(Path *path, Home home, const char *name, Error *error) {
    const char *variable = home == HOME_CACHE ? "LOCALAPPDATA" : "APPDATA";
    const char *base = getenv(variable);
    return base && path_is_absolute(base)
               ? path_format(path, error, "%s\\Sortie/%s", base, name)
               : FAIL(error, "there is nowhere to keep %s: set %s", name, variable);
}

bool path_beside_program(Path *path, const char *name, Error *error) {
    Path program;
    DWORD size = GetModuleFileNameA(NULL, program.text, sizeof program.text);
    return size > 0 && size < sizeof program.text
               ? path_beside(path, program.text, name, error)
               : FAIL(error, "the program cannot tell where it is");
}
