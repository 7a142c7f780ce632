#include "client/ui/world/objects.h"

#include "client/ui/world/people.h"
#include "client/ui/world/sight.h"
#include "client/ui/world/soldiers.h"
#include "client/ui/world/things.h"
#include "common/map/collide.h"
#include "common/map/raycast.h"

#define PORTAL_RADIUS 0.45f
#define STAIRS_RADIUS 0.45f
#define SHOULDER ((Vec2){0.16f, -0.26f}) // from a carrier
#define TREE_RADIUS 0.45f                // and over
#define TABLE_RADIUS 0.36f
#define GRENADE_RADIUS 0.14f
#define GOLDEN_TURN 0.382f
#define SMALLEST_PUFF 0.9f
#define SOLID_PART 0.6f // of a puff

enum {
    PUFFS = 22
};

static void draw_portal(const Ui *ui, Circle place, bool is_open) {
    SDL_Color colour = is_open ? COLOUR_PORTAL : COLOUR_FAINT;
    float left = 1 - (float)micros_to_seconds(ui->now % (2 * SECOND)) / 2;
    ui_stamp(ui, STAMP_GLOW, (Circle){place.at, 2.2f * place.radius}, vec2(1, 0),
             faded(colour, 0.5f));
    canvas_disc(ui->canvas, place.at, place.radius, faded(COLOUR_PANEL, 0.6f));
    canvas_ring(ui->canvas, place.at, place.radius, 0.1f * place.radius, colour);
    if (is_open) {
        canvas_ring(ui->canvas, place.at, left * place.radius, 0.08f * place.radius,
                    faded(colour, left));
    }
}

// A portal whose style is `up` or `down`. False for any other.
static bool draw_stairs(const Ui *ui, const LevelObject *portal, bool is_open) {
    static const char *const WAYS[] = {"up", "down"};
    const char *style = level_object_text(portal, STYLE_PROPERTY);
    int way = style ? text_find(style, WAYS, COUNT_OF(WAYS)) : -1;
    Circle place = ui_place(ui, portal->at, STAIRS_RADIUS);
    Vec2 facing = {0, way == 0 ? -1.0f : 1.0f};
    if (way >= 0) {
        ui_stamp(ui, way == 0 ? STAMP_STAIRS_UP : STAMP_STAIRS_DOWN, place, vec2(1, 0),
                 COLOUR_WHITE);
        ui_stamp(ui, STAMP_GO, (Circle){place.at, 0.68f * place.radius}, facing, COLOUR_SHADOW);
        ui_stamp(ui, STAMP_GO, (Circle){place.at, 0.55f * place.radius}, facing,
                 is_open ? COLOUR_PORTAL : COLOUR_FAINT);
    }
    return way >= 0;
}

// With no style, its size and its place decide what it is.
static Stamp stamp_of_prop(const LevelObject *prop) {
    static const char *const STYLES[] = {"barrel", "plant", "table", "tree"};
    static const Stamp STAMPS[] = {STAMP_BARREL, STAMP_PLANT, STAMP_TABLE, STAMP_TREE};
    const char *style = level_object_text(prop, STYLE_PROPERTY);
    int named = style ? text_find(style, STYLES, COUNT_OF(STYLES)) : -1;
    Cell cell = cell_at(prop->at);
    return named >= 0                     ? STAMPS[named]
           : prop->radius >= TREE_RADIUS  ? STAMP_TREE
           : prop->radius >= TABLE_RADIUS ? STAMP_TABLE
           : (cell.x + cell.y) % 2        ? STAMP_PLANT
                                          : STAMP_BARREL;
}

SignStyle sign_style(const LevelObject *sign) {
    static const SignStyle STYLES[] = {{"radio", STAMP_RADIO, "prompt.radio"},
                                       {NULL, STAMP_SIGN, "prompt.read"}};
    const char *name = level_object_text(sign, STYLE_PROPERTY);
    const SignStyle *style = STYLES;
    while (style->name && !(name && text_equal_folded(name, style->name))) {
        style++;
    }
    return *style;
}

static void draw_object(const Ui *ui, const LevelObject *object, Circle place, ObjectState state) {
    if (object->family == FAMILY_PORTAL) {
        if (!draw_stairs(ui, object, state == OBJECT_READY)) {
            draw_portal(ui, place, state == OBJECT_READY);
        }
        return;
    }
    if (object->family == FAMILY_NPC && state == OBJECT_USED) { // they have left
        return;
    }
    draw_shadow(ui, place);
    if (object->family == FAMILY_NPC) {
        draw_person(ui, object, place);
        return;
    }
    Stamp stamp = object->family == FAMILY_PROP   ? stamp_of_prop(object)
                  : object->family == FAMILY_SIGN ? sign_style(object).stamp
                  : state == OBJECT_USED          ? STAMP_EMPTY_CHEST
                                                  : STAMP_CHEST;
    ui_stamp(ui, stamp, place, vec2(1, 0), COLOUR_WHITE);
}

static void draw_any(const Ui *ui, int number, Vec2 at) {
    const LevelObject *object = &ui->session.level.objects[number];
    bool is_portal = object->family == FAMILY_PORTAL;
    bool has_body = is_portal || family_row(object->family)->radius > 0;
    Circle place = ui_place(ui, at, is_portal ? PORTAL_RADIUS : thing_radius(ui, number));
    ObjectState state = status_of_object(&ui->session.status, number);
    if (!art_draw_object(ui_art(ui), &ui->camera, number, at) && !draw_thing(ui, number, place) &&
        has_body) {
        draw_object(ui, object, place, state);
    }
    if (state == OBJECT_LOCKED &&
        (has_body || ui->session.status.objects[number].marks & OBJECT_IS_USABLE)) {
        ui_stamp(ui, STAMP_PADLOCK, ui_place(ui, at, 0.2f), vec2(1, 0), COLOUR_WHITE);
    }
}

void draw_objects(const Ui *ui, ObjectTier tier) {
    for (int i = 0; i < ui->session.status.object_count; i++) {
        const ObjectView *view = &ui->session.status.objects[i];
        FamilyId family = ui->session.level.objects[i].family;
        bool is_scenery = family == FAMILY_BREAKABLE ||
                          (family == FAMILY_PROP && !view->marks && view->sight == 0);
        if (!view->id || family == FAMILY_DOOR ||
            tier != (view->carrier ? TIER_CARRIED
                     : is_scenery  ? TIER_SCENERY
                                   : TIER_STANDING)) {
            continue;
        }
        Vec2 at = vec2_along(thing_place(ui, i), SHOULDER, view->carrier ? 1 : 0);
        if (camera_shows(&ui->camera, at, float_max(3 * view->radius, MOST_LOOK_SIZE / 2))) {
            draw_any(ui, i, at);
        }
    }
}

static void draw_grenade(const Ui *ui, const Sprite *sprite) {
    const Gear *gear = ui_gear(ui, sprite->entity.sort);
    float height = (float)sprite->entity.height / HEIGHT_STEPS;
    if (gear->kind == GEAR_EXPLOSIVE && height == 0) {
        draw_reach(ui, (Circle){sprite->at, gear->radius},
                   faded(COLOUR_ENEMY, 0.75f + 0.25f * sinf(25 * ui_seconds(ui))));
    }
    Circle place = ui_place(ui, sprite->at, GRENADE_RADIUS);
    draw_shadow(ui, place);
    place = (Circle){pixel_in_air(ui, sprite->at, height), place.radius * (1 + 0.3f * height)};
    Vec2 spin = direction_of_turns(0.4f * (sprite->at.x + sprite->at.y));
    if (!art_draw_entity(ui_art(ui), &ui->camera, &sprite->entity, point_in_air(sprite->at, height),
                         spin, false)) {
        ui_stamp(ui, gear->kind == GEAR_EXPLOSIVE ? STAMP_BOMB : STAMP_CANISTER, place, spin,
                 gear->kind == GEAR_STUN ? COLOUR_FIRE : COLOUR_WHITE);
    }
}

// It is fixed to the face of its door or wall, and its lamp blinks.
static void draw_charge(const Ui *ui, const Sprite *sprite) {
    const Tilemap *walls = &ui->session.walls;
    bool lies_flat = !tile_is_floor(tilemap_at(walls, vec2(sprite->at.x, sprite->at.y + 0.1f))) ||
                     !tile_is_floor(tilemap_at(walls, vec2(sprite->at.x, sprite->at.y - 0.1f)));
    Vec2 along = lies_flat ? vec2(1, 0) : vec2(0, 1);
    if (!art_draw_entity(ui_art(ui), &ui->camera, &sprite->entity, sprite->at, along, false)) {
        ui_stamp(ui, STAMP_CHARGE, ui_place(ui, sprite->at, 0.24f), along, COLOUR_WHITE);
    }
    ui_stamp(ui, STAMP_GLOW, ui_place(ui, sprite->at, 0.6f), along,
             faded(COLOUR_ENEMY, sinf(9 * ui_seconds(ui))));
}

void draw_grenades(const Ui *ui) {
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (sprite->entity.kind == KIND_GRENADE && camera_shows(&ui->camera, sprite->at, 8)) {
            (ui_gear(ui, sprite->entity.sort)->kind == GEAR_CHARGE ? draw_charge
                                                                   : draw_grenade)(ui, sprite);
        }
    }
}

static void draw_cloud(const Ui *ui, const Sprite *sprite) {
    const Gear *gear = ui_gear(ui, sprite->entity.sort);
    float risen = float_min((float)sprite->entity.height / HEIGHT_STEPS, 1);
    float radius = gear->radius * (0.4f + 0.6f * risen);
    for (int i = PUFFS - 1; i >= 0; i--) {
        float drift = (i % 2 ? 0.012f : -0.009f) * ui_seconds(ui);
        Vec2 at = vec2_along(sprite->at, direction_of_turns(GOLDEN_TURN * (float)i + drift),
                             0.78f * radius * sqrtf((float)i / (float)PUFFS));
        float size = (0.5f + 0.06f * (float)(i % 3)) * radius;
        // A puff shrinks as it nears a wall, so that none seems to go through.
        while (size > SMALLEST_PUFF && collide_touches(&ui->session.walls, at, SOLID_PART * size)) {
            size *= 0.9f;
        }
        if (!raycast_clear(&ui->session.walls, sprite->at, at)) {
            continue;
        }
        ui_stamp(ui, STAMP_PUFF, ui_place(ui, at, size), direction_of_turns(2 * drift),
                 faded(COLOUR_SMOKE, 0.7f * risen));
    }
}

void draw_clouds(const Ui *ui) {
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (sprite->entity.kind == KIND_CLOUD && camera_shows(&ui->camera, sprite->at, 10)) {
            draw_cloud(ui, sprite);
        }
    }
}
