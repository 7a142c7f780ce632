// Entities and views as JSON.
#include "protocol/codec/json_form.h"
#include "protocol/codec/json_lines.h"
#include "protocol/codec/json_panel.h"

#define OBJECT_SIGHT (VIEW_RADIUS + 1.0f)

Listing listing_of_entity(const ViewEntity *entity, uint32_t squad) {
    return (Listing){*entity, view_entity_position(entity),
                     vec2_from_degrees((float)entity->facing * (360.0f / 256)),
                     .is_own = entity->kind == KIND_SOLDIER && entity->squad == squad};
}

// Only those that hold.
static void out_marks(Buffer *out, const ViewEntity *entity) {
    static const char *const NAMES[] = {"stunned",  "pinned",   "reloading", "unaware",
                                        "quiet",    "carrying", "carried",   "peeking",
                                        "watching", "in_dark",  "calling",   "dead"};
    for (int bits = entity->marks % MARK_GO_CODE + entity->stance * MARK_GO_CODE; bits;
         bits &= bits - 1) {
        out_bool(out, NAMES[__builtin_ctz((unsigned)bits)], true);
    }
    if (entity->suspicion) {
        out_real(out, "suspicion", (float)entity->suspicion / 100);
    }
    if (entity->bleeding) {
        out_int(out, "bleeding", entity->bleeding);
    }
    out_text_if(out, "awaits", GO_CODE_NAMES[view_entity_go_code(entity)]);
}

static float to_thousandths(float value) {
    return (float)round_to_int(value * 1000) / 1000;
}

static void out_soldier(Buffer *out, const Listing *listing, const Armoury *armoury) {
    const ViewEntity *entity = &listing->entity;
    const Unit *unit = armoury_unit(armoury, entity->sort);
    const Gear *weapon = armoury_gear(armoury, unit->weapon);
    out_int(out, "team", entity->team);
    out_text(out, "weapon", weapon->name);
    out_text(out, "unit", unit->name);
    out_point(out, "facing",
              vec2(to_thousandths(listing->facing.x), to_thousandths(listing->facing.y)));
    out_marks(out, entity);
    if (entity->team == NEUTRAL_TEAM) {
        out_bool(out, "neutral", true);
    }
    if (listing->is_own) {
        out_text(out, "state", soldier_state_name(entity->state));
        out_text(out, "holding", hold_reason_name(entity->holding));
        out_bool(out, "loaded", entity->rounds > 0);
    }
    if (listing->is_own && weapon->magazine > 0) {
        out_int(out, "rounds", entity->rounds);
    }
    out_text_if(out, "map", listing->map);
}

static void out_listing(Buffer *out, const Listing *listing, const Armoury *armoury) {
    const ViewEntity *entity = &listing->entity;
    bool is_soldier = entity->kind == KIND_SOLDIER;
    out_open(out, NULL, '{');
    out_int(out, "id", view_entity_id(entity));
    if (is_soldier) {
        out_int(out, "squad", entity->squad);
    }
    out_real(out, "x", listing->at.x);
    out_real(out, "y", listing->at.y);
    if (is_soldier || entity->kind == KIND_TARGET) {
        out_int(out, "hp", entity->hp);
    } else {
        out_text(out, "item", armoury_gear(armoury, entity->sort)->name);
        out_real(out, "radius", armoury_gear(armoury, entity->sort)->radius);
    }
    if (is_soldier) {
        out_soldier(out, listing, armoury);
    }
    out_close(out, '}');
}

void out_listings(Buffer *out, const Listing *listings, int count, const Armoury *armoury) {
    static const struct {
        const char *key;
        EntityKind kind;
    } LISTS[] = {{"soldiers", KIND_SOLDIER},
                 {"targets", KIND_TARGET},
                 {"grenades", KIND_GRENADE},
                 {"clouds", KIND_CLOUD}};
    for (int list = 0; list < COUNT_OF(LISTS); list++) {
        out_open(out, LISTS[list].key, '[');
        for (int i = 0; i < count; i++) {
            if (listings[i].entity.kind == LISTS[list].kind) {
                out_listing(out, &listings[i], armoury);
            }
        }
        out_close(out, ']');
    }
}

static void out_extent(Buffer *out, const LevelObject *object) {
    const Outline *outline = &object->outline;
    if (outline->count > 0 && outline->corners == 0) {
        out_open(out, "points", '[');
        for (int i = 0; i < outline->count; i++) {
            out_point(out, NULL, outline->points[i]);
        }
        out_close(out, ']');
    } else if (outline->count > 0) {
        Box box;
        outline_bounds(outline, &box.low, &box.high);
        out_point(out, "size", vec2_sub(box.high, box.low));
    } else if (object->radius > 0) {
        out_point(out, "size", vec2(2 * object->radius, 2 * object->radius));
    }
}

static void out_traits(Buffer *out, const ObjectView *view) {
    if (view->team >= 0) {
        out_int(out, "team", view->team);
    }
    if (view->full_hp > 0) {
        out_int(out, "hp", view->hp);
        out_int(out, "max_hp", view->full_hp);
    }
    if (view->radius > 0) {
        out_real(out, "radius", view->radius);
    }
    if (view->marks & OBJECT_IS_USABLE) {
        out_bool(out, "usable", true);
    }
    if (view->carrier) {
        out_int(out, "carrier", view->carrier);
    }
    if (view->light > 0) {
        out_real(out, "light", view->light);
        out_bool(out, "on", view->is_lit);
    }
    if (view->facing || view->sight > 0) {
        Vec2 facing = vec2_from_degrees((float)view->facing * (360.0f / 256));
        out_point(out, "facing", vec2(to_thousandths(facing.x), to_thousandths(facing.y)));
    }
    if (view->sight > 0) {
        out_real(out, "sight", view->sight);
        out_real(out, "field_of_view", view->field_of_view);
    }
}

void out_object(Buffer *out, const Level *level, int number, const ObjectView *view,
                uint8_t state) {
    const LevelObject *object = &level->objects[number];
    out_open(out, NULL, '{');
    out_text(out, "type", object->type);
    out_text(out, "name", object->name);
    out_real(out, "x", view->at.x);
    out_real(out, "y", view->at.y);
    out_text(out, "key", level_object_key(level, object).text);
    out_int(out, "id", view->id);
    out_traits(out, view);
    if (state == OBJECT_USED || state == OBJECT_LOCKED) {
        out_bool(out, state == OBJECT_USED ? "used" : "locked", true);
    }
    if (object->family == FAMILY_DOOR) {
        out_bool(out, "open", !door_state_is_shut(state));
        out_text_if(out, "needs", level_object_text(object, "needs"));
    } else if (object->family == FAMILY_BREAKABLE) {
        out_text(out, "by", BROKEN_BY_NAMES[level_object_broken_by(object)]);
    }
    if (object->family == FAMILY_DOOR || object->family == FAMILY_BREAKABLE) {
        Box box = box_of_tiles(level_door_tiles(level, object), level->tile_size);
        out_point(out, "size", vec2_sub(box.high, box.low));
    } else {
        out_extent(out, object);
    }
    out_close(out, '}');
}

static void out_objects(Buffer *out, const Outlook *outlook, const Listing *listings) {
    Vec2 eyes[MAX_SQUAD_SOLDIERS];
    int eye_count = 0;
    for (int i = 0; i < outlook->view->count && eye_count < MAX_SQUAD_SOLDIERS; i++) {
        if (listings[i].is_own) {
            eyes[eye_count++] = listings[i].at;
        }
    }
    out_open(out, "objects", '[');
    for (int i = 0; i < outlook->object_count; i++) {
        ObjectView known = outlook->objects[i];
        known.at = view_place_of(outlook->view, &known);
        bool is_seen = false;
        for (int eye = 0; known.id && eye < eye_count && !is_seen; eye++) {
            is_seen = vec2_within(eyes[eye], known.at, (float)OBJECT_SIGHT);
        }
        if (is_seen) {
            out_object(out, outlook->level, i, &known, outlook->states[i]);
        }
    }
    out_close(out, ']');
}

void out_ground(Buffer *out, const TileChange *tiles, int count) {
    if (count == 0) {
        return;
    }
    out_open(out, "ground", '[');
    for (const TileChange *tile = tiles; tile < tiles + count; tile++) {
        out_open(out, NULL, '[');
        out_int(out, NULL, tile->column);
        out_int(out, NULL, tile->row);
        out_text(out, NULL, (const char[]){tile_letter(tile->kind), '\0'});
        out_close(out, ']');
    }
    out_close(out, ']');
}

static void out_prompt(Buffer *out, const Level *level, const Prompt *prompt) {
    if (!prompt->key[0]) {
        out_text(out, "prompt", NULL);
        return;
    }
    out_value(out, "prompt",
              json_pack("{ss s[ii] ss}", "key", prompt->key, "cell", prompt->cell.x, prompt->cell.y,
                        "object", level_object_key(level, &level->objects[prompt->object]).text));
}

static void out_aim(Buffer *out, const Aim *aim) {
    if (!aim->text || !aim->text[0]) {
        out_text(out, "objective", NULL);
        return;
    }
    out_open(out, "objective", '{');
    out_text(out, "text", aim->text);
    out_int(out, "done", aim->done);
    out_int(out, "of", aim->count);
    if (vec2_is_zero(aim->marker)) {
        out_text(out, "at", NULL);
    } else {
        out_point(out, "at", aim->marker);
    }
    if (aim->radius > 0) {
        out_real(out, "radius", aim->radius);
    }
    if (aim->goal > 0) {
        out_int(out, "progress", aim->progress);
        out_int(out, "goal", aim->goal);
    }
    out_close(out, '}');
}

static void out_scores(Buffer *out, const Scores *scores) {
    out_open(out, "scores", '[');
    for (int i = 0; i < scores->count; i++) {
        out_open(out, NULL, '{');
        out_text(out, "label", scores->rows[i].label);
        out_text(out, "value", scores->rows[i].value);
        out_if_number(out, "number", scores->rows[i].value);
        out_close(out, '}');
    }
    out_close(out, ']');
}

static void out_contacts(Buffer *out, const Contacts *contacts) {
    static const char *const NAMES[CONTACT_KIND_COUNT] = {"shot", "steps", "voice"};
    for (int is_sight = 0; is_sight < 2; is_sight++) {
        out_open(out, is_sight ? "last_seen" : "heard", '[');
        for (const Contact *contact = contacts->all; contact < contacts->all + contacts->count;
             contact++) {
            if ((contact->kind == CONTACT_LAST_SEEN) == is_sight) {
                out_open(out, NULL, '{');
                out_real(out, "x", contact->at.x);
                out_real(out, "y", contact->at.y);
                out_text_if(out, "what", NAMES[contact->kind]);
                out_close(out, '}');
            }
        }
        out_close(out, ']');
    }
    out_text_if(out, "alarm", alarm_stage_name(contacts->alarm));
}

static void out_plans(Buffer *out, const SquadPlan *plans) {
    out_open(out, "plans", '[');
    for (const SquadPlan *plan = plans; plan < plans + MAX_PLANS_SHOWN; plan++) {
        if (plan->count > 0) {
            out_open(out, NULL, '{');
            out_int(out, "squad", plan->squad);
            out_open(out, "orders", '[');
            for (int i = 0; i < plan->count; i++) {
                out_order(out, &plan->orders[i]);
            }
            out_close(out, ']');
            out_close(out, '}');
        }
    }
    out_close(out, ']');
}

void out_view(Buffer *out, const Outlook *outlook) {
    const View *view = outlook->view;
    Listing listings[MAX_VIEW_ENTITIES];
    for (int i = 0; i < view->count; i++) {
        listings[i] = listing_of_entity(&view->entities[i], outlook->squad);
    }
    out_text(out, "type", "view");
    out_int(out, "squad", outlook->squad);
    out_int(out, "tick", view->tick);
    out_text(out, "map", outlook->level->name);
    out_listings(out, listings, view->count, outlook->armoury);
    out_objects(out, outlook, listings);
    out_ground(out, outlook->ground, outlook->ground_count);
    if (outlook->inventory->count > 0) {
        out_value(out, "inventory", json_from_inventory(outlook->inventory));
    } else {
        out_open(out, "inventory", '{');
        out_close(out, '}');
    }
    out_prompt(out, outlook->level, &outlook->prompt);
    out_aim(out, &outlook->aim);
    out_scores(out, outlook->scores);
    out_contacts(out, outlook->contacts);
    if (outlook->plans) {
        out_plans(out, outlook->plans);
    }
    out_gauges(out, outlook->gauges, view->tick);
    out_panel(out, outlook->panel);
}
