#include "client/ui/screens/menu.h"

#include "client/ui/screens/keypad.h"
#include "common/os/disk.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "common/os/path.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

#define FIRST_WORLD "campaign"

// NULL for a file that is missing or wrong, which the server will say more of.
static json_t *read_json(const Path *path) {
    Buffer text = {0};
    bool ok = file_read(path->text, MAX_FILE_BYTES, &text, &(Error){0});
    Bytes json = text_skip_bom(buffer_bytes(&text));
    json_t *root = ok ? json_loadb((const char *)json.data, json.size, 0, NULL) : NULL;
    buffer_free(&text);
    return root;
}

static const char *translated(const json_t *world, const json_t *words, const char *key) {
    const char *text = json_string_value(json_object_get(world, key));
    const char *own = text ? json_string_value(json_object_get(words, text)) : NULL;
    return own ? own : text ? text : "";
}

static void add_world(Worlds *worlds, const char *folder, const char *name, const char *language) {
    Path path;
    Path save;
    Error ignored;
    if (worlds->count == MAX_LISTED_WORLDS || strlen(name) > MAX_LABEL_BYTES ||
        !path_format(&path, &ignored, "%s/%s/world.json", folder, name) ||
        !file_exists(path.text)) {
        return;
    }
    json_t *root = read_json(&path);
    json_t *words = path_format(&path, &ignored, "%s/%s/lang/%s.json", folder, name, language)
                        ? read_json(&path)
                        : NULL;
    ListedWorld *world = &worlds->all[worlds->count++];
    TEXT_COPY(world->name, name);
    TEXT_COPY(world->title, translated(root, words, "title"));
    TEXT_COPY(world->about, translated(root, words, "about"));
    if (!world->title[0]) {
        TEXT_COPY(world->title, name);
        world->title[0] = (char)toupper((unsigned char)name[0]);
    }
    text_make_plain(world->title);
    text_make_prose(world->about);
    world->has_save = path_format(&path, &ignored, "saves/%s.sqlite", name) &&
                      path_of_data_file(&save, path.text, &ignored) && file_exists(save.text);
    json_decref(root);
    json_decref(words);
}

// Titles and descriptions are in that language where the world has it.
static void worlds_look(Worlds *worlds, const char *language) {
    Path path;
    Folder folder = {0};
    Error ignored; // the list is then empty, and the screen says so
    worlds->count = 0;
    if (path_beside_program(&path, "../share/sortie", &ignored) &&
        folder_list_folders(path.text, &folder, &ignored)) {
        add_world(worlds, path.text, FIRST_WORLD, language);
        for (int i = 0; i < folder.count; i++) {
            if (strcmp(folder.names[i], FIRST_WORLD) != 0) {
                add_world(worlds, path.text, folder.names[i], language);
            }
        }
    }
    folder_free(&folder);
}

int worlds_find(const Worlds *worlds, const char *name) {
    for (int i = 0; i < worlds->count; i++) {
        if (strcmp(worlds->all[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

int worlds_to_continue(const Worlds *worlds, const char *name) {
    int found = -1;
    for (int i = 0; i < worlds->count; i++) {
        found = worlds->all[i].has_save && (found < 0 || strcmp(worlds->all[i].name, name) == 0)
                    ? i
                    : found;
    }
    return found;
}

void menu_show(Menu *menu, Sheet sheet) {
    menu->sheet = sheet;
    menu->awaits_key = false;
    menu->trouble.text[0] = '\0';
}

Sheet menu_sheet_before(const Menu *menu, bool is_in_game) {
    return menu->sheet == SHEET_KEYS                             ? SHEET_SETTINGS
           : menu->sheet == SHEET_WORLD                          ? SHEET_WORLDS
           : menu->sheet == SHEET_WORLDS && menu->is_for_friends ? SHEET_HOST
           : !is_in_game                                         ? SHEET_START
           : menu->sheet == SHEET_SETTINGS                       ? SHEET_MENU
                                                                 : SHEET_NONE;
}

void menu_await_key(Menu *menu, Action action) {
    menu->awaits_key = action != ACTION_COUNT;
    menu->rebound = action;
}

void ui_show_sheet(Ui *ui, Sheet sheet) {
    keypad_close(ui->keypad, ui->hotspots);
    if (sheet == SHEET_START) {
        worlds_look(ui->worlds, ui->words.language);
    }
    menu_show(ui->menu, sheet);
    hotspots_clear(ui->hotspots);
}

void click_show(Ui *ui, int sheet) {
    ui_show_sheet(ui, (Sheet)sheet);
}

void click_leave(Ui *ui, int number) {
    (void)number;
    if (ui->menu->has_start_screen && ui->menu->sheet != SHEET_START) {
        connection_leave(&ui->connection, &ui->session);
    } else {
        ui->menu->quits = true;
    }
}

void tell_trouble(Ui *ui, const char *key, const char *subject, const Error *error) {
    log_line(&ui->connection.options.log, LOG_WARNING, "%s", error->text);
    ui->menu->trouble = words_fill(&ui->words, key, subject, NULL);
}
