#include "client/ui/settings/settings.h"

#include "common/base/guess.h"
#include "common/base/text.h"
#include "common/os/file.h"
#include "common/os/ini.h"
#include "common/os/options.h"
#include "protocol/codec/json_read.h"

#include <string.h>

#define MEMORY_FILE "client.json"

static const char PREAMBLE[] =
    "; Take the ; off a line to change it.\n\n"
    "[client]\n; en, fr or ru; otherwise the locale decides\n;language = en\n"
    "; where \"Host for friends\" listens\n;host_bind = 0.0.0.0\n;host_port = 27750\n\n"
    "; A key goes by its position, and is named as on a US keyboard: K, 5, F4, Left Alt, Keypad "
    "0,\n"
    "; Semicolon. Give two with a comma between them, or none.\n[keys]\n";

Settings settings_default(void) {
    Settings settings = {.host_bind = "0.0.0.0", .host_port = "27750"};
    for (int action = 0; action < ACTION_COUNT; action++) {
        bindings_set(&settings.bindings, (Action)action, action_row((Action)action)->keys);
    }
    return settings;
}

static bool read_binding(Settings *settings, const char *key, const char *value, Error *error) {
    Guess guess = {.typed = key};
    for (int action = 0; action < ACTION_COUNT; action++) {
        if (strcmp(key, action_row((Action)action)->name) == 0) {
            return bindings_set(&settings->bindings, (Action)action, value) ||
                   FAIL(error, "'%s' does not name one key or two", value);
        }
        guess_consider(&guess, action_row((Action)action)->name);
    }
    return FAIL(error, "there is no action '%s'; did you mean %s?", key, guess.best);
}

static bool read_setting(void *context, const char *section, const char *key, const char *value,
                         Error *error) {
    Settings *settings = context;
    double port;
    if (strcmp(section, "keys") == 0) {
        return read_binding(settings, key, value, error);
    }
    if (strcmp(key, "language") == 0) {
        TEXT_COPY(settings->language, value);
    } else if (strcmp(key, "host_bind") == 0) {
        TEXT_COPY(settings->host_bind, value);
    } else if (strcmp(key, "host_port") == 0) {
        TEXT_COPY(settings->host_port, value);
        return options_read_number(value, 0, UINT16_MAX, &port) ||
               FAIL(error, "host_port is from 0 to 65535, not '%s'", value);
    } else {
        return FAIL(error,
                    "there is no setting '%s': there are language, host_bind, host_port, and those "
                    "under [keys]",
                    key);
    }
    return true;
}

static void write_template(const char *path) {
    Buffer text = {0};
    buffer_append(&text, PREAMBLE, strlen(PREAMBLE));
    for (int action = 0; action < ACTION_COUNT; action++) {
        char line[96];
        snprintf(line, sizeof line, ";%s = %s\n", action_row((Action)action)->name,
                 action_row((Action)action)->keys);
        buffer_append(&text, line, strlen(line));
    }
    Error ignored; // the usual settings need no file
    file_create_private(path, buffer_bytes(&text), &ignored);
    buffer_free(&text);
}

static void recall(Settings *settings) {
    Path path;
    Error ignored;
    json_t *root =
        path_of_data_file(&path, MEMORY_FILE, &ignored) ? json_load_file(path.text, 0, NULL) : NULL;
    const char *name = json_string_value(json_object_get(root, "name"));
    TEXT_COPY(settings->name, name ? name : "");
    settings->is_muted = json_is_true(json_object_get(root, "muted"));
    settings->is_fullscreen = json_is_true(json_object_get(root, "fullscreen"));
    for (size_t i = 0; i < RECENT_SERVERS; i++) {
        const char *address = json_string_value(json_array_get(json_object_get(root, "recent"), i));
        TEXT_COPY(settings->recent[i], address ? address : "");
    }
    json_decref(root);
}

bool settings_load(Settings *settings, Error *error) {
    *settings = settings_default();
    recall(settings);
    Path path;
    if (!path_in_config_folder(&path, "client.ini", error)) {
        return true;
    }
    if (!file_exists(path.text)) {
        write_template(path.text);
        return true;
    }
    return ini_read(path.text, read_setting, settings, error);
}

void settings_remember(const Settings *settings) {
    json_t *recent = json_array();
    for (int i = 0; i < RECENT_SERVERS && settings->recent[i][0]; i++) {
        json_array_append_new(recent, json_string(settings->recent[i]));
    }
    json_t *root = json_pack("{ss sb sb so}", "name", settings->name, "muted", settings->is_muted,
                             "fullscreen", settings->is_fullscreen, "recent", recent);
    char *text = json_dumps(root, JSON_INDENT(2));
    Path path;
    Error ignored;
    if (text && path_in_data_folder(&path, MEMORY_FILE, &ignored)) {
        file_replace(path.text, text_bytes(text), &ignored);
    }
    free(text);
    json_decref(root);
}

void settings_add_recent(Settings *settings, const char *address) {
    int dropped = 0;
    while (dropped < RECENT_SERVERS - 1 && strcmp(settings->recent[dropped], address) != 0) {
        dropped++;
    }
    memmove(settings->recent[1], settings->recent[0], (size_t)dropped * sizeof settings->recent[0]);
    TEXT_COPY(settings->recent[0], address);
    settings_remember(settings);
}

void settings_toggle_muted(Settings *settings) {
    settings->is_muted = !settings->is_muted;
    settings_remember(settings);
}

void settings_toggle_fullscreen(Settings *settings) {
    settings->is_fullscreen = !settings->is_fullscreen;
    settings_remember(settings);
}
