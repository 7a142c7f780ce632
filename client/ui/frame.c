#include "client/ui/frame.h"

#include "client/ui/hud/draw_hud.h"
#include "client/ui/input/input.h"
#include "client/ui/play/connect.h"
#include "client/ui/play/effects.h"
#include "client/ui/play/tidings.h"
#include "client/ui/play/tracking.h"
#include "client/ui/play/watcher.h"
#include "client/ui/screens/draw_backdrop.h"
#include "client/ui/screens/draw_connection.h"
#include "client/ui/screens/draw_keypad.h"
#include "client/ui/screens/draw_sheet.h"
#include "client/ui/world/draw_world.h"

bool ui_resize(Ui *ui, Vec2 size, Error *error) {
    camera_resize(&ui->camera, size);
    return fonts_fit(&ui->fonts, ui->canvas.renderer, size, settings_dial(&ui->settings, DIAL_SIZE),
                     error);
}

void ui_update(Ui *ui, Micros now) {
    Micros elapsed = ui->now ? now - ui->now : 0;
    ui->now = now;
    input_update(ui, (float)micros_to_seconds(elapsed));
    ui_follow_session(ui);
    ui_look_for_games(ui, now);
    watcher_update(ui, elapsed);
    if (ui->connection.transport && !ui_only_watches(ui)) {
        pausing_update(&ui->pausing, &ui->session,
                       ui->menu.sheet >= SHEET_MENU && ui->menu.sheet <= SHEET_HELP, elapsed);
    }
    art_update(&ui->art, ui->canvas.renderer, ui->now);
    if (ui_has_world(ui)) {
        playback_advance(&ui->playback, ui_clock(ui));
        tracking_update(ui, (float)micros_to_seconds(elapsed));
        effects_update(ui, (float)micros_to_seconds(elapsed));
        tidings_update(ui, ui_is_paused(ui) ? 0 : micros_to_seconds(elapsed));
    }
}

void ui_draw(Ui *ui) {
    SDL_Color beyond = ui_has_world(ui) ? COLOUR_BEYOND : COLOUR_VOID;
    SDL_SetRenderDrawColor(ui->canvas.renderer, beyond.r, beyond.g, beyond.b, 255);
    SDL_RenderClear(ui->canvas.renderer);
    hotspots_begin_frame(&ui->hotspots);
    stamps_fit(&ui->stamps, ui->canvas.renderer,
               ui_has_world(ui) ? ui->camera.pixels_per_unit : ui->camera.size.y / 11);
    if (ui_has_world(ui)) {
        draw_world(ui);
        draw_hud(ui);
    } else if (ui->menu.has_start_screen) {
        draw_backdrop(ui);
    }
    if (ui->connection.transport && ui->session.phase < SESSION_PLAYING) {
        draw_connection(ui);
    }
    draw_sheet(ui);
    draw_keypad(ui);
    canvas_flush(&ui->canvas);
    hotspots_end_frame(&ui->hotspots);
}

void ui_free(Ui *ui) {
    ui_disconnect(ui);
    lobby_close(&ui->lobby);
    minimap_clear(&ui->minimap);
    fog_free(&ui->fog);
    backdrop_free(&ui->backdrop);
    ground_clear(&ui->ground);
    stamps_free(&ui->stamps);
    gamepad_close(&ui->gamepad);
    sound_close(ui->sound);
    fonts_close(&ui->fonts);
    words_free(&ui->words);
    free(ui);
}
