// Sortie.exe, which is there to be double-clicked. It runs sortie-client with no console, and if
// that fails, shows what it said last.
#include "common/base/text.h"
#include "common/os/file.h"
#include "common/os/log.h"
#include "common/os/windows/win32.h"

#include <string.h>

enum {
    MAX_LOG_BYTES = 1 << 20
};

static bool run_client(const char *arguments, const char *log_path, DWORD *status, Error *error) {
    Path program;
    Path line;
    if (!path_beside_program(&program, "bin\\sortie-client.exe", error) ||
        !path_format(&line, error, "\"%s\" %s", program.text, arguments)) {
        return false;
    }
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, .bInheritHandle = TRUE};
    HANDLE log = CreateFileA(log_path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                             &inherited, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    STARTUPINFOA start = {sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = log,
                          .hStdError = log};
    PROCESS_INFORMATION client;
    if (!CreateProcessA(program.text, line.text, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL,
                        &start, &client)) {
        return FAIL(error,
                    "%s cannot be started. Extract the whole zip first, and run Sortie from there.",
                    program.text);
    }
    WaitForSingleObject(client.hProcess, INFINITE);
    return GetExitCodeProcess(client.hProcess, status);
}

static void read_last_words(const char *log_path, Error *error) {
    Buffer log = {0};
    Bytes last = text_bytes("sortie-client has stopped, and did not say why");
    file_read_start(log_path, MAX_LOG_BYTES, &log, error);
    for (Bytes rest = buffer_bytes(&log), line; text_next_line(&rest, &line);) {
        last = line;
    }
    error_format(error, "%.*s", (int)last.size, last.data);
    buffer_free(&log);
}

int WINAPI WinMain(HINSTANCE hInstance, HINSTANCE hPrevInstance, LPSTR lpCmdLine, int nShowCmd) {
    (void)hInstance, (void)hPrevInstance, (void)nShowCmd;
    Path log;
    Error error = {0};
    DWORD status = EXIT_FAILED;
    if (path_in_data_folder(&log, "client.log", &error) &&
        run_client(lpCmdLine, log.text, &status, &error) && status != EXIT_OK) {
        read_last_words(log.text, &error);
    }
    if (status != EXIT_OK) {
        MessageBoxA(NULL, error.text, "Sortie", MB_ICONERROR);
    }
    return (int)status;
}
