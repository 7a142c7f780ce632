#include "client/ui/ui.h"

#include <string.h>

int ui_list_squad(const Ui *ui, const ViewEntity *squad[MAX_SQUAD_SOLDIERS]) {
    int count = 0;
    for (int i = 0; i < ui->playback.sprite_count && count < MAX_SQUAD_SOLDIERS; i++) {
        if (ui_owns(ui, &ui->playback.sprites[i].entity)) {
            squad[count++] = &ui->playback.sprites[i].entity;
        }
    }
    return count;
}

const char *ui_name_of_control(const Ui *ui, Action action) {
    const SDL_Scancode *keys = ui->settings.bindings.keys[action];
    SDL_Scancode key = keys[0] ? keys[0] : keys[1];
    if (ui->gamepad.is_in_use && action_row(action)->button) {
        return words_in_group(&ui->words, "button", action_row(action)->button);
    }
    SDL_Keycode printed = SDL_GetKeyFromScancode(key);
    return !key ? "–"
                : SDL_GetScancodeName(printed >= 'a' && printed <= 'z'
                                          ? (SDL_Scancode)(SDL_SCANCODE_A + printed - 'a')
                                          : key);
}

const char *ui_item_label(const Ui *ui, const char *item) {
    const Status *status = &ui->session.status;
    for (int i = 0; i < status->inventory.count; i++) {
        if (strcmp(status->inventory.stocks[i].item, item) == 0 && status->labels[i][0]) {
            return status->labels[i];
        }
    }
    return words_in_group(&ui->words, "item", item);
}

MinimapFrame ui_minimap_frame(const Ui *ui) {
    return minimap_frame(&ui->session.map, ui->camera.size, ui->fonts.line);
}

bool ui_pointer_is_on_minimap(const Ui *ui) {
    MinimapFrame frame = ui_minimap_frame(ui);
    Vec2 within = vec2_sub(ui->pointer.at, frame.at);
    return within.x >= 0 && within.y >= 0 && within.x < frame.size.x && within.y < frame.size.y;
}

Vec2 ui_pointer_in_world(const Ui *ui) {
    MinimapFrame frame = ui_minimap_frame(ui);
    return ui_pointer_is_on_minimap(ui)
               ? vec2_scale(vec2_sub(ui->pointer.at, frame.at), 1 / frame.pixels_per_unit)
               : camera_to_world(&ui->camera, ui->pointer.at);
}

void ui_show_sheet(Ui *ui, Sheet sheet) {
    menu_show(&ui->menu, sheet);
    hotspots_clear(&ui->hotspots);
}

void ui_notify(Ui *ui, SDL_Color colour, const char *text) {
    notices_add(&ui->notices, colour, text, ui->now);
}
