#include "client/ui/settings/settings.h"

#include "common/base/guess.h"
#include "common/base/scalar.h"
#include "common/base/text.h"
#include "common/os/file.h"
#include "common/os/ini.h"
#include "common/os/options.h"
#include "protocol/codec/json_read.h"

#include <ctype.h>
#include <string.h>

#define MEMORY_FILE "client.json"
#define SETTINGS_FILE "client.ini"

enum {
    MAX_FILE = 1 << 20
};

// Spelt in any of the ways that ini_read takes.
static bool is_name(Bytes text, const char *name) {
    text = text_trim(text);
    bool is_same = text.size == strlen(name);
    for (size_t i = 0; is_same && i < text.size; i++) {
        is_same =
            name[i] == (text.data[i] == '-' || text.data[i] == ' ' ? '_' : tolower(text.data[i]));
    }
    return is_same;
}

static bool sets_key(Bytes line, const char *key) {
    size_t size = 0;
    while (size < line.size && line.data[size] != '=' && line.data[size] != ':') {
        size++;
    }
    return size < line.size && is_name((Bytes){line.data, size}, key);
}

// Whatever follows a heading on its line counts as a line of its own.
static bool next_line(Bytes *text, Bytes *line) {
    Bytes whole = *text;
    if (!text_next_line(text, line)) {
        return false;
    }
    Bytes trimmed = text_trim(*line);
    const uint8_t *end =
        trimmed.size > 0 && trimmed.data[0] == '[' ? memchr(trimmed.data, ']', trimmed.size) : NULL;
    if (end && end + 1 < trimmed.data + trimmed.size) {
        line->size = (size_t)(end + 1 - line->data);
        *text = bytes_after(whole, line->size);
    }
    return true;
}

static bool write_edited(Buffer *out, Bytes text, const char *section, const char *key,
                         const char *value, Error *error) {
    bool is_in_section = false;
    bool is_written = false;
    bool ok = true;
    for (Bytes line; ok && next_line(&text, &line);) {
        Bytes trimmed = text_trim(line);
        bool is_comment = trimmed.size > 0 && (trimmed.data[0] == ';' || trimmed.data[0] == '#');
        if (trimmed.size > 1 && trimmed.data[0] == '[') {
            is_in_section = is_name((Bytes){trimmed.data + 1, trimmed.size - 2}, section);
        }
        bool is_old = sets_key(bytes_after(trimmed, is_comment), key);
        if (is_old && is_in_section && !is_written) {
            ok = is_written = ini_write_text(out, key, value, error);
        } else if (!is_old || is_comment) {
            buffer_format(out, "%.*s\n", (int)line.size, line.data);
        }
    }
    if (ok && !is_written && !is_in_section) {
        buffer_format(out, "[%s]\n", section);
    }
    return ok && (is_written || ini_write_text(out, key, value, error));
}

// Changes one setting in a file that people also edit, and leaves every other line as it is.
// The new line takes the place of the old one, or else of the comment that shows its usual value.
static bool ini_edit(const char *path, const char *section, const char *key, const char *value,
                     Error *error) {
    Buffer old = {0};
    Buffer new = {0};
    bool ok = (!file_exists(path) || file_read(path, MAX_FILE, &old, error)) &&
              write_edited(&new, text_skip_bom(buffer_bytes(&old)), section, key, value, error) &&
              file_replace(path, buffer_bytes(&new), error);
    buffer_free(&old);
    buffer_free(&new);
    return ok;
}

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
        buffer_format(&text, ";%s = %s\n", action_row((Action)action)->name,
                      action_row((Action)action)->keys);
    }
    Error ignored; // the usual settings need no file
    file_create_private(path, buffer_bytes(&text), &ignored);
    buffer_free(&text);
}

static const char *text_or_empty(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

static void recall(Settings *settings) {
    Path path;
    Error ignored;
    json_t *root =
        path_of_data_file(&path, MEMORY_FILE, &ignored) ? json_load_file(path.text, 0, NULL) : NULL;
    TEXT_COPY(settings->name, text_or_empty(json_object_get(root, "name")));
    TEXT_COPY(settings->world, text_or_empty(json_object_get(root, "world")));
    TEXT_COPY(settings->game_name, text_or_empty(json_object_get(root, "game_name")));
    text_make_plain(settings->game_name);
    settings->announces = json_is_true(json_object_get(root, "announce"));
    settings->looks_for_games = json_is_true(json_object_get(root, "look_for_games"));
    settings->is_muted = json_is_true(json_object_get(root, "muted"));
    settings->is_fullscreen = json_is_true(json_object_get(root, "fullscreen"));
    const json_t *recent = json_object_get(root, "recent");
    for (size_t i = 0; i < RECENT_SERVERS; i++) {
        TEXT_COPY(settings->recent[i], text_or_empty(json_array_get(recent, i)));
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

void settings_toggle(Settings *settings, bool *flag) {
    *flag = !*flag;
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
        // One whose usual key a line of the file has taken must not get it back unasked.
        bool is_robbed = !keys[0] && action_row((Action)action)->keys[0];
        if (is_robbed || memcmp(keys, bindings->keys[action], sizeof bindings->keys[action]) != 0) {
            memcpy(keys, bindings->keys[action], sizeof bindings->keys[action]);
            ok = ok && keep("keys", action_row((Action)action)->name,
                            bindings_names(bindings, (Action)action).text, error);
        }
    }
    return ok;
}
