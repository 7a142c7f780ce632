#include "client/ui/ui.h"

int ui_list_squad(const Ui *ui, const ViewEntity *squad[MAX_SQUAD_SOLDIERS]) {
    int count = 0;
    for (int i = 0; i < ui->playback.sprite_count && count < MAX_SQUAD_SOLDIERS; i++) {
        if (ui_owns(ui, &ui->playback.sprites[i].entity)) {
            squad[count++] = &ui->playback.sprites[i].entity;
        }
    }
    return count;
}

const char *ui_name_of_key(const Ui *ui, Action action) {
    const SDL_Scancode *keys = ui->settings->bindings.keys[action];
    SDL_Scancode key = keys[0] ? keys[0] : keys[1];
    SDL_Keycode printed = SDL_GetKeyFromScancode(key);
    key = printed >= 'a' && printed <= 'z' ? (SDL_Scancode)(SDL_SCANCODE_A + printed - 'a') : key;
    return key ? words_in_group(&ui->words, "key", SDL_GetScancodeName(key)) : "–";
}

const char *ui_name_of_control(const Ui *ui, Action action) {
    const char *button = ui->pointer.is_gamepad ? action_row(action)->button : NULL;
    return button ? words_in_group(&ui->words, "button", button) : ui_name_of_key(ui, action);
}

Sentence ui_name_of_action(const Ui *ui, Action action) {
    char key[64];
    snprintf(key, sizeof key, "bind.%s", action_row(action)->name);
    return action >= ACTION_GROUP_1
               ? words_count(&ui->words, "bind.group", action - ACTION_GROUP_1 + 1, 0)
           : action > ACTION_GO && action <= ACTION_GO_4
               ? words_fill(&ui->words, "tactics.go", code_name(action - ACTION_GO).text, NULL)
               : words_fill(&ui->words, key, NULL, NULL);
}

void ui_play(Ui *ui, const Look *own, Noise usual, float volume, float side) {
    const Wave *wave = art_sound(&ui->art, own);
    if (wave) {
        sound_play_wave(ui->sound, wave, volume, side);
    } else if (usual != NOISE_COUNT) {
        sound_play(ui->sound, usual, volume, side);
    }
}

const char *ui_item_label(const Ui *ui, const char *item) {
    const Status *status = &ui->session.status;
    for (int i = 0; i < status->inventory.count; i++) {
        if (strcmp(status->inventory.stocks[i].item, item) == 0 && status->labels[i][0]) {
            return status->labels[i];
        }
    }
    int gear = status->armoury ? armoury_find_gear(status->armoury, item, ~0u) : NO_GEAR;
    const char *label = gear == NO_GEAR ? "" : status_gear_label(status, (uint32_t)gear);
    return label[0] ? label : words_in_group(&ui->words, "item", item);
}

const char *ui_unit_label(const Ui *ui, const Unit *unit) {
    const Status *status = &ui->session.status;
    const char *label = status_unit_label(status, (uint32_t)(unit - status->armoury->units));
    return label[0] ? label : words_in_group(&ui->words, "soldier", unit->name);
}

const char *ui_player_name(const Ui *ui, uint32_t squad) {
    const Status *status = &ui->session.status;
    bool is_known =
        squad < (uint32_t)status->player_count && status->players[squad].presence != PRESENCE_GONE;
    return is_known ? status->players[squad].name : NULL;
}

const char *ui_missing_key(const Ui *ui, int object) {
    const Status *status = &ui->session.status;
    if (object >= ui->session.level.object_count ||
        !door_state_is_shut(status_of_object(status, object))) {
        return NULL;
    }
    const char *needs = level_object_text(&ui->session.level.objects[object], "needs");
    return needs && inventory_count(&status->inventory, needs) <= 0 ? needs : NULL;
}

// Neighbours in this list differ in lightness too.
SDL_Color ui_player_colour(uint32_t squad) {
    const SDL_Color colours[] = {COLOUR_OWN,    COLOUR_FRIEND, RGB(0x9678f0),
                                 RGB(0xf5eeb4), RGB(0x23a094), RGB(0xf7b2dc)};
    return colours[squad % COUNT_OF(colours)];
}

Stamp ui_player_emblem(uint32_t squad) {
    return (Stamp)(STAMP_DISC + squad % (STAMP_PLUS - STAMP_DISC + 1));
}

SDL_Color ui_colour_of(const Ui *ui, const ViewEntity *entity) {
    const Status *status = &ui->session.status;
    bool has_team = entity->kind == KIND_SOLDIER && entity->team < status->team_count;
    return colour_or(has_team ? status->teams[entity->team].colour : 0,
                     view_entity_is_neutral(entity) ? COLOUR_NPC
                     : ui_is_enemy(ui, entity)      ? COLOUR_ENEMY
                                                    : ui_player_colour(entity->squad));
}
