#include "server/sim/objects/light.h"

#include "common/base/text.h"
#include "server/sim/evidence.h"
#include "server/sim/objects/objects.h"
#include "server/sim/objects/sightings.h"
#include "server/sim/outbox.h"
#include "server/sim/state.h"

#define CARRIED_SLACK 4.0f // a lamp that is carried is put in the grid only now and then

enum {
    LOOK_TICKS = 4
};

static bool is_in_a_dark_area(const Sim *sim, Vec2 at) {
    for (int i = 0; i < sim->objects.darks.count; i++) {
        if (level_object_darkens(&sim->level.objects[sim->objects.darks.all[i]], at)) {
            return true;
        }
    }
    return false;
}

bool light_is_dark(const Sim *sim, Vec2 at) {
    if (!is_in_a_dark_area(sim, at)) {
        return false;
    }
    Nearby near =
        pointgrid_near(&sim->objects.lamps, at, sim->objects.longest_light + CARRIED_SLACK);
    for (int i; nearby_next(&near, &i);) {
        const ObjectView *lamp = &sim->objects.all[i].view;
        if (lamp->is_lit && vec2_within(lamp->at, at, lamp->light) &&
            raycast_clear(&sim->map, sightings_face(sim, lamp->at, at), at)) {
            return false;
        }
    }
    return true;
}

// A gun's flash shows whoever fires it.
void light_step(Sim *sim) {
    objects_index(sim);
    if (sim->objects.darks.count == 0 && sim->age % TICKS_PER_SECOND != 0) {
        return;
    }
    EACH_SOLDIER (sim, i) {
        Body *body = &sim->bodies[i];
        bool is_due = sim->objects.darks.count == 0 || sim_is_turn(sim, i, LOOK_TICKS) ||
                      sim->age <= sim->grids.last_surprise + 1;
        if (body->kind == KIND_SOLDIER && is_due) {
            bool is_firing = has_gun(sim, i) && sim->age < sim->soldiers[i].weapon.fighting_until;
            bool is_dark = !is_firing && light_is_dark(sim, body->at);
            body->stance =
                (uint8_t)((body->stance & ~STANCE_IN_DARK) | (is_dark ? STANCE_IN_DARK : 0));
        }
    }
}

static void switch_lamp(Sim *sim, int index, bool is_lit) {
    LevelObject lamp = level_object_copy(&sim->level.objects[index]);
    level_object_set(&lamp, "on", is_lit ? "true" : "false", &(Error){0});
    if (sim_change_object(sim, index, lamp, &(Error){0})) {
        const ObjectView *view = &sim->objects.all[index].view;
        outbox_make_room(sim);
        sim_emit(sim, (Event){EVENT_SWITCHED, .on = view->id, .squad = EVERYONE, .amount = is_lit,
                              .at = view->at, .subject = sim->level.objects[index].name,
                              .hidden_from = sightings_hidden_from(sim, index)});
        evidence_leave(sim, (Evidence){EVIDENCE_LAMP, (int)view->id, view->at});
    }
}

// A chest that shines is opened, and not put out.
void sim_switch_lamps(Sim *sim, int object) {
    const char *name = level_object_text(&sim->level.objects[object], "switches");
    for (int i = 0; name && i < sim->level.object_count; i++) {
        const ObjectView *view = &sim->objects.all[i].view;
        if (i != object && view->light > 0 && text_equal_folded(sim->level.objects[i].name, name)) {
            switch_lamp(sim, i, !view->is_lit);
        }
    }
    const ObjectView *own = &sim->objects.all[object].view;
    if (own->light > 0 && !family_row(sim->level.objects[object].family)->use) {
        switch_lamp(sim, object, !own->is_lit);
    }
}
