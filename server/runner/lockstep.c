#include "server/runner/lockstep.h"

#include "protocol/codec/armoury_form.h"
#include "protocol/codec/json_form.h"
#include "server/runner/trace.h"

bool lockstep_open(Lockstep *lockstep, const Scenario *scenario, const Lockstep *other,
                   Error *error) {
    *lockstep = (Lockstep){scenario, .winner = NO_WINNER,
                           .viewers = ALLOC(Viewer, scenario->atlas.map_count),
                           .told = ALLOC(int, scenario->atlas.map_count),
                           .ground_told = ALLOC(GroundTold, scenario->squad_count)};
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
    for (int squad = 0; lockstep->ground_told && squad < lockstep->scenario->squad_count; squad++) {
        buffer_free(&lockstep->ground_told[squad].tiles);
    }
    buffer_free(&lockstep->states);
    buffer_free(&lockstep->objects);
    buffer_free(&lockstep->ground);
    FREE_ALL(lockstep->viewers, lockstep->told, lockstep->view.entities, lockstep->given,
             lockstep->ground_told);
}

bool lockstep_restart(Lockstep *lockstep, uint32_t seed, Error *error) {
    lockstep->next_order = lockstep->next_given = lockstep->given_count = 0;
    lockstep->winner = NO_WINNER;
    lockstep->are_viewers_fresh = false;
    return scenario_restart(lockstep->scenario, seed, &lockstep->sandbox, error);
}

void lockstep_give(Lockstep *lockstep, Input input) {
    *APPEND(lockstep->given, lockstep->given_count) =
        (GivenOrder){world_tick(lockstep->sandbox.world), input};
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
    while (lockstep->next_given < lockstep->given_count &&
           lockstep->given[lockstep->next_given].after == world_tick(sandbox->world)) {
        sandbox_apply(sandbox, &lockstep->given[lockstep->next_given++].input);
    }
    for (const Input *order; (order = scenario_next_order(lockstep->scenario, sandbox->world,
                                                          &lockstep->next_order));) {
        if (order->squad >= 32 || !(lockstep->taken_over >> order->squad & 1)) {
            sandbox_apply(sandbox, order);
        }
    }
    world_step(sandbox->world);
    lockstep->are_viewers_fresh = false;
    bool ends = !had_ended && lockstep_has_ended(lockstep);
    lockstep->winner = ends ? find_winner(lockstep) : lockstep->winner;
    return ends;
}

bool lockstep_become(Lockstep *lockstep, const Lockstep *other, Error *error) {
    const World *world = other->sandbox.world;
    bool is_copied = sandbox_become(&lockstep->sandbox, &other->sandbox);
    if (is_copied) {
        lockstep->next_order = other->next_order;
        lockstep->winner = other->winner;
    } else if (!lockstep_restart(lockstep, world_desc(world)->seed, error)) {
        return false;
    }
    lockstep->taken_over = other->taken_over;
    lockstep->next_given = is_copied ? other->next_given : 0;
    lockstep->given_count = other->given_count;
    lockstep->given = other->given;
    UNSHARE(lockstep->given, other->given_count, 2 * other->given_count);
    while (world_tick(lockstep->sandbox.world) < world_tick(world)) {
        lockstep_tick(lockstep);
    }
    return true;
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
    int count = sim_level(sim)->object_count;
    uint8_t *states = buffer_reserve(&lockstep->states, (size_t)count + 1);
    ObjectView *views =
        (ObjectView *)buffer_reserve(&lockstep->objects, (size_t)count * sizeof *views + 1);
    for (int i = 0; i < count; i++) {
        bool is_known =
            i < lockstep->sandbox.bakings[map]->shown_count || sim_object_is_news(sim, i, side);
        views[i] = is_known ? sim_object_view(sim, i, side) : (ObjectView){0};
        states[i] = (uint8_t)(is_known ? sim_object_state_as_known(sim, i, side) : OBJECT_READY);
    }
    return (Outlook){
        .level = sim_level(sim), .object_count = count, .states = states, .objects = views};
}

static void look_at_ground(Lockstep *lockstep, int squad, const Sim *sim, int side,
                           Outlook *outlook) {
    GroundTold *told = &lockstep->ground_told[squad];
    int count = sim_changed_tile_count(sim);
    told->tiles.size =
        told->loading == lockstep->sandbox.loadings[world_map_of(lockstep->sandbox.world, squad)]
            ? told->tiles.size
            : 0;
    told->loading = lockstep->sandbox.loadings[world_map_of(lockstep->sandbox.world, squad)];
    TileChange *news =
        (TileChange *)buffer_reserve(&lockstep->ground, (size_t)count * sizeof *news + 1);
    outlook->ground = news;
    for (int i = 0; i < count; i++) {
        KnownTile tile = sim_changed_tile(sim, i, side);
        if ((size_t)i == told->tiles.size) {
            buffer_append(&told->tiles, &(uint8_t){(uint8_t)tile.drawn}, 1);
        }
        if (told->tiles.bytes[i] != tile.now) {
            told->tiles.bytes[i] = (uint8_t)tile.now;
            news[outlook->ground_count++] =
                (TileChange){(uint32_t)tile.x, (uint32_t)tile.y, tile.now};
        }
    }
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
    look_at_ground(lockstep, squad, sim, sight.side, &outlook);
    Scores scores;
    phrase_render_scores(atlas, TRACE_LANGUAGE, world_scores(world, map), &scores);
    outlook.aim = world_aim(world, squad);
    Prose aim = phrase_render(atlas, TRACE_LANGUAGE, outlook.aim.text);
    outlook.aim.text = aim.text;
    outlook.view = &lockstep->view;
    outlook.squad = (uint32_t)squad;
    outlook.armoury = sim_armoury(sim);
    outlook.inventory = world_inventory(world, squad);
    outlook.prompt = sim_prompt(sim, squad);
    outlook.scores = &scores;
    Contacts contacts;
    sight_list_contacts(sim, &sight, &contacts);
    outlook.contacts = &contacts;
    Panel panel = world_panel(world, squad, TRACE_LANGUAGE);
    Panel gauges = world_gauges(world, map, squad, TRACE_LANGUAGE);
    outlook.panel = &panel;
    outlook.gauges = &gauges;
    out_open(out, NULL, '{');
    out_view(out, &outlook);
    out_close(out, '}');
    panel_free(&panel);
    panel_free(&gauges);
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
