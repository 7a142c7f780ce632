#include "client/ui/world/callouts.h"

#define CALLOUT_TIME (1400 * MILLISECOND)
#define REST_TIME (3 * SECOND)  // from one call to the next of its kind
#define QUIET_TIME (6 * SECOND) // with no enemy in sight, after which one is news
#define EARSHOT 16.0f

static void call_out(Ui *ui, CalloutKind kind, const ViewEntity *by) {
    if (by && ui_clock(ui) - ui->callouts->last[kind].began > REST_TIME) {
        ui->callouts->last[kind].by = view_entity_id(by);
        ui->callouts->last[kind].began = ui_clock(ui);
    }
}

static const ViewEntity *nearest_friend(const Ui *ui, Vec2 at) {
    const ViewEntity *nearest = NULL;
    float reach = EARSHOT;
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (ui_is_friend(ui, &sprite->entity) && sprite->entity.hp > 0 &&
            vec2_within(sprite->at, at, reach)) {
            nearest = &sprite->entity;
            reach = vec2_distance(sprite->at, at);
        }
    }
    return nearest;
}

void callouts_update(Ui *ui) {
    Callouts *callouts = ui->callouts;
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        const ViewEntity *entity = &sprite->entity;
        if (entity->kind != KIND_SOLDIER || entity->hp == 0) {
            continue;
        }
        bool *was_reloading = &callouts->was_reloading[entity->slot % MAX_SPRITES];
        if (ui_is_enemy(ui, entity) && vec2_within(sprite->at, ui->camera.subject, EARSHOT)) {
            bool is_news = ui_clock(ui) - callouts->enemy_seen > QUIET_TIME;
            call_out(ui, CALLOUT_CONTACT, is_news ? nearest_friend(ui, sprite->at) : NULL);
            callouts->enemy_seen = ui_clock(ui);
        } else if (ui_owns(ui, entity) && entity->marks & MARK_RELOADING && !*was_reloading) {
            call_out(ui, CALLOUT_RELOADING, entity);
        }
        *was_reloading = entity->marks & MARK_RELOADING;
    }
}

void callouts_hear_throw(Ui *ui, const Event *event, const ViewEntity *by) {
    if (by && ui_is_friend(ui, by)) {
        call_out(ui, CALLOUT_THROWING, by);
    } else {
        call_out(ui, CALLOUT_GRENADE, nearest_friend(ui, event->at));
    }
}

void callouts_hear_notice(Ui *ui, const Event *event, const ViewEntity *by) {
    static const char *const CLUES[] = {"door", "lamp", "body"};
    int clue = event->subject ? text_find(event->subject, CLUES, COUNT_OF(CLUES)) : -1;
    if (clue >= 0) {
        call_out(ui, (CalloutKind)(CALLOUT_DOOR + clue), by);
    }
}

// The later kinds matter more, and silence any other from close by.
void draw_callouts(const Ui *ui) {
    static const char *const KEYS[CALLOUT_KIND_COUNT] = {
        "call.contact", "call.reloading", "call.throwing", "call.grenade",
        "call.door",    "call.lamp",      "call.body"};
    const Sprite *louder = NULL;
    for (int kind = CALLOUT_KIND_COUNT - 1; kind >= 0; kind--) {
        float left =
            1 - (float)(ui_clock(ui) - ui->callouts->last[kind].began) / (float)CALLOUT_TIME;
        const Sprite *by = left > 0 && left <= 1
                               ? playback_find(&ui->playback, ui->callouts->last[kind].by)
                               : NULL;
        if (by && by->entity.hp > 0 && !(louder && vec2_within(louder->at, by->at, 2))) {
            Vec2 over = ui_pixel(
                ui, vec2(by->at.x, by->at.y - ui_radius_of(ui, &by->entity) - 0.65f + 0.2f * left));
            const char *words = ui_words(ui, KEYS[kind]);
            float lines = by->entity.suspicion || by->entity.stance & STANCE_CALLING ? 2.2f : 1;
            Vec2 at = {over.x - font_width(ui->fonts.body, words) / 2,
                       over.y - lines * ui->fonts.line};
            font_draw_outlined(ui->fonts.body, ui->canvas, at,
                               kind >= CALLOUT_GRENADE ? COLOUR_WARNING : COLOUR_WHITE, words);
            louder = by;
        }
    }
}
