#include "client/ui/screens/web/files.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/hud/notices.h"
#include "client/ui/play/connect.h"
#include "client/ui/screens/installing.h"
#include "client/ui/screens/menu.h"
#include "client/ui/web/browser.h"
#include "common/os/folder.h"
#include "common/os/installed.h"
#include "server/service/server.h"

#include <string.h>

#define EXPORTED "/tmp/exported"

enum {
    MOST_OF_A_KIND = 24
};

typedef struct Kind {
    const char *folder, *ending, *heading;
    Click export;
} Kind;

static void export_key(Ui *ui, int index);
static void export_save(Ui *ui, int index);

static const Kind KEYS = {"players/", ".key", "files.keys", export_key};
static const Kind SAVES = {"saves/", ".sqlite", "files.saves", export_save};

// False past the last.
static bool find_file(const Kind *kind, int index, Path *path) {
    Path place;
    Folder folder = {0};
    Error ignored; // there are then none
    if (path_of_data_file(&place, kind->folder, &ignored)) {
        folder_list(place.text, &folder, &ignored);
    }
    for (int i = 0; i < folder.count && index >= 0; i++) {
        index -= path_ends_with(folder.names[i], kind->ending);
        path_beside(path, place.text, folder.names[i], &ignored);
    }
    folder_free(&folder);
    return index < 0;
}

static void export_key(Ui *ui, int index) {
    (void)ui;
    Path path;
    if (find_file(&KEYS, index, &path)) {
        browser_download(path.text, path_file_name(path.text));
    }
}

// By way of a copy, since a part of it may still be in its log.
static void export_save(Ui *ui, int index) {
    Path path;
    Error error;
    if (find_file(&SAVES, index, &path) && store_copy(path.text, EXPORTED, &error)) {
        browser_download(EXPORTED, path_file_name(path.text));
        file_remove(EXPORTED, &error);
    } else {
        tell_trouble(ui, "files.failed", error.text, &error);
    }
}

static void choose_file(Ui *ui, int number) {
    (void)ui, (void)number;
    browser_choose_file();
}

static void draw_kind(const Ui *ui, Column *column, const Kind *kind) {
    Path path;
    int count = 0;
    while (count < MOST_OF_A_KIND && find_file(kind, count, &path)) {
        count++;
    }
    if (count > 0) {
        widget_paragraph(ui, column, ui->fonts.body, COLOUR_FAINT, ui_words(ui, kind->heading));
        column->is_tight = count > 6;
        LayoutGrid grid =
            layout_grid(column, count, 3, 0.3f * ui->fonts.line,
                        (column->is_tight ? TIGHT_PITCH : CONTROL_PITCH) * ui->fonts.line);
        for (int i = 0; i < count && find_file(kind, i, &path); i++) {
            Column cell = layout_grid_cell(grid, i);
            widget_button(ui, &cell, path_file_name(path.text), kind->export, i);
        }
        column->is_tight = false;
    }
}

static void lay_out_files(const Ui *ui, Column *column) {
    const char *news = ui->menu->trouble.text;
    widget_paragraph(ui, column, ui->fonts.body, news[0] ? COLOUR_FIRE : COLOUR_TEXT,
                     news[0] ? news : ui_words(ui, "files.about"));
    layout_row(column, 0.6f * ui->fonts.line);
    draw_kind(ui, column, &KEYS);
    draw_kind(ui, column, &SAVES);
    layout_row(column, 0.6f * ui->fonts.line);
    widget_button(ui, column, ui_words(ui, "files.import"), choose_file, 0);
    widget_button(ui, column, ui_words(ui, "menu.back"), click_show, SHEET_START);
}

void draw_files(const Ui *ui) {
    widget_sheet(ui, 40, ui_words(ui, "files.title"), lay_out_files);
}

// Without its ending, nor the " (1)" that a browser adds to a second download.
static Path stem_of(const char *given) {
    Path stem;
    TEXT_COPY(stem.text, path_file_name(given));
    *strrchr(stem.text, '.') = '\0';
    char *bracket = strrchr(stem.text, '(');
    if (bracket && bracket > stem.text &&
        strcmp(bracket + 1 + strspn(bracket + 1, "0123456789"), ")") == 0) {
        bracket[bracket[-1] == ' ' ? -1 : 0] = '\0';
    }
    return stem;
}

// Its name becomes the player's. Another key that had that name is kept, as NAME-old1.
static bool import_key(Ui *ui, const char *given, Error *error) {
    KeyPair new;
    KeyPair old;
    Path path;
    Path name = login_name_of_key(stem_of(given).text);
    if (!key_pair_load(given, &new, &(Log){0}, error) || !login_key_path(name.text, &path, error)) {
        return false;
    }
    if (file_exists(path.text) && !(key_pair_load(path.text, &old, &(Log){0}, error) &&
                                    key_equal(&old.public_key, &new.public_key))) {
        Path kept = path;
        for (int number = 1; file_exists(kept.text); number++) {
            path_format(&kept, error, "%.*s-old%d.key", (int)(strlen(path.text) - strlen(".key")),
                        path.text, number);
        }
        file_link(path.text, kept.text, error);
    }
    TEXT_COPY(ui->settings->name, name.text);
    settings_remember(ui->settings);
    return file_remove(path.text, error) && file_link(given, path.text, error);
}

// A save is named after its world: campaign.sqlite, or for a zip, fort.zip-NUMBER.sqlite.
static const char *world_of_save(const Worlds *worlds, const char *given) {
    Path stem = stem_of(given);
    for (const ListedWorld *world = worlds->all; world < worlds->all + worlds->count; world++) {
        const char *name = path_file_name(world->path.text);
        if (name[0] ? strncmp(stem.text, name, strlen(name)) == 0
                    : text_equal_folded(stem.text, world->name)) {
            return name[0] ? world->path.text : world->name;
        }
    }
    return NULL;
}

static bool import_save(const Ui *ui, const char *given, Error *error) {
    ServerSettings settings = server_settings_default();
    settings.world = world_of_save(ui->worlds, given);
    if (!settings.world) {
        return FAIL(error, "%s is not named after any world here, as campaign.sqlite is", given);
    }
    Server *server = server_load(&settings, error);
    bool ok = server && server_restore(server, given, error);
    if (server) {
        server_close(server);
    }
    return ok;
}

static void take_file(Ui *ui, const char *given) {
    Error error;
    bool is_key = path_ends_with(given, KEYS.ending);
    bool is_kept = is_key || path_ends_with(given, SAVES.ending);
    if (path_ends_with(given, ARCHIVE_ENDING)) {
        ui_install_world(ui, given);
    } else if (ui_is_in_game(ui)) {
        ui_tell(ui, COLOUR_WARNING, "files.leave_first", NULL, NULL);
    } else if (!is_kept && ui_open_replay(ui, given, &error)) {
        ui_show_sheet(ui, SHEET_NONE);
    } else {
        bool ok =
            is_kept && (is_key ? import_key(ui, given, &error) : import_save(ui, given, &error));
        const char *why = ok ? NULL : strstr(error.text, path_file_name(given));
        ui_show_sheet(ui, SHEET_FILES);
        ui->menu->trouble = words_fill(&ui->words, ok ? "files.imported" : "files.failed",
                                       ok    ? path_file_name(given)
                                       : why ? why
                                             : error.text,
                                       NULL);
    }
}

// A recording that is open can still be read once it has been removed.
void files_update(Ui *ui) {
    char *given = connection_is_busy(&ui->connection) ? NULL : browser_take_file();
    if (given && given[0]) {
        take_file(ui, given);
        file_remove(given, &(Error){0});
    }
    free(given);
}
