#include "client/ui/world/effects.h"

#include "client/ui/world/figure.h"
#include "client/ui/world/sparks.h"
#include "common/map/raycast.h"

#define EARSHOT 22.0f
#define STALE_SECONDS 0.45f // an event that comes later than this is not heard
#define STRAY_REACH 2.5f    // a bullet marks a wall that is this close behind what it was aimed at
#define BLAST_SHAKE 0.22f

// NOISE_COUNT for none.
static Noise noise_of(const Ui *ui, const Event *event) {
    const Gear *gear = ui_gear(ui, event->gear);
    switch (event->type) {
    case EVENT_SHOT:
        return arms_of(gear).noise;
    case EVENT_HIT:
        return gear->kind == GEAR_BLADE ? NOISE_BLOW : NOISE_HIT;
    case EVENT_KILLED:
        return NOISE_FALL;
    case EVENT_THROWN:
        return NOISE_THROW;
    case EVENT_BLAST:
        return gear->kind == GEAR_SMOKE  ? NOISE_SMOKE
               : gear->kind == GEAR_STUN ? NOISE_STUN
                                         : NOISE_BLAST;
    case EVENT_DOOR:
        return event->amount == OBJECT_OPEN ? NOISE_DOOR_OPEN : NOISE_DOOR_SHUT;
    case EVENT_GO:
        return NOISE_GO;
    case EVENT_ALARM:
        return NOISE_ALARM;
    default:
        return NOISE_COUNT;
    }
}

// NULL if the world has none for it.
static const Look *own_sound_of(const Ui *ui, const Event *event, const Sprite *victim) {
    bool is_blow = event->type == EVENT_HIT && ui_gear(ui, event->gear)->kind == GEAR_BLADE;
    if (event->type == EVENT_SHOT || event->type == EVENT_BLAST || is_blow) {
        return art_gear_look(&ui->art, event->gear, ROLE_SOUND);
    }
    if (event->type == EVENT_KILLED && victim && victim->entity.kind == KIND_SOLDIER) {
        return art_unit_look(&ui->art, victim->entity.sort, ROLE_SOUND);
    }
    return event->type == EVENT_DOOR ? art_object_look(&ui->art, (int)event->number, ROLE_SOUND)
                                     : NULL;
}

static void sound_out(Ui *ui, const Event *event, const Sprite *victim) {
    Vec2 offset =
        vec2_scale(vec2_sub(victim ? victim->at : event->at, ui->camera.centre), 1 / EARSHOT);
    Noise noise = noise_of(ui, event);
    ui_play(ui, own_sound_of(ui, event, victim), noise,
            noise == NOISE_GO ? 1 : 1 - vec2_length(offset), 1.5f * offset.x);
    if (noise == NOISE_BLAST || noise == NOISE_STUN) {
        camera_shake(&ui->camera, (noise == NOISE_BLAST ? 1 : 0.4f) * BLAST_SHAKE *
                                      settings_dial(ui->settings, DIAL_SHAKE) *
                                      (1 - vec2_length(offset)));
    }
}

// It may replace the oldest of its kind.
static void stains_add(Stains *stains, StainKind kind, Stain stain) {
    stains->all[kind][stains->next[kind]] = stain;
    stains->next[kind] = (stains->next[kind] + 1) % MAX_STAINS;
    stains->counts[kind] = int_min(stains->counts[kind] + 1, MAX_STAINS);
}

static void mark_wall(Ui *ui, const Event *shot, float scatter) {
    Vec2 direction = vec2_direction(shot->at, shot->to);
    Vec2 end = vec2_along(vec2_along(shot->to, direction, STRAY_REACH), vec2_right(direction),
                          0.4f * scatter);
    float fraction;
    if (raycast_hits(&ui->session.walls, shot->at, end, &fraction)) {
        Vec2 at = vec2_along(vec2_lerp(shot->at, end, fraction), direction, 0.04f);
        if (tilemap_at(&ui->session.map, at) ==
            TILE_WALL) { // a door would swing away from its mark
            stains_add(ui->stains, STAIN_CHIP,
                       (Stain){{at, 0.1f + 0.03f * scatter}, .facing = direction});
        }
    }
}

static void leave_stain(Ui *ui, const Event *event, const Sprite *victim) {
    Vec2 any_way = direction_of_turns((float)((event->tick * 37 + event->by * 11) % 64) / 64);
    if (event->type == EVENT_SHOT) {
        Vec2 aside = vec2_right(vec2_direction(event->at, event->to));
        Vec2 at = vec2_along(vec2_along(event->at, aside, 0.55f), any_way,
                             0.05f * (float)(event->tick % 6));
        mark_wall(ui, event, any_way.x);
        if (tile_is_floor(tilemap_at(&ui->session.map, at))) {
            stains_add(ui->stains, STAIN_CASING, (Stain){{at, 0.05f}, .facing = any_way});
        }
    } else if (event->type == EVENT_BLAST && ui_gear(ui, event->gear)->kind != GEAR_SMOKE) {
        const Gear *gear = ui_gear(ui, event->gear);
        float radius = gear->kind == GEAR_EXPLOSIVE ? 0.55f * gear->radius : 0.4f;
        stains_add(ui->stains, STAIN_SCORCH, (Stain){{event->at, radius}, .facing = any_way});
    } else if (victim && victim->entity.kind == KIND_SOLDIER && event->type != EVENT_RESPAWNED) {
        float radius = ui_radius_of(ui, &victim->entity);
        bool has_died = event->type == EVENT_KILLED;
        Circle pool = {vec2_along(victim->at, any_way, radius),
                       (has_died ? 2.6f : 0.75f + 0.3f * any_way.y) * radius};
        stains_add(ui->stains, STAIN_BLOOD, (Stain){pool, .facing = any_way});
        if (has_died && ui_is_enemy(ui, &victim->entity)) {
            Stain body = {{victim->at, radius}, direction_of_turns(victim->facing), victim->entity};
            body.of.hp = 0;
            stains_add(ui->stains, STAIN_BODY, body);
        }
    }
}

void effects_update(Ui *ui) {
    const Timeline *timeline = &ui->playback.timeline;
    const Event *last = NULL;
    int cursor = 0;
    for (const Event *event; (event = sparks_next_due(ui->sparks, timeline, &cursor));
         last = event) {
        const Sprite *victim = event->on ? playback_find(&ui->playback, event->on) : NULL;
        bool is_another_pellet =
            last && event->type == last->type && event->by == last->by && event->tick == last->tick;
        if (!is_another_pellet && spark_age(event, timeline) < STALE_SECONDS) {
            sound_out(ui, event, victim);
        }
        leave_stain(ui, event, victim);
    }
}

static void draw_stain(const Ui *ui, StainKind kind, const Stain *stain) {
    Circle place = ui_place(ui, stain->place.at, stain->place.radius);
    if (kind == STAIN_SCORCH) {
        ui_stamp(ui, STAMP_PUFF, place, stain->facing, faded(COLOUR_SHADOW, 0.6f));
    } else if (kind == STAIN_BLOOD) {
        ui_stamp(ui, STAMP_SPLASH, place, stain->facing,
                 faded(COLOUR_BLOOD, 0.3f + stain->place.radius * 0.6f));
    } else if (kind == STAIN_CASING) {
        ui_stamp(ui, STAMP_CASING, place, stain->facing, COLOUR_WHITE);
    } else if (kind == STAIN_CHIP) {
        ui_stamp(ui, STAMP_CHIP, place, stain->facing, COLOUR_WHITE);
    } else if (!playback_find(&ui->playback, view_entity_id(&stain->of)) &&
               !art_draw_entity(ui_art(ui), &ui->camera, &stain->of, stain->place.at, stain->facing,
                                false)) {
        draw_fallen_figure(ui, (Circle){place.at, FIGURE_SCALE * place.radius}, stain->facing,
                           COLOUR_ENEMY);
    }
}

void draw_stains(const Ui *ui) {
    for (int kind = 0; kind < STAIN_KIND_COUNT; kind++) {
        for (int i = 0; i < ui->stains->counts[kind]; i++) {
            const Stain *stain = &ui->stains->all[kind][i];
            if (camera_shows(&ui->camera, stain->place.at, 3 * stain->place.radius)) {
                draw_stain(ui, (StainKind)kind, stain);
            }
        }
    }
}
