#include "client/ui/world/effects.h"

#include "client/ui/world/sight.h"
#include "client/ui/world/soldiers.h"
#include "client/ui/world/things.h"
#include "common/map/raycast.h"

#define SPARK_SECONDS 1.2f // the longest that an event is shown
#define MARKER_SECONDS 0.7f
#define PING_SECONDS 4.0f
#define TRACER_LENGTH 2.2f
#define TRAIL_SECONDS 0.3f
#define FLASH_SECONDS 0.08f
#define HIT_SECONDS 0.16f
#define BLOW_SECONDS 0.22f
#define RING_SECONDS 0.45f
#define FIRE_SECONDS 0.45f
#define SPOTTING_SECONDS 0.9f
#define EARSHOT 22.0f
#define STALE_SECONDS 0.45f // an event that comes later than this is not heard
#define STRAY_REACH 2.5f    // a bullet marks a wall that is this close behind what it was aimed at
#define BLAST_SHAKE 0.22f

enum {
    FIREBALLS = 12,
    SHARDS = 20,
    MOST_LIGHTS = 10, // more at once would only be a glare
};

void sparks_add_event(Sparks *sparks, const Event *event) {
    sparks->events[sparks->next_event] = *event;
    sparks->is_heard[sparks->next_event] = false;
    sparks->next_event = (sparks->next_event + 1) % MAX_SPARKS;
    sparks->event_count = int_min(sparks->event_count + 1, MAX_SPARKS);
}

// What a tick reports happened during it, so it starts when the tick before it ends.
// In seconds; less than zero until the picture gets to it.
static float spark_age(const Event *event, const Timeline *timeline) {
    return (float)((timeline->shown - timeline_time_of(timeline, event->tick) + 1) /
                   timeline->ticks_per_second);
}

void sparks_add_marker(Sparks *sparks, Vec2 at, MarkerKind kind, Micros now) {
    sparks->markers[sparks->next_marker] = (Marker){at, kind, now};
    sparks->next_marker = (sparks->next_marker + 1) % MAX_MARKERS;
}

float marker_life(const Marker *marker, Micros now) {
    float seconds = marker->kind == MARKER_PING ? PING_SECONDS : MARKER_SECONDS;
    return marker->placed == 0 ? 0 : 1 - (float)micros_to_seconds(now - marker->placed) / seconds;
}

// How far ahead of the shooter the barrel ends, in units.
static float muzzle_of(const Ui *ui, const Event *shot) {
    const Sprite *shooter = playback_find(&ui->playback, shot->by);
    float radius = shooter ? ui_radius_of(ui, &shooter->entity)
                           : session_armoury(&ui->session)->units[USUAL_GUNNER].radius;
    return arms_of(ui_gear(ui, shot->gear)).muzzle * FIGURE_SCALE * radius;
}

static void draw_muzzle_light(const Ui *ui, const Event *shot, float age) {
    Vec2 direction = vec2_direction(shot->at, shot->to);
    Vec2 at = vec2_along(vec2_along(shot->at, direction, muzzle_of(ui, shot) + 0.24f),
                         vec2_right(direction), 0.06f);
    float strength = 1 - age / FLASH_SECONDS;
    ui_stamp(ui, STAMP_GLOW, ui_place(ui, at, 0.6f), vec2(1, 0),
             faded(COLOUR_FIRE, 0.6f * strength / float_max(1, ui_gear(ui, shot->gear)->pellets)));
    ui_stamp(ui, STAMP_FLAME, ui_place(ui, at, 0.4f), direction, faded(COLOUR_WHITE, 2 * strength));
}

static void draw_streak(const Ui *ui, Vec2 tail, Vec2 head, float width, SDL_Color colour) {
    tail = ui_pixel(ui, tail);
    head = ui_pixel(ui, head);
    width = float_max(1.2f, width * ui->camera.pixels_per_unit);
    Vec2 out = vec2_scale(vec2_right(vec2_direction(tail, head)), width);
    canvas_wedge(ui->canvas, tail, vec2_add(head, out), vec2_sub(head, out), faded(COLOUR_FLAME, 0),
                 faded(colour, 0.7f));
    canvas_line(ui->canvas, vec2_lerp(tail, head, 0.65f), head, 0.7f * width, colour);
}

static void draw_tracer(const Ui *ui, const Event *shot, float age) {
    const Gear *gun = ui_gear(ui, shot->gear);
    float length = vec2_distance(shot->at, shot->to) - 0.2f;
    if (age > TRAIL_SECONDS && age * gun->speed - TRACER_LENGTH > length) {
        return;
    }
    float muzzle = muzzle_of(ui, shot);
    float head = muzzle + age * gun->speed;
    float from = float_max(muzzle, head - TRACER_LENGTH);
    float fraction;
    if (raycast_hits(&ui->session.walls, shot->at, shot->to, &fraction)) {
        length = fraction * vec2_distance(shot->at, shot->to);
    }
    Vec2 direction = vec2_direction(shot->at, shot->to);
    if (age < TRAIL_SECONDS && muzzle < length) {
        Vec2 end = ui_pixel(ui, vec2_along(shot->at, direction, float_min(head, length)));
        Vec2 out =
            vec2_scale(vec2_right(direction), float_max(0.7f, 0.018f * ui->camera.pixels_per_unit));
        SDL_Color haze = faded(RGB(0xfff1b8), 0.45f * (1 - age / TRAIL_SECONDS));
        canvas_wedge(ui->canvas, ui_pixel(ui, vec2_along(shot->at, direction, muzzle)),
                     vec2_add(end, out), vec2_sub(end, out), haze, haze);
    }
    if (from < float_min(head, length)) {
        draw_streak(ui, vec2_along(shot->at, direction, from),
                    vec2_along(shot->at, direction, float_min(head, length)),
                    gun->pellets > 1 ? 0.025f : 0.045f, RGB(0xfff1b8));
    }
}

static void draw_hit(const Ui *ui, const Event *hit, float age) {
    const Sprite *victim = playback_find(&ui->playback, hit->on);
    const Sprite *attacker = playback_find(&ui->playback, hit->by);
    int object = status_find_object(&ui->session.status, hit->on);
    if (!victim && object < 0) {
        return;
    }
    Circle body = victim ? (Circle){victim->at, ui_radius_of(ui, &victim->entity)}
                         : (Circle){thing_place(ui, object), thing_radius(ui, object)};
    Vec2 direction = attacker ? vec2_direction(attacker->at, body.at) : vec2(1, 0);
    if (attacker && ui_gear(ui, hit->gear)->kind == GEAR_BLADE) {
        Circle sweep = ui_place(ui, attacker->at, 3 * ui_radius_of(ui, &attacker->entity));
        float swung = float_min(1, 0.3f + 2 * age / BLOW_SECONDS);
        canvas_arc(ui->canvas, sweep.at, sweep.radius, 0.12f * sweep.radius,
                   (float)vec2_to_angle256(direction) / 256 - 0.18f, 0.36f * swung,
                   faded(COLOUR_TEXT, 1.3f - age / BLOW_SECONDS));
    }
    Vec2 wound = vec2_along(body.at, direction, -body.radius);
    for (int i = 0; age < HIT_SECONDS && i < 3; i++) {
        Vec2 out = vec2_rotate(direction, vec2_compass(5 + 3 * i + (int)(hit->tick % 2)));
        draw_streak(ui, vec2_along(wound, out, age), vec2_along(wound, out, 0.12f + 2.5f * age),
                    0.03f, faded(victim ? COLOUR_TEXT : COLOUR_FIRE, 1 - age / HIT_SECONDS));
    }
}

// A point that far out from a blast, or at the wall that is in the way.
static Vec2 flung(const Ui *ui, const Event *blast, int number, float distance) {
    Vec2 far = vec2_along(blast->at,
                          direction_of_turns(0.382f * (float)(number + (int)(blast->tick % 16))),
                          distance);
    float fraction;
    return raycast_hits(&ui->session.walls, blast->at, far, &fraction)
               ? vec2_lerp(blast->at, far, 0.9f * fraction)
               : far;
}

static void draw_blast(const Ui *ui, const Event *blast, float age) {
    const Gear *gear = ui_gear(ui, blast->gear);
    bool burns = gear_is(gear, EXPLOSIVES | CHARGES);
    float heat = 1 - age / FIRE_SECONDS;
    float spread = gear->radius * (burns ? 1 : 0.3f) * (1 - 0.75f * expf(-12 * age));
    if (gear->kind == GEAR_SMOKE) {
        return;
    }
    for (int i = 0; i < 2 * FIREBALLS; i++) {
        bool is_fire = i >= FIREBALLS;
        float out = (float)(FIREBALLS - i % FIREBALLS) / (float)FIREBALLS;
        SDL_Color colour = !is_fire ? faded(darkened(COLOUR_SMOKE, burns ? 0.3f : 0.9f),
                                            0.75f * (1 - age / SPARK_SECONDS))
                                    : faded(!burns        ? COLOUR_WHITE
                                            : out > 0.45f ? COLOUR_FLAME
                                                          : COLOUR_FIRE,
                                            1.6f * heat);
        ui_stamp(ui, STAMP_PUFF,
                 ui_place(ui, flung(ui, blast, i, (is_fire ? 0.5f : 0.68f) * out * spread),
                          0.42f * spread),
                 vec2_compass(5 * i), colour);
    }
    if (heat > 0) {
        ui_stamp(ui, STAMP_GLOW, ui_place(ui, blast->at, 1.4f * gear->radius), vec2(1, 0),
                 faded(burns ? COLOUR_FIRE : COLOUR_WHITE, (burns ? 0.6f : 1.2f) * heat * heat));
        ui_stamp(ui, STAMP_GLOW, ui_place(ui, blast->at, 0.45f * spread), vec2(1, 0),
                 faded(COLOUR_WHITE, 1.3f * heat));
    }
    for (int i = 0; heat > 0 && i < SHARDS; i++) {
        float far = gear->radius * (0.6f + 0.15f * (float)(i % 5)) * (1 - heat * heat * heat);
        draw_streak(ui, flung(ui, blast, i, 0.7f * far), flung(ui, blast, i, far), 0.035f,
                    faded(COLOUR_FIRE, 2 * heat));
    }
}

// Dust and pieces, with none of a blast's fire.
static void draw_wreck(const Ui *ui, const Event *wreck, float age) {
    float spread = 1 - 0.8f * expf(-7 * age);
    float left = 1 - age / SPARK_SECONDS;
    for (int i = 0; i < FIREBALLS; i++) {
        Vec2 way = direction_of_turns(0.382f * (float)i);
        ui_stamp(ui, STAMP_PUFF,
                 ui_place(ui, vec2_along(wreck->at, way, 0.05f * (float)i * spread), 0.5f * spread),
                 way, faded(darkened(COLOUR_SMOKE, 0.7f), 0.6f * left));
        ui_stamp(ui, STAMP_BLOCK,
                 ui_place(ui, vec2_along(wreck->at, way, (0.6f + 0.2f * (float)(i % 4)) * spread),
                          0.04f + 0.02f * (float)(i % 3)),
                 direction_of_turns(0.3f * (float)i + spread), faded(COLOUR_WHITE, 3 * left));
    }
}

// Brackets close on whoever has been seen, and a beam shows by what, if that is known.
static void draw_spotting(const Ui *ui, const Event *event, float age) {
    const Sprite *seen = playback_find(&ui->playback, event->on);
    int watcher = status_find_object(&ui->session.status, event->by);
    SDL_Color colour = faded(COLOUR_WARNING, 2 * (1 - age / SPOTTING_SECONDS));
    if (!seen) {
        return;
    }
    Circle ring = ui_place(ui, seen->at, 0.6f + 0.7f * expf(-10 * age));
    for (int i = 0; i < 4; i++) {
        canvas_arc(ui->canvas, ring.at, ring.radius, 0.08f * ui->camera.pixels_per_unit,
                   0.25f * (float)i + 0.06f, 0.13f, colour);
    }
    if (watcher >= 0) {
        canvas_line(ui->canvas, ui_pixel(ui, thing_place(ui, watcher)), ring.at, 1.5f,
                    faded(colour, 0.6f));
    }
}

// Rings spread from an alarm, a go or what is dropped, and close in on a return.
static void draw_call(const Ui *ui, const Event *event, float age) {
    float done = age / RING_SECONDS;
    float spread = event->type == EVENT_RESPAWNED ? 1 - done : done;
    Circle ring =
        ui_place(ui, event->at, 0.4f + (event->type == EVENT_RESPAWNED ? 0.7f : 2) * spread);
    canvas_ring(
        ui->canvas, ring.at, ring.radius, 0.07f * ui->camera.pixels_per_unit,
        faded(event->type == EVENT_GO || event->type == EVENT_DROPPED ? COLOUR_FIRE : COLOUR_TARGET,
              1 - spread));
}

static void draw_spark(const Ui *ui, const Event *event, float age) {
    bool is_call = event->type == EVENT_RESPAWNED || event->type == EVENT_ALARM ||
                   event->type == EVENT_GO || event->type == EVENT_DROPPED;
    if (event->type == EVENT_SHOT) {
        draw_tracer(ui, event, age);
    } else if (event->type == EVENT_HIT && age < BLOW_SECONDS) {
        draw_hit(ui, event, age);
    } else if (event->type == EVENT_BLAST) {
        draw_blast(ui, event, age);
    } else if (event->type == EVENT_DESTROYED || event->type == EVENT_SMASHED) {
        draw_wreck(ui, event, age);
    } else if (event->type == EVENT_SPOTTED && age < SPOTTING_SECONDS) {
        draw_spotting(ui, event, age);
    } else if (is_call && age < RING_SECONDS) {
        draw_call(ui, event, age);
    }
}

void draw_flashes(const Ui *ui, bool is_in_the_dark) {
    const Event *last = NULL;
    for (int i = 0, lit = 0; i < ui->sparks->event_count && lit < MOST_LIGHTS; i++) {
        const Event *event = &ui->sparks->events[i];
        bool is_shot = event->type == EVENT_SHOT;
        float left = 1 - spark_age(event, &ui->playback.timeline) /
                             (is_shot ? 1.4f * FLASH_SECONDS : FIRE_SECONDS);
        if (left <= 0 || left > 1 || !camera_shows(&ui->camera, event->at, 5) ||
            (last && last->by == event->by && last->tick == event->tick) ||
            !(is_shot ||
              (event->type == EVENT_BLAST && ui_gear(ui, event->gear)->kind != GEAR_SMOKE))) {
            continue;
        }
        Vec2 at = is_shot ? vec2_along(event->at, vec2_direction(event->at, event->to), 0.22f)
                          : event->at;
        float reach = is_shot ? 2.6f : 2.2f * ui_gear(ui, event->gear)->radius;
        if (is_in_the_dark) {
            draw_light(ui, STAMP_POOL, (Circle){at, reach + 3}, faded(RGB(0xffeccd), 1.3f * left));
        } else {
            draw_light(ui, STAMP_GLOW, (Circle){at, reach},
                       faded(RGB(0xffd98a), (is_shot ? 0.42f : 0.8f) * left));
        }
        last = event;
        lit++;
    }
}

// The muzzle lights go first and together, which makes them one batch.
void draw_sparks(const Ui *ui) {
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < ui->sparks->event_count; i++) {
            const Event *event = &ui->sparks->events[i];
            float age = spark_age(event, &ui->playback.timeline);
            if (age < 0 || age > SPARK_SECONDS) {
                continue;
            }
            if (pass == 1) {
                draw_spark(ui, event, age);
            } else if (event->type == EVENT_SHOT && age < FLASH_SECONDS) {
                draw_muzzle_light(ui, event, age);
            }
        }
    }
}

void draw_markers(const Ui *ui) {
    for (const Marker *marker = ui->sparks->markers; marker < ui->sparks->markers + MAX_MARKERS;
         marker++) {
        float left = marker_life(marker, ui->now);
        if (left <= 0) {
            continue;
        }
        Vec2 at = ui_pixel(ui, marker->at);
        SDL_Color colour = faded(marker->kind == MARKER_PING     ? COLOUR_NPC
                                 : marker->kind == MARKER_ATTACK ? COLOUR_WARNING
                                                                 : COLOUR_OWN,
                                 2 * left);
        left = marker->kind == MARKER_PING ? 3 * (1 - fmodf(4 * left, 1)) : left;
        canvas_ring(ui->canvas, at, (0.2f + 0.45f * left) * ui->camera.pixels_per_unit,
                    0.06f * ui->camera.pixels_per_unit, colour);
        canvas_disc(ui->canvas, at, 0.08f * ui->camera.pixels_per_unit, colour);
    }
}

// NOISE_COUNT for none.
static Noise noise_of(const Ui *ui, const Event *event) {
    const Gear *gear = ui_gear(ui, event->gear);
    switch (event->type) {
    case EVENT_SHOT:
        return arms_of(gear).noise;
    case EVENT_HIT:
        return gear->kind == GEAR_BLADE ? NOISE_BLOW : NOISE_HIT;
    case EVENT_DESTROYED:
        return NOISE_BLOW;
    case EVENT_SMASHED:
        return NOISE_GLASS;
    case EVENT_SWITCHED:
        return NOISE_THROW;
    case EVENT_SPOTTED:
    case EVENT_NOTICED:
        return NOISE_CALL;
    case EVENT_DROPPED:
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
        float radius = gear->kind == GEAR_CHARGE      ? 1
                       : gear->kind == GEAR_EXPLOSIVE ? 0.55f * gear->radius
                                                      : 0.4f;
        stains_add(ui->stains, STAIN_SCORCH, (Stain){{event->at, radius}, .facing = any_way});
    } else if (event->type == EVENT_DESTROYED) {
        stains_add(ui->stains, STAIN_SCORCH, (Stain){{event->at, 0.55f}, .facing = any_way});
    } else if (victim && victim->entity.kind == KIND_SOLDIER &&
               (event->type == EVENT_HIT || event->type == EVENT_KILLED)) {
        float radius = ui_radius_of(ui, &victim->entity);
        bool has_died = event->type == EVENT_KILLED;
        Circle pool = {vec2_along(victim->at, any_way, radius),
                       (has_died ? 2.6f : 0.75f + 0.3f * any_way.y) * radius};
        stains_add(ui->stains, STAIN_BLOOD, (Stain){pool, .facing = any_way});
        if (has_died && !ui_is_friend(ui, &victim->entity)) {
            Stain body = {{victim->at, radius}, direction_of_turns(victim->facing), victim->entity};
            body.of.hp = 0;
            stains_add(ui->stains, STAIN_BODY, body);
        }
    }
}

void effects_update(Ui *ui) {
    const Event *last = NULL;
    for (int i = 0; i < ui->sparks->event_count; i++) {
        const Event *event = &ui->sparks->events[i];
        float age = spark_age(event, &ui->playback.timeline);
        if (ui->sparks->is_heard[i] || age < 0) {
            continue;
        }
        const Sprite *victim = event->on ? playback_find(&ui->playback, event->on) : NULL;
        bool is_another_pellet =
            last && event->type == last->type && event->by == last->by && event->tick == last->tick;
        if (!is_another_pellet && age < STALE_SECONDS) {
            sound_out(ui, event, victim);
        }
        leave_stain(ui, event, victim);
        ui->sparks->is_heard[i] = true;
        last = event;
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
                           COLOUR_DEAD);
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
