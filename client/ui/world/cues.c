#include "client/ui/world/cues.h"

#define CUE_SECONDS 1.5f
#define LONGEST_LOOK_MS 30000u
#define GLIDE_SECONDS 0.35f
#define EARSHOT 22.0f
#define SHAKE 0.25f // units

enum {
    PARTICLES = 14
};

static void play_at(Ui *ui, const Look *own, Noise usual, Vec2 at) {
    Vec2 offset = vec2_is_zero(at) ? at : vec2_scale(vec2_sub(at, ui->camera.centre), 1 / EARSHOT);
    ui_play(ui, own, usual, 1 - vec2_length(offset), 1.5f * offset.x);
}

static void play_named(Ui *ui, const char *name, Vec2 at) {
    static const char *const NAMES[NOISE_COUNT] = {
        [NOISE_ALARM] = "alarm",     [NOISE_BLAST] = "blast",  [NOISE_CALL] = "call",
        [NOISE_GO] = "go",           [NOISE_LOOT] = "loot",    [NOISE_PROGRESS] = "progress",
        [NOISE_VICTORY] = "victory", [NOISE_DEFEAT] = "defeat"};
    int usual = text_find(name, NAMES, NOISE_COUNT);
    play_at(ui, art_look(&ui->art, LOOK_SOUND, name, ROLE_SOUND),
            usual < 0 ? NOISE_COUNT : (Noise)usual, at);
}

void cues_take(Ui *ui, const Event *event) {
    Cues *cues = ui->cues;
    if (event->amount == CUE_SOUND) {
        play_named(ui, event->text ? event->text : "", event->at);
    } else if (event->amount == CUE_CAMERA) {
        cues->look_at = event->at;
        cues->look_until =
            ui_clock(ui) + MILLISECOND * (Micros)SDL_min(event->number, LONGEST_LOOK_MS);
        ui->camera.is_free = true;
    } else if (event->amount < CUE_SHAKE) {
        cues->all[cues->next] = (StagedCue){(Cue)event->amount, event->at, ui_clock(ui)};
        cues->next = (cues->next + 1) % MAX_CUES;
    }
    if (event->amount == CUE_EXPLOSION) {
        play_at(ui, NULL, NOISE_BLAST, event->at);
    }
    if (event->amount == CUE_SHAKE ||
        (event->amount == CUE_EXPLOSION && camera_shows(&ui->camera, event->at, 2))) {
        camera_shake(&ui->camera, SHAKE * settings_dial(ui->settings, DIAL_SHAKE));
    }
}

// The player takes the camera back by driving, or with the key that follows the squad.
static void move_camera(Ui *ui, float seconds) {
    Cues *cues = ui->cues;
    if (cues->look_until && ui->camera.is_free && ui_clock(ui) < cues->look_until) {
        camera_look_at(&ui->camera,
                       vec2_lerp(cues->look_at, ui->camera.centre, expf(-seconds / GLIDE_SECONDS)));
    } else if (cues->look_until) {
        cues->look_until = 0;
        ui->camera.is_free = false;
    }
}

void cues_update(Ui *ui, float seconds) {
    static const WidgetKind KINDS[SOUND_LOOPS] = {WIDGET_MUSIC, WIDGET_AMBIENCE};
    for (int i = 0; i < SOUND_LOOPS; i++) {
        const Widget *loop =
            ui_has_world(ui) ? panel_find_kind(&ui->session.status.panels[SLOT_OF_GAUGES], KINDS[i])
                             : NULL;
        const char *name = loop ? loop->picture : "";
        sound_loop(ui->sound, i, name,
                   art_sound(&ui->art, art_look(&ui->art, LOOK_LOOP, name, ROLE_SOUND)));
    }
    move_camera(ui, seconds);
}

static void draw_particle(const Ui *ui, const StagedCue *cue, int number, float done) {
    Vec2 out = vec2_scale(direction_of_turns(0.382f * (float)number),
                          (float)(PARTICLES - number) / (float)PARTICLES);
    float burst = 1 - expf(-9 * done);
    if (cue->kind == CUE_SPARKS) {
        canvas_line(ui->canvas, ui_pixel(ui, vec2_along(cue->at, out, 1.1f * burst)),
                    ui_pixel(ui, vec2_along(cue->at, out, 1.5f * burst)),
                    0.05f * ui->camera.pixels_per_unit, faded(COLOUR_FIRE, 1.5f - 4 * done));
        return;
    }
    bool burns = cue->kind == CUE_EXPLOSION;
    SDL_Color fire = number < PARTICLES / 2 ? COLOUR_FLAME : COLOUR_FIRE;
    SDL_Color colour =
        burns ? blended(fire, darkened(COLOUR_SMOKE, 0.3f), float_min(1, 3 * done)) : COLOUR_SMOKE;
    ui_stamp(
        ui, STAMP_PUFF,
        ui_place(ui, vec2_along(cue->at, out, (burns ? 1.8f : 1) * burst), 0.4f + 0.7f * burst),
        vec2_compass(5 * number), faded(colour, (burns ? 1.3f : 0.7f) * (1 - done)));
}

// However many flashes there are, they make one, which is never blinding.
void draw_cues(const Ui *ui) {
    float glare = 0;
    for (const StagedCue *cue = ui->cues->all; cue < ui->cues->all + MAX_CUES; cue++) {
        float done = (float)micros_to_seconds(ui_clock(ui) - cue->began) / CUE_SECONDS;
        if (!cue->began || done < 0 || done > 1) {
            continue;
        }
        if (cue->kind == CUE_FLASH) {
            glare = float_max(glare, 0.6f - 2 * done);
        } else if (cue->kind == CUE_RING) {
            Circle ring = ui_place(ui, cue->at, 0.3f + 3 * done);
            canvas_ring(ui->canvas, ring.at, ring.radius, 0.08f * ui->camera.pixels_per_unit,
                        faded(COLOUR_FIRE, 1 - done));
        }
        for (int i = 0; cue->kind < CUE_RING && i < PARTICLES; i++) {
            draw_particle(ui, cue, i, done);
        }
    }
    if (glare > 0) {
        canvas_box(ui->canvas, vec2(0, 0), ui->camera.size, faded(COLOUR_WHITE, glare));
    }
}
