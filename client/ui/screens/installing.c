#include "client/ui/screens/installing.h"

#include "client/ui/hud/notices.h"
#include "client/ui/screens/menu.h"
#include "common/os/installed.h"

#include <string.h>

// The world that was chosen may now have another place in the list.
static void look_again(Ui *ui) {
    char chosen[MAX_LABEL_BYTES + 1];
    int first_shown = ui->worlds->first_shown;
    TEXT_COPY(chosen, ui->worlds->all[ui->menu->world].name);
    worlds_look(ui->worlds, ui->words.language);
    ui->worlds->first_shown = first_shown < ui->worlds->count ? first_shown : 0;
    ui->menu->world = int_max(0, worlds_find(ui->worlds, chosen));
}

void ui_refresh_worlds(Ui *ui) {
    if (ui->menu->sheet == SHEET_WORLDS) {
        look_again(ui);
    }
}

// Its button has the focus, so that one press plays it.
static void show_in_list(Ui *ui, const char *path) {
    ui->menu->is_for_friends &= ui->menu->sheet == SHEET_HOST || ui->menu->sheet == SHEET_WORLDS;
    look_again(ui);
    ui_show_sheet(ui, SHEET_WORLDS);
    for (int i = 0; i < ui->worlds->count; i++) {
        if (strcmp(ui->worlds->all[i].path.text, path) == 0) {
            ui->worlds->first_shown = i - i % WORLDS_A_PAGE;
            ui->hotspots->focus = i % WORLDS_A_PAGE;
        }
    }
}

void ui_install_world(Ui *ui, const char *zip) {
    Path path = {""};
    Error error;
    bool ok = installed_add(zip, &path, &error);
    const char *key = ok ? "worlds.installed" : "trouble.install";
    if (ok) {
        error_format(&error, "%s", path_file_name(path.text));
    }
    if (ui_is_in_game(ui)) {
        ui_tell(ui, ok ? COLOUR_TEXT : COLOUR_WARNING, key, error.text, NULL);
        return;
    }
    show_in_list(ui, path.text);
    ui->menu->trouble = words_fill(&ui->words, key, error.text, NULL);
}

static void open_folder(Ui *ui, int number) {
    (void)number;
    Path folder = {WORLDS_FOLDER};
    Error error;
    if (!path_in_data_folder(&folder, WORLDS_FOLDER, &error) ||
        !(SDL_OpenURL(folder.text) == 0 || FAIL(&error, "%s", SDL_GetError()))) {
        tell_trouble(ui, "trouble.folder", folder.text, &error);
    }
}

// The button that did it keeps the focus, however long the new page is.
static void turn_page(Ui *ui, int number) {
    (void)number;
    Worlds *worlds = ui->worlds;
    int next = worlds->first_shown + WORLDS_A_PAGE;
    worlds->first_shown = next < worlds->count ? next : 0;
    hotspots_clear(ui->hotspots);
    ui->hotspots->focus = int_min(WORLDS_A_PAGE, worlds->count - worlds->first_shown);
}

void draw_worlds_buttons(const Ui *ui, Column *column, const char **remark) {
    const Worlds *worlds = ui->worlds;
    if (worlds->count > WORLDS_A_PAGE) {
        widget_button(ui, column,
                      words_count(&ui->words, "worlds.more",
                                  worlds->first_shown / WORLDS_A_PAGE + 1,
                                  (worlds->count + WORLDS_A_PAGE - 1) / WORLDS_A_PAGE)
                          .text,
                      turn_page, 0);
    }
    if (IS_IN_BROWSER) {
        widget_button(ui, column, ui_words(ui, "files.import"), click_show, SHEET_FILES);
    } else if (widget_button(ui, column, ui_words(ui, "worlds.folder"), open_folder, 0)) {
        *remark = ui_words(ui, "worlds.drop");
    }
}
