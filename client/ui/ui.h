// client/ui: the window. It turns input into orders and snapshots into pictures, and nothing else.
//
//   window      SDL's window and renderer, and screenshots
//   canvas      smooth shapes, batched;  font: text;  palette: the colours
//   camera      between world units and pixels
//   input       mouse and keys to orders;  selection: whom they are for
//   sparks      tracers, flashes and order markers, which live for a moment
//   draw_world, draw_plans, draw_hud   the picture, back to front
#pragma once

#include "client/core/playback.h"
#include "client/core/session.h"
#include "client/ui/camera.h"
#include "client/ui/canvas.h"
#include "client/ui/font.h"
#include "client/ui/selection.h"
#include "client/ui/sparks.h"
#include "client/ui/words.h"

enum {
    MAX_NOTICES = 6
};

// A line of chat, or of news about an order.
typedef struct Notice {
    char text[MAX_PROSE_BYTES + 1];
    Micros expires;
} Notice;

typedef struct Pointer {
    Vec2 at, drag_start; // in pixels
    bool pressed;
} Pointer;

// Everything that a frame is drawn from.
typedef struct Ui {
    const char *server;
    Micros now;
    Session session;
    Playback playback;
    Camera camera;
    Selection selection;
    Sparks sparks;
    Pointer pointer;
    Vec2 steering; // as last sent
    Micros steered_at;
    Notice notices[MAX_NOTICES]; // the newest first
    bool quits;

    Canvas canvas;
    Font *font;
    Words words;
} Ui;

// Whether there is a world to show, even if only as it was before a drop.
static inline bool ui_has_world(const Ui *ui) {
    return ui->playback.timeline.started;
}

// The listener that keeps a Ui in step with its session.
SessionListener ui_listener(Ui *ui);
void ui_notify(Ui *ui, const char *format, ...) PRINTF_LIKE(2);

void input_take_event(Ui *ui, const SDL_Event *event, float pixels_per_point);
void input_steer(Ui *ui);

void draw_world(Ui *ui);
void draw_plans(Ui *ui);
void draw_hud(Ui *ui);
void draw_panel(Ui *ui, Vec2 at, Vec2 size);

// What the player calls an item.
const char *ui_item_label(const Ui *ui, const char *item);
