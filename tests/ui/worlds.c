// The list of worlds, and a zip that is dropped on the window.
#include "client/ui/gui/hotspots.h"
#include "client/ui/gui/widgets.h"
#include "client/ui/input/input.h"
#include "client/ui/screens/menu.h"
#include "common/os/installed.h"
#include "tests/support/scratch.h"
#include "tests/support/screen.h"

#include <stdlib.h>

static void drop(Ui *ui, const char *folder, const char *zip, const char *name, const char *text) {
    Path path;
    Error error;
    ArchiveFile file = {name, .contents = {0}};
    buffer_format(&file.contents, "%s", text);
    CHECK(path_format(&path, &error, "%s/%s", folder, zip) &&
              archive_write(path.text, &file, 1, &error),
          "%s", error.text);
    buffer_free(&file.contents);
    input_take_event(ui, &(SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup(path.text)}});
    ui_draw(ui);
}

static bool is_installed(const char *name) {
    Path path;
    return path_of_data_file(&path, name, &(Error){0}) && file_exists(path.text);
}

static const ListedWorld *focused(const Ui *ui) {
    return &ui->worlds->all[hotspots_focused(ui->hotspots)->number];
}

TEST(a_dropped_zip_is_installed_and_offered_and_nothing_is_lost) {
    Path folder = scratch_make();
    SDL_setenv("XDG_DATA_HOME", folder.text, true);
    Screen screen = screen_open(1, 1);
    Ui *ui = screen.ui;
    ui_show_sheet(ui, SHEET_START);
    int shipped = ui->worlds->count;
    for (int again = 0; again < 2; again++) {
        drop(ui, folder.text, "Fort.ZIP", "fort/world.json", "{\"title\": \"The fort\"}");
    }
    assert_int_equal(ui->menu->sheet, SHEET_WORLDS);
    assert_string_equal(focused(ui)->title, "The fort");
    assert_true(is_installed("worlds/Fort.zip") && !is_installed("worlds/Fort.zip.old1"));
    drop(ui, folder.text, "Fort.zip", "world.json", "{\"title\": \"The new fort\"}");
    assert_string_equal(focused(ui)->title, "The new fort");
    assert_true(is_installed("worlds/Fort.zip.old1"));

    drop(ui, folder.text, "evil.zip", "../world.json", "{}");
    assert_non_null(strstr(ui->menu->trouble.text, "leads outside"));
    drop(ui, folder.text, "holiday.zip", "beach.jpg", "sand");
    assert_non_null(strstr(ui->menu->trouble.text, "no world in it"));
    assert_int_equal(ui->worlds->count, shipped + 1);

    for (int i = 0; i < 2 * WORLDS_A_PAGE; i++) {
        char name[16];
        snprintf(name, sizeof name, "w%02d.zip", i);
        drop(ui, folder.text, name, "m.txt", "#S#");
        assert_string_equal(path_file_name(focused(ui)->path.text), name);
    }
    ui->hotspots->focus = ui->hotspots->focusable_count - 3; // More worlds
    for (int page = 0; page < 3; page++) {
        ui_click(ui, hotspots_focused(ui->hotspots));
        ui_draw(ui);
        assert_int_equal(ui->worlds->first_shown, page * WORLDS_A_PAGE);
    }
    screen_close(screen);
    scratch_remove(folder.text);
}

RUN_TESTS(CASE(a_dropped_zip_is_installed_and_offered_and_nothing_is_lost))
