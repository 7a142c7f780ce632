#include "server/sim/objects/sightings.h"

#include "server/sim/fog.h"
#include "server/sim/outbox.h"
#include "server/sim/state.h"

static ObjectView truth_for(const LiveObject *live, int side) {
    return live->traits.is_hidden && side != live->traits.side ? (ObjectView){0} : live->view;
}

// One that is carried is wherever its carrier is seen to be.
static bool is_same_view(const ObjectView *a, const ObjectView *b) {
    return a->id == b->id && a->carrier == b->carrier &&
           (a->carrier || vec2_within(a->at, b->at, 0)) && a->radius == b->radius &&
           a->facing == b->facing && a->team == b->team && a->hp == b->hp &&
           a->full_hp == b->full_hp && a->sight == b->sight &&
           a->field_of_view == b->field_of_view && a->marks == b->marks && a->light == b->light &&
           a->is_lit == b->is_lit;
}

Box sightings_outline(const Sim *sim, Vec2 at) {
    Vec2 half = tilemap_at(&sim->map, at) == TILE_WALL ? vec2(0.5f, 0.5f) : vec2(0, 0);
    at = vec2_is_zero(half) ? at : cell_centre(cell_at(at));
    return (Box){vec2_sub(at, half), vec2_add(at, half)};
}

Vec2 sightings_face(const Sim *sim, Vec2 at, Vec2 towards) {
    Vec2 face = box_nearest(sightings_outline(sim, at), towards);
    return vec2_within(face, at, 0) ? face : vec2_along(face, vec2_direction(face, towards), 0.02f);
}

static Sides sides_seeing(const Sim *sim, const LiveObject *live, Sides among) {
    Sides own = live->traits.side == NOBODY ? 0 : 1u << live->traits.side;
    int carrier = body_of_id(sim, live->view.carrier);
    Sides seeing = !live->view.id || live->traits.is_hidden ? 0
                   : carrier != NOBODY
                       ? sim->bodies[carrier].seen_by
                       : fog_sides_seeing(sim, sightings_outline(sim, live->view.at), among & ~own);
    return (own | seeing) & among;
}

Sides sightings_hidden_from(const Sim *sim, int object) {
    return ~sides_seeing(sim, &sim->objects.all[object], ~0u);
}

static void believe(Sim *sim, int object, int side, ObjectView view) {
    LiveObject *live = &sim->objects.all[object];
    ObjectView truth = truth_for(live, side);
    if (!is_same_view(&live->known[side], &view)) {
        outbox_update(sim, (MapUpdate){UPDATE_OBJECT, object, 1u << side});
    }
    live->known[side] = view;
    live->unaware = (live->unaware & ~(1u << side)) | (Sides)!is_same_view(&view, &truth) << side;
}

void sightings_look(Sim *sim, int object) {
    const LiveObject *live = &sim->objects.all[object];
    Sides looking =
        (live->view.carrier ? ~0u : live->unaware) & ((1u << sim->objects.side_count) - 1);
    Sides seeing = looking ? sides_seeing(sim, live, looking) : 0;
    for (int side = 0; looking >> side; side++) {
        ObjectView known = live->known[side];
        if (seeing >> side & 1) {
            believe(sim, object, side, truth_for(live, side));
        } else if (known.carrier) { // it has been carried out of sight
            known.carrier = 0;
            believe(sim, object, side, known);
            sim->objects.are_moved = true;
        } else if (known.id &&
                   fog_sides_seeing(sim, sightings_outline(sim, known.at), looking & 1u << side)) {
            believe(sim, object, side, (ObjectView){0});
        }
    }
}

void sightings_note(Sim *sim, int object, const ObjectView *before) {
    LiveObject *live = &sim->objects.all[object];
    bool is_first = !live->known;
    live->known = is_first ? ALLOC(ObjectView, sim->objects.side_count) : live->known;
    for (int side = 0; side < sim->objects.side_count; side++) {
        live->known[side] = is_first ? *before : live->known[side];
        believe(sim, object, side, live->known[side]);
    }
    outbox_update(sim, (MapUpdate){UPDATE_OBJECT, object, 1u << ALL_SEEING});
    sightings_look(sim, object);
}

void sightings_tell(Sim *sim, int object, Sides sides) {
    const LiveObject *live = &sim->objects.all[object];
    for (int side = 0; live->known && side < sim->objects.side_count; side++) {
        if (sides >> side & 1) {
            believe(sim, object, side, truth_for(live, side));
        }
    }
}

bool sightings_is_believed_in(const Sim *sim, int object) {
    const LiveObject *live = &sim->objects.all[object];
    bool is = false;
    for (int side = 0; live->known && side < sim->objects.side_count; side++) {
        is |= live->known[side].id != 0;
    }
    return is;
}

ObjectView sim_object_view(const Sim *sim, int object, int side) {
    const LevelObject *thing = &sim->level.objects[object];
    const LiveObject *live = &sim->objects.all[object];
    FamilyId family = thing->is_gone ? family_find(thing->type) : thing->family;
    if (family_row(family)->is_secret || (family == FAMILY_ROUTE && live->is_made)) {
        return (ObjectView){0};
    }
    return side == ALL_SEEING || !live->known ? live->view
           : side < sim->objects.side_count   ? live->known[side]
                                              : (ObjectView){0};
}

bool sim_object_is_news(const Sim *sim, int object, int side) {
    const LiveObject *live = &sim->objects.all[object];
    return live->known && (sim_object_view(sim, object, side).id ||
                           (live->drawn && !level_object_is_secret(live->drawn)));
}
