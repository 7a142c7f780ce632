#include "common/os/homes.h"

#include "common/os/windows/win32.h"

#include <stdlib.h>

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
