// One frame: input, then news, then the picture.
#include "client/ui/draw.h"
#include "client/ui/input.h"
#include "client/ui/widgets.h"

#define FONT_SHARE_OF_HEIGHT (15.0f / 720)
#define FONT_SHARE_OF_WIDTH (15.0f / 1200)
#define LARGE_FONT 3.6f

// Text is drawn at the size that it is shown, so it is sharp on any display.
bool ui_resize(Ui *ui, Vec2 size, Error *error) {
    if (ui->font && vec2_within(size, ui->camera.size, 0)) {
        return true;
    }
    camera_resize(&ui->camera, size);
    float pixels =
        float_max(9, float_min(size.y * FONT_SHARE_OF_HEIGHT, size.x * FONT_SHARE_OF_WIDTH));
    font_close(ui->font);
    font_close(ui->large_font);
    ui->font = font_open(ui->canvas.renderer, round_to_int(pixels), error);
    ui->large_font = font_open(ui->canvas.renderer, round_to_int(LARGE_FONT * pixels), error);
    ui->line = ui->font ? font_height(ui->font) : 1;
    return ui->font && ui->large_font;
}

// The camera follows the first selected soldier, who is also the one that is driven. With the whole
// squad down it stays; with no squad at all it shows the middle of what is in view.
static void move_camera(Ui *ui, float seconds) {
    const Playback *playback = &ui->playback;
    const Sprite *chosen = NULL;
    Vec2 sum = {0, 0};
    for (int i = playback->sprite_count - 1; i >= 0; i--) {
        const Sprite *sprite = &playback->sprites[i];
        sum = vec2_add(sum, sprite->at);
        if (ui_owns(ui, &sprite->entity) && (sprite->entity.hp > 0 || !ui->camera.placed) &&
            (!chosen || !selection_has(&ui->selection, view_entity_id(&chosen->entity)) ||
             selection_has(&ui->selection, view_entity_id(&sprite->entity)))) {
            chosen = sprite;
        }
    }
    if (chosen) {
        ui->focus_point = chosen->at;
    } else if (!ui->camera.placed) {
        ui->focus_point = playback->sprite_count
                              ? vec2_scale(sum, 1 / (float)playback->sprite_count)
                              : vec2_scale(tilemap_extent(&ui->session.map), 0.5f);
    }
    if (!ui->camera.is_free) {
        camera_follow(&ui->camera, ui->focus_point, seconds);
    }
}

void ui_update(Ui *ui, Micros now) {
    Micros elapsed = ui->now ? now - ui->now : 0;
    ui->now = now;
    input_update(ui, (float)micros_to_seconds(elapsed));
    ui_follow_session(ui);
    watching_update(ui, elapsed);
    if (ui_has_world(ui)) {
        playback_advance(&ui->playback, watching_clock(ui));
        move_camera(ui, (float)micros_to_seconds(elapsed));
        sparks_sound(&ui->sparks, ui->sound, &ui->camera, &ui->playback);
    }
}

void ui_draw(Ui *ui) {
    SDL_SetRenderDrawColor(ui->canvas.renderer, COLOUR_VOID.r, COLOUR_VOID.g, COLOUR_VOID.b, 255);
    SDL_RenderClear(ui->canvas.renderer);
    ui->hotspot_count = ui->focusable_count = 0;
    if (ui_has_world(ui)) {
        draw_world(ui);
        draw_hud(ui);
    }
    if (ui->transport && ui->session.phase < SESSION_PLAYING) {
        draw_connection(ui);
    }
    draw_sheet(ui);
    canvas_flush(&ui->canvas);
    ui->focus = ui->focus < ui->focusable_count ? ui->focus : 0;
}

void ui_free(Ui *ui) {
    ui_disconnect(ui);
    SDL_DestroyTexture(ui->minimap);
    for (int stage = 0; stage < FOG_STAGES; stage++) {
        SDL_DestroyTexture(ui->fog[stage]);
    }
    SDL_GameControllerClose(ui->gamepad);
    sound_close(ui->sound);
    font_close(ui->font);
    font_close(ui->large_font);
    words_free(&ui->words);
    free(ui);
}
