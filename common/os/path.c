#include "common/os/path.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool path_fits(const Path *path, int length, Error *error) {
    return length < (int)sizeof path->text ||
           FAIL(error, "a path is longer than the limit of %zu bytes", sizeof path->text - 1);
}

bool path_format(Path *path, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    return path_fits(path, length, error);
}

bool path_is_absolute(const char *path) {
    return path[0] && (strchr(PATH_SEPARATORS, path[0]) || (PATH_HAS_DRIVES && path[1] == ':'));
}

const char *path_file_name(const char *path) {
    const char *name = path;
    for (const char *end = path; (end = strpbrk(end, PATH_SEPARATORS));) {
        name = ++end;
    }
    return name;
}

bool path_beside(Path *path, const char *neighbour, const char *name, Error *error) {
    int folder = path_is_absolute(name) ? 0 : (int)(path_file_name(neighbour) - neighbour);
    return path_format(path, error, "%.*s%s", folder, neighbour, name);
}

bool path_tidy(Path *path, const char *name, Error *error) {
    Path given;
    if (!path_format(&given, error, "%s", name)) {
        return false;
    }
    char *end = path->text;
    int depth = 0; // parts that a ".." can take back
    *end = '\0';
    for (char *rest = given.text, *part; (part = strsep(&rest, "/\\"));) {
        bool is_up = strcmp(part, "..") == 0;
        if (is_up && depth > 0) {
            while (end > path->text && *--end != '/') {
            }
            *end = '\0';
            depth--;
        } else if (part[0] && strcmp(part, ".") != 0) {
            end += sprintf(end, end == path->text ? "%s" : "/%s", part);
            depth += !is_up;
        }
    }
    return true;
}

bool path_ends_with(const char *path, const char *ending) {
    return strlen(path) >= strlen(ending) &&
           text_equal_folded(path + strlen(path) - strlen(ending), ending);
}
