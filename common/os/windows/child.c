#include "common/os/child.h"

#include "common/base/alloc.h"
#include "common/os/clock.h"
#include "common/os/windows/win32.h"

#include <string.h>

#define PATIENCE (20 * SECOND)

// A program is given one line, and splits it itself. Backslashes are special only before a quote.
static void append_quoted(Buffer *line, const char *word) {
    buffer_append(line, "\"", 1);
    for (; *word; word++) {
        char next = word[strspn(word, "\\")];
        buffer_append(line, "\\", next == '"' || next == '\0');
        buffer_append(line, word, 1);
    }
    buffer_append(line, "\" ", 2);
}

// It inherits `streams` and nothing else, such as a socket or a lock.
static bool create(const char *const *arguments, HANDLE streams[2], PROCESS_INFORMATION *made) {
    Buffer line = {0};
    for (; *arguments; arguments++) {
        append_quoted(&line, *arguments);
    }
    buffer_append(&line, "", 1);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXA start = {{sizeof start, .dwFlags = STARTF_USESTDHANDLES,
                             .hStdOutput = streams[0], .hStdError = streams[1]},
                            alloc_zeroed(size, 1)};
    bool ok =
        InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size) &&
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  streams, (streams[1] ? 2 : 1) * sizeof *streams, NULL, NULL) &&
        CreateProcessA(NULL, (char *)line.bytes, NULL, NULL, TRUE,
                       CREATE_NO_WINDOW | CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, NULL,
                       NULL, &start.StartupInfo, made);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    buffer_free(&line);
    return ok;
}

static bool launch(Child *child, const char *const *arguments, HANDLE streams[2]) {
    PROCESS_INFORMATION made;
    if (!create(arguments, streams, &made)) {
        return false;
    }
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    *child = (Child){(int)made.dwProcessId, CreateJobObjectA(NULL, NULL)};
    bool ok = SetInformationJobObject(child->tether, JobObjectExtendedLimitInformation, &limits,
                                      sizeof limits) &&
              AssignProcessToJobObject(child->tether, made.hProcess);
    if (ok) {
        ResumeThread(made.hThread);
    } else {
        TerminateProcess(made.hProcess, 1);
    }
    CloseHandle(made.hThread);
    CloseHandle(made.hProcess);
    return ok;
}

static bool read_line(HANDLE input, char *line, size_t capacity) {
    Micros end = clock_now() + PATIENCE;
    DWORD count;
    for (size_t size = 0; size < capacity && clock_now() < end &&
                          PeekNamedPipe(input, NULL, 0, NULL, &count, NULL);) {
        if (count == 0) {
            clock_sleep_until(clock_now() + 5 * MILLISECOND);
        } else if (ReadFile(input, line + size, 1, &count, NULL) && line[size++] == '\n') {
            line[size - 1] = '\0';
            return true;
        }
    }
    return false;
}

bool child_start(Child *child, const char *const *arguments, const char *log_path, char *line,
                 size_t capacity) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, .bInheritHandle = TRUE};
    HANDLE input;
    HANDLE streams[2];
    if (!CreatePipe(&input, &streams[0], &inherited, 0)) {
        return false;
    }
    HANDLE log =
        CreateFileA(log_path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    &inherited, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    streams[1] = log == INVALID_HANDLE_VALUE ? NULL : log;
    bool ok = launch(child, arguments, streams);
    CloseHandle(streams[0]);
    CloseHandle(log);
    ok = ok && read_line(input, line, capacity);
    CloseHandle(input);
    if (!ok) {
        child_stop(child);
    }
    return ok;
}

// Once it has ended, its number may be another program's. One that is not listening is simply
// ended.
void child_stop(Child *child) {
    HANDLE process = child->id > 0 ? OpenProcess(SYNCHRONIZE | PROCESS_QUERY_LIMITED_INFORMATION,
                                                 FALSE, (DWORD)child->id)
                                   : NULL;
    BOOL is_ours = FALSE;
    if (process && IsProcessInJob(process, child->tether, &is_ours) && is_ours) {
        HANDLE stop = win32_stop_event((DWORD)child->id, false);
        if (!SetEvent(stop)) {
            TerminateJobObject(child->tether, 1);
        }
        WaitForSingleObject(process, INFINITE);
        CloseHandle(stop);
    }
    CloseHandle(process);
    CloseHandle(child->tether);
    *child = (Child){0};
}
