#include "client/ui/world/draw_sparks.h"

#include "client/ui/media/palette.h"

#define TRACER_LENGTH 1.1f
#define FLASH_SECONDS 0.07f
#define HIT_SECONDS 0.12f
#define BLOW_SECONDS 0.22f

// What drawing one event needs.
typedef struct Brush {
    Canvas *canvas;
    const Camera *camera;
    const Playback *playback;
    const Welcome *looks;
    float unit; // in pixels
} Brush;

static void draw_shot(const Brush *brush, const Event *shot, float age) {
    Vec2 direction = vec2_direction(shot->at, shot->to);
    float muzzle = 1.7f * brush->looks->soldier_radius;
    float head = muzzle + age * brush->looks->bullet_speed;
    float from = float_max(muzzle, head - TRACER_LENGTH);
    float to =
        float_min(head, vec2_distance(shot->at, shot->to) - 0.5f * brush->looks->target_radius);
    if (from < to) {
        canvas_line(brush->canvas,
                    camera_to_pixels(brush->camera, vec2_along(shot->at, direction, from)),
                    camera_to_pixels(brush->camera, vec2_along(shot->at, direction, to)),
                    float_max(1.2f, 0.05f * brush->unit), COLOUR_FIRE);
    }
    if (age < FLASH_SECONDS) {
        canvas_disc(
            brush->canvas,
            camera_to_pixels(brush->camera, vec2_along(shot->at, direction, muzzle + 0.06f)),
            0.12f * brush->unit, faded(COLOUR_FIRE, 1 - age / FLASH_SECONDS));
    }
}

static void draw_hit(const Brush *brush, const Event *hit, float age) {
    const Sprite *victim = playback_find(brush->playback, hit->on);
    const Sprite *attacker = playback_find(brush->playback, hit->by);
    if (!victim || !attacker) {
        return;
    }
    Vec2 direction = vec2_direction(attacker->at, victim->at);
    if (hit->weapon == KIND_BLADE && age < BLOW_SECONDS) {
        float swung = float_min(1, 0.3f + 2 * age / BLOW_SECONDS);
        canvas_arc(brush->canvas, camera_to_pixels(brush->camera, attacker->at), 0.7f * brush->unit,
                   0.1f * brush->unit, (float)vec2_to_angle256(direction) / 256 - 0.18f,
                   0.36f * swung, faded(COLOUR_TEXT, 1.3f - age / BLOW_SECONDS));
    } else if (age < HIT_SECONDS) {
        float radius = victim->entity.kind == KIND_TARGET ? brush->looks->target_radius
                                                          : brush->looks->soldier_radius;
        canvas_disc(brush->canvas,
                    camera_to_pixels(brush->camera, vec2_along(victim->at, direction, -radius)),
                    (0.07f + age) * brush->unit, faded(COLOUR_TEXT, 1 - age / HIT_SECONDS));
    }
}

// A ring that spreads from a death, or closes in on a return.
static void draw_burst(const Brush *brush, const Event *event, float age) {
    float done = age / SPARK_SECONDS;
    float spread = event->type == EVENT_KILLED ? done : 1 - done;
    canvas_ring(brush->canvas, camera_to_pixels(brush->camera, event->at),
                (0.4f + 0.7f * spread) * brush->unit, 0.08f * brush->unit,
                faded(COLOUR_TARGET, 1 - spread));
}

void draw_sparks(const Sparks *sparks, Canvas *canvas, const Camera *camera,
                 const Playback *playback, const Welcome *looks) {
    Brush brush = {canvas, camera, playback, looks, camera->pixels_per_unit};
    for (const Event *event = sparks->events; event < sparks->events + sparks->event_count;
         event++) {
        float age = spark_age(event, &playback->timeline);
        if (age < 0 || age > SPARK_SECONDS) {
            continue;
        }
        if (event->type == EVENT_SHOT) {
            draw_shot(&brush, event, age);
        } else if (event->type == EVENT_HIT) {
            draw_hit(&brush, event, age);
        } else if (event->type == EVENT_KILLED || event->type == EVENT_RESPAWNED) {
            draw_burst(&brush, event, age);
        }
    }
}

void draw_markers(const Sparks *sparks, Canvas *canvas, const Camera *camera, Micros now) {
    for (const Marker *marker = sparks->markers; marker < sparks->markers + MAX_MARKERS; marker++) {
        float left = marker_life(marker, now);
        if (left <= 0) {
            continue;
        }
        Vec2 at = camera_to_pixels(camera, marker->at);
        SDL_Color colour = faded(marker->kind == MARKER_PING     ? COLOUR_NPC
                                 : marker->kind == MARKER_ATTACK ? COLOUR_WARNING
                                                                 : COLOUR_OWN,
                                 2 * left);
        left = marker->kind == MARKER_PING ? 3 * (1 - fmodf(4 * left, 1)) : left;
        canvas_ring(canvas, at, (0.2f + 0.45f * left) * camera->pixels_per_unit,
                    0.06f * camera->pixels_per_unit, colour);
        canvas_disc(canvas, at, 0.08f * camera->pixels_per_unit, colour);
    }
}
