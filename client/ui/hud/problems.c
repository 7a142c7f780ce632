#include "client/ui/hud/problems.h"

#include "common/net/keys.h"
#include "common/os/file.h"

#include <string.h>

const char *problems_begin(Problems *problems) {
    char name[32];
    snprintf(name, sizeof name, "problems/%08x", random_word());
    return path_in_cache_folder(&problems->path, name, &(Error){0}) ? problems->path.text : NULL;
}

void problems_update(Problems *problems, Micros now) {
    if (!problems->path.text[0] || now < problems->next_look) {
        return;
    }
    problems->next_look = now + SECOND / 5;
    Buffer contents = {0};
    if (file_read_start(problems->path.text, sizeof problems->text - 1, &contents, &(Error){0})) {
        char *text = text_trimmed_copy((const char *)contents.bytes);
        text_make_prose(text);
        problems->is_hidden &= strcmp(problems->text, text) == 0;
        TEXT_COPY(problems->text, text);
        free(text);
    }
    buffer_free(&contents);
}

static void hide(Ui *ui, int number) {
    (void)number;
    ui->problems->is_hidden = true;
}

// As many of the last lines as fit in half of the window.
static void fill(const Ui *ui, Column *column) {
    const char *text = ui->problems->text;
    while (strchr(text, '\n') && font_draw_wrapped(ui->fonts.small, NULL, column->at, column->width,
                                                   COLOUR_TEXT, text) > ui->camera.size.y / 2) {
        text = strchr(text, '\n') + 1;
    }
    widget_paragraph(ui, column, ui->fonts.small, COLOUR_WARNING, text);
    layout_row(column, 0.3f * ui->fonts.line);
    widget_paragraph(ui, column, ui->fonts.small, COLOUR_FAINT, ui_words(ui, "problems.hint"));
}

void draw_problems(const Ui *ui) {
    if (!ui->problems->text[0] || ui->problems->is_hidden) {
        return;
    }
    float line = ui->fonts.line;
    Column column = {{line, line}, .width = float_min(32 * line, 0.6f * ui->camera.size.x)};
    Vec2 size = {column.width, widget_measure(ui, column, fill)};
    widget_card(ui, column.at, size);
    hotspots_add(ui->hotspots, (Hotspot){column.at, vec2_add(column.at, size), .click = hide});
    fill(ui, &column);
}
