#include "client/ui/world/things.h"

#include "client/ui/world/doors.h"
#include "client/ui/world/openings.h"
#include "client/ui/world/sight.h"
#include "client/ui/world/soldiers.h"

#define USUAL_RADIUS 0.34f
#define SMALL_RADIUS 0.24f

void things_hear(Things *things, const Event *event) {
    if (event->type == EVENT_SHOT && entity_slot(event->by) >= FIRST_OBJECT_SLOT) {
        things->aims[event->by % MAX_AIMS].id = event->by;
        things->aims[event->by % MAX_AIMS].way = vec2_direction(event->at, event->to);
    } else if (event->type == EVENT_USING) {
        things->labour = *event;
    } else if (event->type == EVENT_REFUSED && event->amount == REFUSAL_INTERRUPTED) {
        things->labour.amount = 0;
    }
}

static const ObjectView *view_of(const Ui *ui, int object) {
    return &ui->session.status.objects[object];
}

Vec2 thing_place(const Ui *ui, int object) {
    const ObjectView *view = view_of(ui, object);
    const Sprite *carrier = view->carrier ? playback_find(&ui->playback, view->carrier) : NULL;
    return carrier ? carrier->at : view->at;
}

static bool is_a_friends(const Ui *ui, const ObjectView *view) {
    return view->team >= 0 && status_is_friend(&ui->session.status, (uint32_t)view->team);
}

bool thing_is_hostile(const Ui *ui, int object) {
    return view_of(ui, object)->hp > 0 && !is_a_friends(ui, view_of(ui, object));
}

// As a soldier of its team would have.
static SDL_Color colour_of(const Ui *ui, const ObjectView *view) {
    ViewEntity owner = {.kind = KIND_SOLDIER,
                        .team = (uint8_t)view->team,
                        .squad = (uint16_t)ui->watching.followed};
    return view->team < 0 ? COLOUR_FIRE : ui_colour_of(ui, &owner);
}

static Stamp picture_named(const char *name) {
    static const char *const NAMES[] = {"block",   "cover",  "camera", "turret", "mine", "flag",
                                        "console", "parcel", "bomb",   "safe",   "lamp"};
    static const Stamp STAMPS[] = {STAMP_BLOCK,     STAMP_SANDBAGS, STAMP_CAMERA,  STAMP_TURRET,
                                   STAMP_MINE,      STAMP_FLAG,     STAMP_CONSOLE, STAMP_PARCEL,
                                   STAMP_TIME_BOMB, STAMP_SAFE,     STAMP_LAMP};
    int found = name ? text_find(name, NAMES, COUNT_OF(NAMES)) : -1;
    return found < 0 ? STAMP_COUNT : STAMPS[found];
}

static Stamp picture_of_traits(const ObjectView *view) {
    return view->marks & OBJECT_HAS_GUN      ? STAMP_TURRET
           : view->marks & OBJECT_HAS_CHARGE ? STAMP_MINE
           : view->sight > 0                 ? STAMP_CAMERA
           : view->marks & OBJECT_IS_COVER   ? STAMP_SANDBAGS
           : view->light > 0                 ? STAMP_LAMP
                                             : STAMP_COUNT;
}

// STAMP_COUNT for one that has its family's look, or none. A team alone does not make a picture,
// since an area may have one.
static Stamp picture_of(const LevelObject *object, const ObjectView *view) {
    Stamp stamp = picture_of_traits(view);
    if (object->family != FAMILY_UNKNOWN) {
        return object->family == FAMILY_PROP ? stamp : STAMP_COUNT;
    }
    Stamp styled = picture_named(level_object_text(object, STYLE_PROPERTY));
    if (styled != STAMP_COUNT || stamp != STAMP_COUNT) {
        return styled != STAMP_COUNT ? styled : stamp;
    }
    if (!(view->marks || view->carrier || view->hp || view->radius > 0)) {
        return view->team >= 0 && picture_named(object->type) == STAMP_FLAG ? STAMP_FLAG
                                                                            : STAMP_COUNT;
    }
    return picture_named(object->type) != STAMP_COUNT ? picture_named(object->type)
           : view->marks & OBJECT_IS_USABLE           ? STAMP_CONSOLE
           : view->radius > 0 || view->hp             ? STAMP_BLOCK
           : view->team >= 0                          ? STAMP_FLAG
                                                      : STAMP_PARCEL;
}

float thing_radius(const Ui *ui, int object) {
    const LevelObject *thing = &ui->session.level.objects[object];
    const ObjectView *view = view_of(ui, object);
    Stamp stamp = view->radius > 0 ? STAMP_COUNT : picture_of(thing, view);
    bool is_small = thing->family == FAMILY_PICKUP || stamp == STAMP_MINE ||
                    stamp == STAMP_PARCEL || stamp == STAMP_CAMERA || stamp == STAMP_LAMP;
    return view->radius > 0 ? float_max(view->radius, 0.15f)
           : is_small       ? SMALL_RADIUS
                            : USUAL_RADIUS;
}

const char *thing_title(const Ui *ui, int object) {
    static const char *const KEYS[STAMP_COUNT + 1] = {
        [STAMP_CAMERA] = "subject.camera", [STAMP_TURRET] = "subject.turret",
        [STAMP_MINE] = "subject.mine",     [STAMP_TIME_BOMB] = "subject.bomb",
        [STAMP_SAFE] = "subject.safe",     [STAMP_LAMP] = "subject.lamp"};
    const char *key = KEYS[picture_of(&ui->session.level.objects[object], view_of(ui, object))];
    return key ? key : "subject.thing";
}

static bool opens_a_door(const Ui *ui, const char *item) {
    for (int i = 0; i < ui->doors->count; i++) {
        const char *needs =
            level_object_text(&ui->session.level.objects[ui->doors->all[i].object], "needs");
        if (needs && strcmp(needs, item) == 0) {
            return true;
        }
    }
    return false;
}

void draw_item(const Ui *ui, const char *item, Box box) {
    const Look *portrait = art_look(&ui->art, LOOK_GEAR, item, ROLE_PORTRAIT);
    if (art_draw_in_box(ui_art(ui),
                        portrait ? portrait : art_look(&ui->art, LOOK_GEAR, item, ROLE_SPRITE),
                        box)) {
        return;
    }
    int number = armoury_find_gear(session_armoury(&ui->session), item, ~0u);
    uint32_t kind = number == NO_GEAR ? GEAR_PLAIN : ui_gear(ui, (uint32_t)number)->kind;
    Stamp stamp = kind == GEAR_EXPLOSIVE                    ? STAMP_BOMB
                  : kind == GEAR_STUN || kind == GEAR_SMOKE ? STAMP_CANISTER
                  : kind == GEAR_HEALING                    ? STAMP_MEDKIT
                  : kind == GEAR_CHARGE                     ? STAMP_CHARGE
                  : strcmp(item, USUAL_MONEY) == 0          ? STAMP_COIN
                  : opens_a_door(ui, item)                  ? STAMP_KEY
                                                            : STAMP_PARCEL;
    ui_stamp(ui, stamp, (Circle){box_centre(box), 0.36f * (box.high.x - box.low.x)}, vec2(1, 0),
             kind == GEAR_STUN ? COLOUR_FIRE : COLOUR_WHITE);
}

static void draw_pickup(const Ui *ui, int object, Circle place) {
    const char *item = level_object_text(&ui->session.level.objects[object], STYLE_PROPERTY);
    float wave = sinf(3 * ui_seconds(ui) + (float)object);
    Vec2 at = {place.at.x, place.at.y - 0.15f * wave * place.radius};
    ui_stamp(ui, STAMP_GLOW, (Circle){place.at, 2.8f * place.radius}, vec2(1, 0),
             faded(COLOUR_FIRE, 0.4f + 0.1f * wave));
    draw_item(ui, item ? item : "", box_round(at, at, 1.3f * place.radius));
}

// A lamp tells whose it is, unless the whole of it has the colour.
static void draw_picture(const Ui *ui, Stamp stamp, const ObjectView *view, Circle place) {
    SDL_Color colour = colour_of(ui, view);
    bool is_upright = stamp == STAMP_FLAG || stamp == STAMP_TURRET || stamp == STAMP_CONSOLE;
    Vec2 facing = direction_of_turns((float)view->facing / 256);
    if (stamp == STAMP_FLAG && !view->carrier) {
        canvas_disc(ui->canvas, place.at, 1.2f * place.radius, faded(colour, 0.2f));
        canvas_ring(ui->canvas, place.at, 1.2f * place.radius, 0.12f * place.radius, colour);
    } else if (!view->carrier) {
        draw_shadow(ui, place);
    }
    ui_stamp(ui, stamp, place, is_upright ? vec2(1, 0) : facing,
             stamp == STAMP_FLAG || stamp == STAMP_TURRET ? colour
             : stamp != STAMP_LAMP                        ? COLOUR_WHITE
             : view->is_lit                               ? RGB(0xfff0b4)
                                                          : COLOUR_STEEL);
    if (stamp == STAMP_TURRET) {
        bool has_fired = ui->things->aims[view->id % MAX_AIMS].id == view->id;
        ui_stamp(ui, STAMP_CANNON, place,
                 has_fired ? ui->things->aims[view->id % MAX_AIMS].way : facing, COLOUR_WHITE);
    }
    if (view->team >= 0 && stamp != STAMP_FLAG) {
        float lamp = float_min(0.3f * place.radius + 1, 0.14f * ui->camera.pixels_per_unit);
        canvas_disc(ui->canvas, place.at, lamp + 1, COLOUR_PANEL);
        canvas_disc(ui->canvas, place.at, lamp, colour);
    }
}

bool draw_thing(const Ui *ui, int object, Circle place) {
    const LevelObject *thing = &ui->session.level.objects[object];
    Stamp stamp = picture_of(thing, view_of(ui, object));
    if (thing->family == FAMILY_BREAKABLE) {
        draw_opening(ui, thing);
    } else if (thing->family == FAMILY_PICKUP &&
               status_of_object(&ui->session.status, object) != OBJECT_USED) {
        draw_pickup(ui, object, place);
    } else if (stamp != STAMP_COUNT) {
        draw_picture(ui, stamp, view_of(ui, object), place);
    }
    return stamp != STAMP_COUNT || thing->family == FAMILY_BREAKABLE ||
           thing->family == FAMILY_PICKUP;
}

// One that is set in a wall looks out from the face of it.
static Vec2 eye_of(const Ui *ui, Vec2 at, float facing) {
    for (int step = 0; step < 8 && tilemap_at(&ui->session.walls, at) == TILE_WALL; step++) {
        at = vec2_along(at, direction_of_turns(facing), 0.11f);
    }
    return at;
}

void draw_thing_cones(const Ui *ui) {
    for (int i = 0, drawn = 0; i < ui->session.status.object_count && drawn < MOST_CONES; i++) {
        const ObjectView *view = view_of(ui, i);
        if (view->id && view->sight > 0 &&
            camera_shows(&ui->camera, thing_place(ui, i), view->sight)) {
            float facing = (float)view->facing / 256;
            draw_cone(ui, (Circle){eye_of(ui, thing_place(ui, i), facing), view->sight}, facing,
                      view->field_of_view,
                      faded(colour_of(ui, view), is_a_friends(ui, view) ? 0.55f : 1));
            drawn++;
        }
    }
}

static void draw_labour(const Ui *ui, const Event *labour) {
    const Timeline *timeline = &ui->playback.timeline;
    int object = status_find_object(&ui->session.status, labour->on);
    double ticks = timeline->shown - timeline_time_of(timeline, labour->tick);
    const Sprite *healer = labour->on ? NULL : playback_find(&ui->playback, labour->by);
    if ((object < 0 && !healer) || ticks < 0 || ticks >= labour->amount) {
        return;
    }
    Circle ring = healer ? ui_place(ui, healer->at, ui_radius_of(ui, &healer->entity) + 0.45f)
                         : ui_place(ui, thing_place(ui, object), thing_radius(ui, object) + 0.35f);
    float width = 0.13f * ui->camera.pixels_per_unit;
    canvas_ring(ui->canvas, ring.at, ring.radius, 1.5f * width, faded(COLOUR_PANEL, 0.75f));
    canvas_arc(ui->canvas, ring.at, ring.radius, width, -0.25f, (float)(ticks / labour->amount),
               healer ? COLOUR_FRIEND : COLOUR_FIRE);
    if (healer) {
        ui_stamp(ui, STAMP_MEDKIT, (Circle){{ring.at.x, ring.at.y - ring.radius}, 1.6f * width},
                 vec2(1, 0), COLOUR_WHITE);
    }
}

void draw_thing_badges(const Ui *ui) {
    for (int i = 0; i < ui->session.status.object_count; i++) {
        const ObjectView *view = view_of(ui, i);
        if (view->id && view->hp < view->full_hp &&
            camera_shows(&ui->camera, thing_place(ui, i), MAX_OBJECT_RADIUS)) {
            draw_health(ui, ui_place(ui, thing_place(ui, i), float_max(USUAL_RADIUS, view->radius)),
                        (float)view->hp / (float)view->full_hp,
                        is_a_friends(ui, view) ? COLOUR_FRIEND : COLOUR_ENEMY);
        }
    }
    draw_labour(ui, &ui->things->labour);
}
