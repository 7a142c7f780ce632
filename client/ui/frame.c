#include "client/ui/frame.h"

#include "client/ui/hud/abilities.h"
#include "client/ui/hud/chat.h"
#include "client/ui/hud/hud.h"
#include "client/ui/hud/minimap.h"
#include "client/ui/hud/network.h"
#include "client/ui/hud/notices.h"
#include "client/ui/hud/offers.h"
#include "client/ui/hud/panel/panel.h"
#include "client/ui/hud/pause.h"
#include "client/ui/hud/problems.h"
#include "client/ui/hud/tactics.h"
#include "client/ui/hud/watching.h"
#include "client/ui/input/input.h"
#include "client/ui/input/touch.h"
#include "client/ui/media/window.h"
#include "client/ui/play/act.h"
#include "client/ui/play/connect.h"
#include "client/ui/play/orders.h"
#include "client/ui/play/selection.h"
#include "client/ui/screens/backdrop.h"
#include "client/ui/screens/debrief.h"
#include "client/ui/screens/invitation.h"
#include "client/ui/screens/join.h"
#include "client/ui/screens/keypad.h"
#include "client/ui/screens/menu.h"
#include "client/ui/screens/options.h"
#include "client/ui/screens/players.h"
#include "client/ui/screens/start.h"
#include "client/ui/world/callouts.h"
#include "client/ui/world/conditions.h"
#include "client/ui/world/contacts.h"
#include "client/ui/world/course.h"
#include "client/ui/world/cues.h"
#include "client/ui/world/doors.h"
#include "client/ui/world/effects.h"
#include "client/ui/world/ground.h"
#include "client/ui/world/light.h"
#include "client/ui/world/objects.h"
#include "client/ui/world/patches.h"
#include "client/ui/world/people.h"
#include "client/ui/world/plans.h"
#include "client/ui/world/sight.h"
#include "client/ui/world/soldiers.h"
#include "client/ui/world/things.h"

Ui *ui_new(void) {
    Ui *ui = ALLOC(Ui, 1);
    ui->settings = ALLOC(Settings, 1);
    *ui->settings = settings_default();
#define X(Type, member) ui->member = ALLOC(Type, 1);
    UI_PARTS(X)
#undef X
    return ui;
}

// By day these lie on the floor. The dark would hide them there.
static void draw_floor_marks(const Ui *ui) {
    draw_view_cones(ui);
    draw_thing_cones(ui);
    draw_plans(ui, false);
    draw_paths(ui);
}

static void draw_scene(const Ui *ui) {
    bool is_night = map_has_dark(ui);
    if (!ui->art.has_ground) {
        draw_ground(ui);
    }
    art_draw_layers(ui_art(ui), &ui->camera, ART_UNDER);
    draw_patches(ui);
    draw_stains(ui);
    draw_objects(ui, TIER_SCENERY);
    if (is_night) {
        draw_lamplight(ui);
    } else if (fog_prepare(ui, faded(COLOUR_VOID, 0.59f))) {
        veil_lay(ui->fog, ui->canvas, SDL_BLENDMODE_BLEND);
    }
    draw_flashes(ui, false);
    if (!is_night) {
        draw_floor_marks(ui);
    }
    draw_doors(ui);
    draw_objects(ui, TIER_STANDING);
    draw_entities(ui);
    draw_objects(ui, TIER_CARRIED);
    draw_grenades(ui);
    if (!is_night) {
        draw_sparks(ui);
    }
    draw_clouds(ui);
    draw_cues(ui);
    art_draw_layers(ui_art(ui), &ui->camera, ART_OVER);
    if (is_night) {
        draw_night(ui);
        draw_floor_marks(ui);
        draw_sparks(ui);
    }
}

// All that follows the scene must stay readable.
static void draw_world(const Ui *ui) {
    draw_scene(ui);
    draw_contacts(ui);
    draw_plans(ui, true);
    draw_thing_badges(ui);
    draw_badges(ui);
    draw_conditions(ui);
    draw_aim(ui);
    draw_markers(ui);
    draw_objective_markers(ui);
    draw_people_labels(ui);
    draw_names(ui);
    draw_callouts(ui);
}

static bool is_wiped_out(const Ui *ui) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    int count = ui_list_squad(ui, squad);
    bool is = count > 0 && !ui_only_watches(ui);
    for (int i = 0; i < count; i++) {
        is &= squad[i]->hp == 0;
    }
    return is;
}

// The squad and the orders are along the bottom, and hints pile up in the middle from there.
static void draw_strip(const Ui *ui, float floor) {
    float right = ui->watching.replay   ? (TIMELINE_LEFT - 0.5f) * ui->fonts.line
                  : ui_only_watches(ui) ? ui->camera.size.x
                                        : draw_tactics(ui, &floor);
    draw_squad(ui, right);
    draw_corner(ui);
    draw_watching(ui, &floor);
    widget_hint(ui, &floor, COLOUR_ENEMY, is_wiped_out(ui) ? ui_words(ui, "hud.wiped") : "");
    draw_prompt(ui, &floor);
    draw_tip(ui, &floor);
}

// Everything keeps to the window's edges, and the middle is left to the fight.
static void draw_hud(const Ui *ui) {
    float line = ui->fonts.line;
    float right = ui->camera.size.x - (GOODS_WIDTH + 1) * line;
    Column news = {{line, line}, .width = float_min(17 * line, 0.3f * ui->camera.size.x)};
    Vec2 middle = {news.at.x + news.width + 1.4f * line, right - 1.4f * line}; // its left and right
    float strip = ui->camera.size.y - (STRIP_HEIGHT + 0.6f) * line;
    float floor = float_min(draw_friends(ui, strip), strip - 3.6f * line) - 2.2f * line;
    news.at.y += draw_objective(ui, news);
    draw_notices(ui, news, floor);
    draw_goods(ui, vec2(right, draw_minimap(ui) + 2.3f * line), strip - 2 * line);
    float top = draw_scores(ui, middle.x, middle.y);
    top = draw_pause(ui, middle.x, middle.y, top);
    draw_network(ui);
    if (!ui_is_talking(ui)) {
        draw_strip(ui, strip);
    }
    draw_banner(ui, middle.x, middle.y, top + line);
    draw_touch_buttons(ui);
    draw_offers(ui);
    draw_talk(ui);
    draw_panel(ui);
    draw_pointer(ui);
    draw_chat(ui, floor);
    draw_problems(ui);
}

// A script's own debrief takes the place of the usual one.
static void follow_panel(Ui *ui) {
    if (panel_update(ui) && (!ui->menu->sheet || ui->menu->sheet == SHEET_DEBRIEF) &&
        !ui->chat->is_open) {
        tactics_cancel(ui);
        ui_show_sheet(ui, SHEET_NONE);
    }
}

static void draw_sheet(const Ui *ui) {
    static void (*const DRAW[SHEET_COUNT])(const Ui *ui) = {
#define X(name, draw) [SHEET_##name] = (draw),
        SHEETS(X)
#undef X
    };
    Sheet sheet = ui->menu->sheet;
    if (!sheet) {
        return;
    }
    if (sheet >= SHEET_MENU) {
        canvas_box(ui->canvas, vec2(0, 0), ui->camera.size, faded(COLOUR_VOID, 0.6f));
    }
    hotspots_take_focus_from_here(ui->hotspots);
    hotspots_add(ui->hotspots, (Hotspot){.high = ui->camera.size,
                                         .click = sheet >= SHEET_MENU ? click_act : NULL,
                                         .number = ACTION_MENU});
    DRAW[sheet](ui);
}

bool ui_resize(Ui *ui, Vec2 size, Error *error) {
    camera_resize(&ui->camera, size);
    return fonts_fit(&ui->fonts, ui->canvas->renderer, size, settings_dial(ui->settings, DIAL_SIZE),
                     error);
}

void ui_update(Ui *ui, Micros now) {
    Micros elapsed = ui->now ? now - ui->now : 0;
    float seconds = (float)micros_to_seconds(elapsed);
    ui->now = now;
    input_update(ui, seconds);
    ui_follow_session(ui);
    if (ui->connection.is_leaving) {
        return;
    }
    ui_look_for_games(ui, now);
    watching_update(ui, elapsed);
    if (ui->connection.transport && !ui_only_watches(ui)) {
        pausing_update(ui, elapsed);
    }
    art_update(&ui->art, ui->canvas->renderer, now);
    cues_update(ui, seconds);
    if (!ui_has_world(ui)) {
        return;
    }
    playback_advance(&ui->playback, ui_clock(ui));
    // The ground holds still under a plan that is being made.
    selection_follow(ui, ui->planning->edit || ui->offers->is_open ? 0 : seconds);
    effects_update(ui);
    camera_settle(&ui->camera, seconds);
    doors_follow(ui->doors, &ui->session);
    doors_swing(ui->doors, &ui->session.status, &ui->playback, seconds);
    if (!ui_is_paused(ui)) {
        gaits_update(ui->gaits, &ui->playback, seconds);
    }
    contacts_follow(ui->contacts, &ui->session.status.contacts, ui_clock(ui));
    ui->offers->is_open &= !ui->menu->sheet && !ui->chat->is_open && !ui_is_talking(ui);
    arrivals_update(ui);
    debrief_update(ui, ui_is_paused(ui) ? 0 : micros_to_seconds(elapsed));
    banner_note_title(ui->banner, ui->session.status.title.text, now);
    network_update(ui);
    callouts_update(ui);
    follow_panel(ui);
    problems_update(ui->problems, now);
}

void ui_draw(Ui *ui) {
    SDL_Color beyond = ui_has_world(ui) ? COLOUR_BEYOND : COLOUR_VOID;
    SDL_SetRenderDrawColor(ui->canvas->renderer, beyond.r, beyond.g, beyond.b, 255);
    SDL_RenderClear(ui->canvas->renderer);
    ui->hotspots->count = ui->hotspots->focusable_count = 0;
    ui->panel_is_covered = ui->menu->sheet || ui->chat->is_open || keypad_is_open(ui->keypad);
    stamps_fit(&ui->stamps, ui->canvas->renderer,
               ui_has_world(ui) ? ui->camera.pixels_per_unit : ui->camera.size.y / 11);
    if (ui_has_world(ui)) {
        draw_world(ui);
        draw_hud(ui);
    } else if (ui->menu->has_start_screen) {
        draw_backdrop(ui);
    }
    if (ui->connection.transport && ui->session.phase < SESSION_PLAYING) {
        draw_connection(ui);
    }
    draw_sheet(ui);
    draw_keypad(ui);
    canvas_flush(ui->canvas);
    hotspots_end_frame(ui->hotspots);
}

bool ui_frame(Ui *ui, Error *error) {
    if (!ui_resize(ui, window_size_in_pixels(ui->window), error)) {
        return false;
    }
    ui_update(ui, clock_now());
    ui_draw(ui);
    lobby_update(ui->lobby, clock_now()); // or every ping would be a frame long
    SDL_RenderPresent(ui->window->renderer);
    return true;
}

void ui_free(Ui *ui) {
    ui_disconnect(ui);
    lobby_close(ui->lobby);
    minimap_clear(ui->minimap);
    veil_free(ui->fog);
    veil_free(ui->light);
    backdrop_free(ui->backdrop);
    ground_clear(ui->ground);
    stamps_free(&ui->stamps);
    gamepad_close(ui->gamepad);
    sound_close(ui->sound);
    fonts_close(&ui->fonts);
    words_free(&ui->words);
#define X(Type, member) free(ui->member);
    UI_PARTS(X)
#undef X
    free(ui->settings);
    free(ui);
}
