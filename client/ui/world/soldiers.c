#include "client/ui/world/soldiers.h"

#include "client/ui/play/selection.h"

#define LONG_RANGE 10.0f
#define SHORT_RANGE 5.5f
#define BELT_ROUNDS 45.0f
#define RAPID_RELOAD 0.15f
#define STRIDE 1.5f // units, for both feet
#define WALKING_SPEED 0.4f
#define SETTLE_SECONDS 0.12f
#define SCRATCHED 0.8f     // of its health, above which a friend has no bar in the world
#define FADE_SECONDS 1.5f  // in which the fallen turn grey
#define CROUCH 0.88f       // of its size, for one who is quiet or peeking
#define LONGEST_STEP 0.72f // in radii

void draw_shadow(const Ui *ui, Circle place) {
    ui_stamp(ui, STAMP_GLOW,
             (Circle){vec2_along(place.at, vec2(0.25f, 0.35f), place.radius), 1.75f * place.radius},
             vec2(1, 0), faded(COLOUR_SHADOW, 0.6f));
}

static void draw_feet(const Ui *ui, const Pose *pose) {
    Circle place = pose->place;
    for (int side = -1; side <= 1 && !vec2_is_zero(pose->stride); side += 2) {
        Vec2 foot = vec2_along(pose->stride, vec2_right(pose->facing), -0.36f);
        ui_stamp(ui, STAMP_BOOT,
                 (Circle){vec2_along(place.at, foot, (float)side * place.radius), place.radius},
                 pose->facing, COLOUR_WHITE);
    }
}

// Under fire they crouch and tremble, with their hands on their head.
static void draw_civilian(const Ui *ui, const Pose *pose, bool cowers) {
    Circle place = pose->place;
    draw_feet(ui, pose);
    place.at.x += cowers ? 0.04f * place.radius * sinf(40 * ui_seconds(ui)) : 0;
    ui_stamp(ui, cowers ? STAMP_COWERING : STAMP_CIVILIAN, place, pose->facing, pose->colour);
    if (!cowers) {
        ui_stamp(ui, STAMP_HAIR, place, pose->facing, COLOUR_WHITE);
    }
}

void draw_figure(const Ui *ui, const Unit *unit, const Gear *weapon, const Pose *pose) {
    Circle place = pose->place;
    draw_feet(ui, pose);
    // The shoulders swing against the feet.
    Vec2 chest = vec2_unit(vec2_along(pose->facing, vec2_right(pose->facing),
                                      -0.12f * vec2_dot(pose->stride, pose->facing)));
    ui_stamp(ui, pose->is_enemy ? STAMP_RAIDER : STAMP_TROOPER, place, chest, pose->colour);
    if (unit->armour > 0) {
        ui_stamp(ui, STAMP_PLATES, place, chest, COLOUR_WHITE);
    }
    if (unit->heals > 0) {
        ui_stamp(ui, STAMP_MEDIC_PACK, place, chest, COLOUR_WHITE);
    }
    ui_stamp(ui, arms_of(weapon).stamp, place, pose->facing, COLOUR_WHITE);
    ui_stamp(ui, pose->is_enemy ? STAMP_HOOD : STAMP_HELMET, place, pose->facing,
             pose->helmet.a ? pose->helmet : pose->colour);
    if (pose->leads) {
        ui_stamp(ui, STAMP_CHEVRON, place, pose->facing, COLOUR_WHITE);
    } else if (pose->emblem) {
        ui_stamp(ui, pose->emblem, (Circle){place.at, 0.27f * place.radius}, vec2(1, 0),
                 COLOUR_PANEL);
    }
}

void draw_fallen_figure(const Ui *ui, Circle place, Vec2 facing, SDL_Color colour) {
    ui_stamp(ui, STAMP_FALLEN, place, vec2_scale(facing, -1), faded(colour, 0.72f));
}

Arms arms_of(const Gear *weapon) {
    if (weapon->kind == GEAR_BLADE) {
        return (Arms){STAMP_BLADE, NOISE_BLOW, 2.4f};
    }
    if (weapon->pellets > 1) {
        return (Arms){STAMP_SHOTGUN, NOISE_SHOTGUN, 1.75f};
    }
    if (weapon->magazine >= BELT_ROUNDS ||
        (weapon->magazine == 0 && weapon->reload <= RAPID_RELOAD)) {
        return (Arms){STAMP_MACHINE_GUN, NOISE_MACHINE_GUN, 2.3f};
    }
    if (weapon->range >= LONG_RANGE) {
        return (Arms){STAMP_LONG_GUN, NOISE_LONG_GUN, 2.8f};
    }
    return weapon->range <= SHORT_RANGE ? (Arms){STAMP_SIDEARM, NOISE_SIDEARM, 1.55f}
                                        : (Arms){STAMP_RIFLE, NOISE_SHOT, 2};
}

void gaits_update(Gaits *gaits, const Playback *playback, float seconds) {
    for (int i = 0; i < playback->sprite_count; i++) {
        const Sprite *sprite = &playback->sprites[i];
        Gait *gait = &gaits->all[sprite->entity.slot % MAX_SPRITES];
        EntityId id = view_entity_id(&sprite->entity);
        if (gait->id != id) {
            *gait = (Gait){id,
                           sprite->at,
                           {1, 0},
                           .phase = 0.37f * (float)(id % 8),
                           .fallen_for = FADE_SECONDS};
        }
        float moved = vec2_distance(gait->at, sprite->at);
        bool walks = moved > WALKING_SPEED * seconds;
        gait->heading = walks ? vec2_direction(gait->at, sprite->at) : gait->heading;
        gait->phase += moved / STRIDE;
        gait->phase -= floorf(gait->phase);
        gait->vigour =
            float_clamp(gait->vigour + (walks ? seconds : -seconds) / SETTLE_SECONDS, 0, 1);
        gait->at = sprite->at;
        gait->fallen_for = sprite->entity.hp > 0 ? 0 : gait->fallen_for + seconds;
    }
}

// One who is carried lies across the shoulders of whoever is under them.
static Pose pose_on_carrier(const Ui *ui, const Sprite *burden, Pose pose) {
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *carrier = &ui->playback.sprites[i];
        if (carrier->entity.stance & STANCE_CARRYING &&
            vec2_within(carrier->at, burden->at, 0.4f)) {
            Vec2 ahead = direction_of_turns(carrier->facing);
            pose.facing = vec2_right(ahead);
            pose.place.at = vec2_along(ui_pixel(ui, carrier->at), ahead, -0.6f * pose.place.radius);
        }
    }
    return pose;
}

static void draw_soldier(const Ui *ui, const Sprite *sprite) {
    const ViewEntity *entity = &sprite->entity;
    const Unit *unit = ui_unit_of(ui, entity);
    const Gait *gait = &ui->gaits->all[entity->slot % MAX_SPRITES];
    float step = LONGEST_STEP * gait->vigour * sinf(2 * (float)M_PI * gait->phase);
    Pose pose = {ui_place(ui, sprite->at, FIGURE_SCALE * unit->radius),
                 direction_of_turns(sprite->facing),
                 vec2_scale(gait->heading, step),
                 ui_colour_of(ui, entity),
                 ui_is_enemy(ui, entity),
                 .leads = (entity->marks & MARK_LEADER) && ui_is_friend(ui, entity)};
    if (!pose.is_enemy && ui->session.status.player_count > 1) {
        pose.helmet = ui_player_colour(entity->squad);
        pose.emblem = ui_player_emblem(entity->squad);
    }
    pose.place.radius *=
        entity->stance & (STANCE_QUIET | STANCE_PEEKING | STANCE_CARRIED) ? CROUCH : 1;
    pose = entity->stance & STANCE_CARRIED ? pose_on_carrier(ui, sprite, pose) : pose;
    if (art_draw_entity(ui_art(ui), &ui->camera, entity, sprite->at, pose.facing,
                        gait->vigour > 0.5f)) {
        return;
    }
    if (entity->hp > 0 && view_entity_is_neutral(entity)) {
        draw_civilian(ui, &pose, entity->marks & MARK_PINNED);
    } else if (entity->hp > 0) {
        draw_figure(ui,
                    unit->look == unit->base
                        ? unit
                        : armoury_unit(session_armoury(&ui->session), unit->look),
                    ui_gear(ui, unit->weapon), &pose);
    } else {
        float grey = float_min(entity->bleeding ? 0.4f : 1, gait->fallen_for / FADE_SECONDS);
        draw_fallen_figure(ui, pose.place, pose.facing, blended(pose.colour, COLOUR_DEAD, grey));
    }
}

// A world's sprite does not tell whose it is, so it stands on a ring, which for an enemy is broken.
static void draw_side_ring(const Ui *ui, const ViewEntity *entity, Circle place) {
    int parts = ui_is_enemy(ui, entity) ? 4 : 1;
    for (int i = 0; i < parts; i++) {
        canvas_arc(ui->canvas, place.at, 1.55f * place.radius, 0.24f * place.radius,
                   0.25f * (float)i + 0.04f, parts > 1 ? 0.17f : 1, ui_colour_of(ui, entity));
    }
}

static void draw_target(const Ui *ui, const Sprite *sprite) {
    if (!art_draw_entity(ui_art(ui), &ui->camera, &sprite->entity, sprite->at, vec2(1, 0), false) &&
        sprite->entity.hp > 0) {
        ui_stamp(ui, STAMP_TARGET, ui_place(ui, sprite->at, ui_radius_of(ui, &sprite->entity)),
                 vec2(1, 0), COLOUR_WHITE);
    }
}

static void draw_underfoot(const Ui *ui, const Sprite *sprite) {
    const ViewEntity *entity = &sprite->entity;
    Circle place = ui_place(ui, sprite->at, ui_radius_of(ui, entity));
    if (entity->hp == 0) {
        if (entity->kind == KIND_SOLDIER && !(entity->stance & STANCE_CARRIED)) {
            draw_soldier(ui, sprite);
        }
        return;
    }
    draw_shadow(ui, (Circle){place.at, 1.15f * place.radius});
    if (entity->kind == KIND_SOLDIER && art_unit_look(&ui->art, entity->sort, ROLE_SPRITE)) {
        draw_side_ring(ui, entity, place);
    }
    if (ui_owns(ui, entity) && selection_has(ui->selection, view_entity_id(entity))) {
        canvas_ring(ui->canvas, place.at, 1.85f * place.radius, 0.1f * place.radius,
                    faded(COLOUR_TEXT, ui->selection->count ? 0.9f : 0.3f));
    }
}

// Those who are carried come last.
void draw_entities(const Ui *ui) {
    for (int pass = 0; pass < 3; pass++) {
        for (int i = 0; i < ui->playback.sprite_count; i++) {
            const Sprite *sprite = &ui->playback.sprites[i];
            bool is_target = sprite->entity.kind == KIND_TARGET;
            if (!(is_target || sprite->entity.kind == KIND_SOLDIER) ||
                (pass == 2 && !(sprite->entity.stance & STANCE_CARRIED)) ||
                !camera_shows(&ui->camera, sprite->at, 4)) {
                continue;
            }
            if (pass == 0) {
                draw_underfoot(ui, sprite);
            } else if (is_target) {
                draw_target(ui, sprite);
            } else if (sprite->entity.hp > 0 || pass == 2) {
                draw_soldier(ui, sprite);
            }
        }
    }
}

static void stroke(Canvas *canvas, Circle place, Vec2 from, Vec2 to, SDL_Color colour) {
    canvas_line(canvas, vec2_along(place.at, from, place.radius),
                vec2_along(place.at, to, place.radius), 0.36f * place.radius, colour);
}

// A cross for a friend in the way, two courses of brick for a wall, a chevron for range, and a
// pause for orders.
static void draw_hold_icon(Canvas *canvas, uint8_t reason, Circle place) {
    static const Vec2 STROKES[][4] = {
        [HOLD_RANGE] = {{-0.4f, -0.7f}, {0.4f, 0.05f}, {0.4f, -0.05f}, {-0.4f, 0.7f}},
        [HOLD_WALL] = {{-0.7f, -0.3f}, {0.7f, -0.3f}, {-0.7f, 0.3f}, {0.7f, 0.3f}},
        [HOLD_FRIEND] = {{-0.6f, -0.6f}, {0.6f, 0.6f}, {-0.6f, 0.6f}, {0.6f, -0.6f}},
        [HOLD_ORDERED] = {{-0.35f, -0.65f}, {-0.35f, 0.65f}, {0.35f, -0.65f}, {0.35f, 0.65f}}};
    if (reason >= HOLD_RANGE && reason <= HOLD_ORDERED) {
        SDL_Color colour = reason >= HOLD_FRIEND ? COLOUR_WARNING : COLOUR_FAINT;
        canvas_disc(canvas, place.at, 1.25f * place.radius, faded(COLOUR_PANEL, 0.8f));
        stroke(canvas, place, STROKES[reason][0], STROKES[reason][1], colour);
        stroke(canvas, place, STROKES[reason][2], STROKES[reason][3], colour);
    }
}

void draw_code_badge(const Ui *ui, Vec2 at, int code) {
    CodeName name = code_name((uint32_t)code);
    canvas_disc(ui->canvas, at, 0.56f * ui->fonts.line, COLOUR_PANEL);
    canvas_disc(ui->canvas, at, 0.48f * ui->fonts.line, COLOUR_FIRE);
    font_draw(ui->fonts.body, ui->canvas,
              vec2_along(at, vec2(font_width(ui->fonts.body, name.text), ui->fonts.line), -0.5f),
              COLOUR_PANEL, name.text);
}

void draw_health(const Ui *ui, Circle place, float share, SDL_Color colour) {
    if (share >= 1) {
        return;
    }
    float unit = ui->camera.pixels_per_unit;
    Vec2 low =
        vec2(roundf(place.at.x - place.radius), roundf(place.at.y - place.radius - 0.24f * unit));
    Vec2 size = vec2(roundf(2 * place.radius), float_max(2, roundf(0.06f * unit)));
    canvas_box(ui->canvas, vec2_sub(low, vec2(1, 1)), vec2_add(vec2_add(low, size), vec2(1, 1)),
               COLOUR_SHADOW);
    canvas_box(ui->canvas, low, vec2_add(low, vec2(ceilf(size.x * share), size.y)), colour);
}

// Stars circle the stunned, chevrons press down on the pinned, and a ring turns for a reload.
static void draw_marks(const Ui *ui, uint8_t marks, Circle place) {
    Canvas *canvas = ui->canvas;
    for (int i = 0; marks & MARK_STUNNED && i < 3; i++) {
        Vec2 out = direction_of_turns(1.2f * ui_seconds(ui) + (float)i / 3);
        Circle star = {vec2_along(place.at, out, 1.05f * place.radius), 0.28f * place.radius};
        for (int arm = 0; arm < 2; arm++, out = vec2_right(out)) {
            canvas_line(canvas, vec2_along(star.at, out, -star.radius),
                        vec2_along(star.at, out, star.radius), 0.4f * star.radius, COLOUR_FIRE);
        }
    }

    if (marks & MARK_PINNED) {
        Circle over = {vec2_along(place.at, vec2(1.45f, -1.55f), place.radius),
                       0.36f * place.radius};
        for (int row = 0; row < 2; row++) {
            float y = 0.65f * (float)row;
            stroke(canvas, over, vec2(-0.6f, y - 0.6f), vec2(0, y), COLOUR_WARNING);
            stroke(canvas, over, vec2(0.6f, y - 0.6f), vec2(0, y), COLOUR_WARNING);
        }
    }
    if (marks & MARK_RELOADING) {
        Vec2 at = vec2_along(place.at, vec2(-1.45f, -0.6f), place.radius);
        canvas_disc(canvas, at, 0.42f * place.radius, faded(COLOUR_PANEL, 0.7f));
        canvas_arc(canvas, at, 0.24f * place.radius, 0.12f * place.radius, 1.5f * ui_seconds(ui),
                   0.7f, COLOUR_TEXT);
    }
}

static void draw_soldier_badges(const Ui *ui, const ViewEntity *entity, Circle place) {
    float health = (float)entity->hp / ui_unit_of(ui, entity)->hp;
    if (ui_is_enemy(ui, entity) || health < SCRATCHED) {
        draw_health(ui, (Circle){place.at, 0.8f * place.radius}, health,
                    ui_is_enemy(ui, entity) ? COLOUR_ENEMY : COLOUR_FRIEND);
    }
    draw_marks(ui, entity->marks, place);
    Vec2 corner = vec2_along(place.at, vec2(1.3f, -1.3f), place.radius);
    if (ui_owns(ui, entity)) {
        draw_hold_icon(
            ui->canvas, entity->holding,
            (Circle){vec2_along(place.at, vec2(1.2f, 1.0f), place.radius), 0.32f * place.radius});
    }
    if (ui_is_friend(ui, entity) && view_entity_go_code(entity)) {
        draw_code_badge(ui, corner, view_entity_go_code(entity));
    } else if ((entity->marks & (MARK_UNAWARE | MARK_STUNNED)) == MARK_UNAWARE &&
               !entity->suspicion && !view_entity_is_neutral(entity)) {
        for (int dot = 0; dot < 3; dot++) {
            canvas_disc(ui->canvas,
                        vec2(corner.x + 0.4f * (float)(dot - 1) * place.radius, corner.y),
                        0.13f * place.radius, COLOUR_TEXT);
        }
    }
}

void draw_badges(const Ui *ui) {
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        const ViewEntity *entity = &sprite->entity;
        if (!camera_shows(&ui->camera, sprite->at, 2)) {
            continue;
        }
        Circle place = ui_place(ui, sprite->at, ui_radius_of(ui, entity));
        if (entity->kind == KIND_TARGET && entity->hp > 0) {
            draw_health(ui, place, (float)entity->hp / ui->session.welcome.target_hp, COLOUR_ENEMY);
        }
        place.radius *= FIGURE_SCALE;
        if (entity->kind == KIND_SOLDIER && entity->hp > 0) {
            draw_soldier_badges(ui, entity, place);
        }
    }
}
