#include "client/ui/settings/settings.h"

#include "client/ui/settings/ini_edit.h"
#include "common/base/guess.h"
#include "common/base/scalar.h"
#include "common/base/text.h"
#include "common/os/file.h"
#include "common/os/ini.h"
#include "common/os/options.h"
#include "protocol/codec/json_read.h"

#include <string.h>

#define MEMORY_FILE "client.json"
#define SETTINGS_FILE "client.ini"

typedef struct DialRow {
    const char *name;
    int least, most, step;
} DialRow;

static const DialRow DIALS[DIAL_COUNT] = {
    {"volume", 0, 100, 10}, {"interface_size", 80, 140, 10}, {"screen_shake", 0, 100, 25}};

static const char PREAMBLE[] =
    "; Take the ; off a line to change it.\n\n"
    "[client]\n; en, fr or ru; otherwise the locale decides\n;language = en\n"
    "; percentages; the size is from 80 to 140\n;volume = 100\n;interface_size = "
    "100\n;screen_shake = 100\n"
    "; where \"Host for friends\" listens\n;host_bind = 0.0.0.0\n;host_port = 27750\n\n"
    "; A key goes by its position, and is named as on a US keyboard: K, 5, F4, Left Alt, Keypad "
    "0,\n"
    "; Semicolon. Give two with a comma between them, or none.\n[keys]\n";

Settings settings_default(void) {
    return (Settings){
        bindings_default(), {100, 100, 100}, .host_bind = "0.0.0.0", .host_port = "27750"};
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
    for (int dial = 0; dial < DIAL_COUNT; dial++) {
        const DialRow *row = &DIALS[dial];
        if (strcmp(key, row->name) == 0) {
            double number = 0;
            bool ok = options_read_number(value, row->least, row->most, &number);
            settings->dials[dial] = ok ? (int)number : settings->dials[dial];
            return ok ||
                   FAIL(error, "%s is from %d to %d, not '%s'", key, row->least, row->most, value);
        }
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
                    "there is no setting '%s': there are language, volume, interface_size, "
                    "screen_shake, host_bind, host_port, and those under [keys]",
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
    const char *world = json_string_value(json_object_get(root, "world"));
    TEXT_COPY(settings->world, world ? world : "");
    const char *game_name = json_string_value(json_object_get(root, "game_name"));
    TEXT_COPY(settings->game_name, game_name ? game_name : "");
    text_make_plain(settings->game_name);
    settings->announces = json_is_true(json_object_get(root, "announce"));
    settings->looks_for_games = json_is_true(json_object_get(root, "look_for_games"));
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
    if (!path_in_config_folder(&path, SETTINGS_FILE, error)) {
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
    json_t *root =
        json_pack("{ss ss ss sb sb sb sb so}", "name", settings->name, "world", settings->world,
                  "game_name", settings->game_name, "announce", settings->announces,
                  "look_for_games", settings->looks_for_games, "muted", settings->is_muted,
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

void settings_toggle_announcing(Settings *settings) {
    settings->announces = !settings->announces;
    settings_remember(settings);
}

void settings_set_looking(Settings *settings, bool looks_for_games) {
    settings->looks_for_games = looks_for_games;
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

static bool keep(const char *section, const char *key, const char *value, Error *error) {
    Path path;
    return path_in_config_folder(&path, SETTINGS_FILE, error) &&
           ini_edit(path.text, section, key, value, error);
}

bool settings_turn_dial(Settings *settings, Dial dial, int step, Error *error) {
    const DialRow *row = &DIALS[dial];
    char value[16];
    settings->dials[dial] =
        int_clamp(settings->dials[dial] + step * row->step, row->least, row->most);
    snprintf(value, sizeof value, "%d", settings->dials[dial]);
    return keep("client", row->name, value, error);
}

bool settings_set_language(Settings *settings, const char *language, Error *error) {
    TEXT_COPY(settings->language, language);
    return keep("client", "language", language, error);
}

bool settings_set_bindings(Settings *settings, const Bindings *bindings, Error *error) {
    bool ok = true;
    for (int action = 0; action < ACTION_COUNT; action++) {
        SDL_Scancode *keys = settings->bindings.keys[action];
        if (memcmp(keys, bindings->keys[action], sizeof bindings->keys[action]) != 0) {
            memcpy(keys, bindings->keys[action], sizeof bindings->keys[action]);
            ok = ok && keep("keys", action_row((Action)action)->name,
                            bindings_names(bindings, (Action)action).text, error);
        }
    }
    return ok;
}
