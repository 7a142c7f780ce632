// The map, as large as the window, one storey at a time.
#include "client/ui/gui/widgets.h"
#include "client/ui/hud/minimap.h"
#include "client/ui/screens/menu.h"

#define WIDTH 60.0f // in lines

static int shown_storey(const Ui *ui) {
    const Storeys *storeys = &ui->minimap->storeys;
    return (storeys_at(storeys, ui->camera.subject) + ui->minimap->turned) %
           int_max(1, storeys->count);
}

static void turn(Ui *ui, int step) {
    int count = int_max(1, ui->minimap->storeys.count);
    ui->minimap->turned = (ui->minimap->turned + step + count) % count;
}

static void lay_out_map(const Ui *ui, Column *column) {
    const Storeys *storeys = &ui->minimap->storeys;
    float line = ui->fonts.line;
    Column room = layout_row(column, ui->camera.size.y - 9 * line);
    if (!room.only_measures) {
        Box part = minimap_storey(ui, box_centre(storeys->all[shown_storey(ui)]));
        draw_map(
            ui,
            minimap_fit(part, (Box){room.at, {room.at.x + room.width, column->at.y - 0.5f * line}}),
            2.2f);
    }
    if (storeys->count > 1) {
        Column row = layout_centre(layout_row(column, 2 * line), 20 * line);
        widget_setting(
            ui, &row, ui_words(ui, "map.storey"),
            words_count(&ui->words, "hud.parts", shown_storey(ui) + 1, storeys->count).text,
            (Hotspot){.click = turn, .number = 1, .turns = true});
    }
}

void draw_full_map(const Ui *ui) {
    const char *title = ui->session.status.title.text;
    widget_sheet(ui, WIDTH, title[0] ? title : ui_words(ui, "bind.map"), lay_out_map);
}
