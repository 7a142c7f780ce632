#include "common/os/homes.h"

#include "common/os/disk.h"

#include <stdlib.h>

static bool path_in_xdg(Path *path, const char *variable, const char *usual, const char *name,
                        Error *error) {
    const char *given = getenv(variable);
    bool is_given = given && given[0] == '/';
    const char *base = is_given ? given : getenv("HOME");
    if (!base || !base[0]) {
        return FAIL(error, "there is nowhere to keep %s: set %s or HOME", name, variable);
    }
    return path_format(path, error, "%s%s/sortie/%s", base, is_given ? "" : usual, name);
}

bool home_find(Path *path, Home home, const char *name, Error *error) {
    return home == HOME_DATA     ? path_in_xdg(path, "XDG_DATA_HOME", "/.local/share", name, error)
           : home == HOME_CONFIG ? path_in_xdg(path, "XDG_CONFIG_HOME", "/.config", name, error)
                                 : path_in_xdg(path, "XDG_CACHE_HOME", "/.cache", name, error);
}

bool path_beside_program(Path *path, const char *name, Error *error) {
    Path program;
    return path_resolve(&program, "/proc/self/exe", error) &&
           path_beside(path, program.text, name, error);
}
