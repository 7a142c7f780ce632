#include "server/runner/lockstep.h"

#include "protocol/codec/armoury_form.h"
#include "protocol/codec/json_form.h"
#include "server/runner/trace.h"

bool lockstep_open(Lockstep *lockstep, const Scenario *scenario, const Lockstep *other,
                   Error *error) {
    *lockstep = (Lockstep){scenario, .winner = NO_WINNER,
                           .viewers = ALLOC(Viewer, scenario->atlas.map_count),
                           .told = ALLOC(int, scenario->atlas.map_count)};
    if (other) {
        sandbox_open_beside(&lockstep->sandbox, &other->sandbox);
    }
    return other || scenario_start(scenario, &lockstep->sandbox, error);
}

void lockstep_close(Lockstep *lockstep) {
    for (int map = 0; lockstep->viewers && map < lockstep->scenario->atlas.map_count; map++) {
        viewer_free(&lockstep->viewers[map]);
    }
    sandbox_close(&lockstep->sandbox);
    buffer_free(&lockstep->states);
    FREE_ALL(lockstep->viewers, lockstep->told, lockstep->view.entities, lockstep->waiting);
}

bool lockstep_restart(Lockstep *lockstep, uint32_t seed, Error *error) {
    lockstep->next_order = lockstep->waiting_count = 0;
    lockstep->winner = NO_WINNER;
    lockstep->are_viewers_fresh = false;
    return scenario_restart(lockstep->scenario, seed, &lockstep->sandbox, error);
}

void lockstep_order(Lockstep *lockstep, int squad, const Order *order) {
    if (lockstep->waiting_count == lockstep->waiting_room) {
        lockstep->waiting_room = 2 * lockstep->waiting_room + MAX_SQUAD_SOLDIERS;
        RESIZE(lockstep->waiting, lockstep->waiting_count, lockstep->waiting_room);
    }
    lockstep->waiting[lockstep->waiting_count++] =
        (Input){INPUT_ORDER, (uint32_t)squad, .order = *order};
}

bool lockstep_has_ended(const Lockstep *lockstep) {
    const World *world = lockstep->sandbox.world;
    int map = lockstep->scenario->squad_count > 0 ? world_map_of(world, 0)
                                                  : lockstep->scenario->atlas.start;
    return map != NO_MAP && world_has_ended(world, map);
}

bool lockstep_is_out_of_time(const Lockstep *lockstep) {
    return world_tick(lockstep->sandbox.world) >= (Tick)lockstep->scenario->ticks;
}

static int find_winner(const Lockstep *lockstep) {
    const World *world = lockstep->sandbox.world;
    const Atlas *atlas = &lockstep->scenario->atlas;
    int team = NO_TEAM;
    const Event *event;
    for (EventCursor cursor = {0}; (event = world_next_event(world, &cursor));) {
        team = event->type == EVENT_ENDED ? (int)event->amount - 1 : team;
    }
    for (int squad = 0; team != NO_TEAM && squad < lockstep->scenario->squad_count; squad++) {
        if (world_side_of(world, squad) == (atlas->team_count > 0 ? atlas->sides[team] : team)) {
            return squad;
        }
    }
    return NO_WINNER;
}

bool lockstep_tick(Lockstep *lockstep) {
    Sandbox *sandbox = &lockstep->sandbox;
    bool had_ended = lockstep_has_ended(lockstep);
    sandbox_serve(sandbox);
    for (int i = 0; i < lockstep->waiting_count; i++) {
        sandbox_apply(sandbox, &lockstep->waiting[i]);
    }
    for (const Input *order; (order = scenario_next_order(lockstep->scenario, sandbox->world,
                                                          &lockstep->next_order));) {
        if (order->squad >= 32 || !(lockstep->taken_over >> order->squad & 1)) {
            sandbox_apply(sandbox, order);
        }
    }
    world_step(sandbox->world);
    lockstep->waiting_count = 0;
    lockstep->are_viewers_fresh = false;
    bool ends = !had_ended && lockstep_has_ended(lockstep);
    lockstep->winner = ends ? find_winner(lockstep) : lockstep->winner;
    return ends;
}

static void refresh_viewers(Lockstep *lockstep) {
    for (int map = 0; map < lockstep->scenario->atlas.map_count; map++) {
        const Sim *sim = world_sim(lockstep->sandbox.world, map);
        Viewer *viewer = &lockstep->viewers[map];
        if (sim && !viewer->sim) {
            *viewer = viewer_make(sim);
        }
        if (sim) {
            viewer->sim = sim; // another run of the same map needs no other room
            viewer_refresh(viewer);
        }
    }
    if (!lockstep->view.entities) {
        lockstep->view.entities = ALLOC(ViewEntity, MAX_VIEW_ENTITIES);
    }
    lockstep->are_viewers_fresh = true;
}

static Outlook look_at_objects(Lockstep *lockstep, int map, int side) {
    const Sim *sim = lockstep->sandbox.sims[map];
    int count = lockstep->sandbox.bakings[map]->shown_count;
    uint8_t *states = buffer_reserve(&lockstep->states, (size_t)count + 1);
    for (int i = 0; i < count; i++) {
        states[i] = (uint8_t)sim_object_state_as_known(sim, i, side);
    }
    return (Outlook){.level = sim_level(sim), .object_count = count, .states = states};
}

void lockstep_write_view(Lockstep *lockstep, int squad, Buffer *out) {
    if (!lockstep->are_viewers_fresh) {
        refresh_viewers(lockstep);
    }
    const World *world = lockstep->sandbox.world;
    const Atlas *atlas = &lockstep->scenario->atlas;
    int map = world_map_of(world, squad);
    const Sim *sim = world_sim(world, map);
    Sight sight = sight_of_squad(sim, (uint32_t)squad);
    viewer_look(&lockstep->viewers[map], &sight, &lockstep->view);
    Outlook outlook = look_at_objects(lockstep, map, sight.side);
    Scores scores;
    phrase_render_scores(atlas, TRACE_LANGUAGE, world_scores(world, map), &scores);
    outlook.aim = world_aim(world, squad);
    Prose aim = phrase_render(atlas, TRACE_LANGUAGE, outlook.aim.text);
    outlook.aim.text = aim.text;
    outlook.view = &lockstep->view;
    outlook.squad = (uint32_t)squad;
    outlook.armoury = world_armoury(world);
    outlook.inventory = world_inventory(world, squad);
    outlook.prompt = sim_prompt(sim, squad);
    outlook.scores = &scores;
    out_open(out, NULL, '{');
    out_view(out, &outlook);
    out_close(out, '}');
}

static json_t *json_from_teams(const World *world, int squad) {
    const Atlas *atlas = world_desc(world)->atlas;
    json_t *teams = json_array();
    for (int team = 0; team < atlas->team_count; team++) {
        json_array_append_new(
            teams, json_pack("{ss sb}", "name", phrase_team_name(atlas, TRACE_LANGUAGE, team).text,
                             "friend", atlas->sides[team] == world_side_of(world, squad)));
    }
    return json_pack("{si so}", "team", world_team_of(world, squad), "teams", teams);
}

void lockstep_write_map(const Lockstep *lockstep, int squad, bool with_teams, Buffer *out) {
    const World *world = lockstep->sandbox.world;
    const Ground *ground = lockstep->sandbox.bakings[world_map_of(world, squad)]->ground;
    Level level = ground->level;
    level.tiles = ground->map.tiles;
    json_t *line = json_pack("{ss}", "type", "map");
    json_object_update_new(line, json_from_ground(&level));
    json_object_update_new(line, json_from_armoury(world_armoury(world)));
    if (with_teams) {
        json_object_update_new(line, json_from_teams(world, squad));
    }
    out_value(out, NULL, line);
}

void lockstep_write_new_maps(Lockstep *lockstep, Buffer *out) {
    out_open(out, NULL, '[');
    for (int squad = 0; squad < lockstep->scenario->squad_count; squad++) {
        int map = world_map_of(lockstep->sandbox.world, squad);
        if (map != NO_MAP && lockstep->told[map] != lockstep->sandbox.bake_counts[map]) {
            lockstep->told[map] = lockstep->sandbox.bake_counts[map];
            lockstep_write_map(lockstep, squad, false, out);
        }
    }
    out_close(out, ']');
}
