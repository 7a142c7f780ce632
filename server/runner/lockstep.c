#include "server/runner/lockstep.h"

#include "common/base/text.h"
#include "protocol/codec/armoury_form.h"
#include "protocol/codec/json_form.h"
#include "server/loader/loader.h"
#include "server/runner/trace.h"

bool lockstep_open(Lockstep *lockstep, Scenario *scenario, const Log *log, Error *error) {
    *lockstep = (Lockstep){scenario,
                           *log,
                           .viewers = ALLOC(Viewer, scenario->atlas.map_count),
                           .told = ALLOC(int, scenario->atlas.map_count),
                           .ground_told = ALLOC(GroundTold, scenario->squad_count),
                           .view.entities = ALLOC(ViewEntity, MAX_VIEW_ENTITIES)};
    return scenario_start(scenario, &lockstep->sandbox, error);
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
    FREE_ALL(lockstep->ground_told, lockstep->viewers, lockstep->told, lockstep->view.entities);
}

static Outlook look_at_objects(Lockstep *lockstep, int map, int side) {
    const Sim *sim = lockstep->sandbox.sims[map];
    int count = sim_level(sim)->object_count;
    uint8_t *states = buffer_reserve(&lockstep->states, (size_t)count + 1);
    ObjectView *views =
        (ObjectView *)buffer_reserve(&lockstep->objects, (size_t)count * sizeof *views + 1);
    for (int i = 0; i < count; i++) {
        bool is_known = i < lockstep->sandbox.shown_counts[map] || sim_object_is_news(sim, i, side);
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

static void write_view(Lockstep *lockstep, int squad, Buffer *out) {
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

// Each is told once, since it is far larger than a view.
static void write_new_maps(Lockstep *lockstep, Buffer *out) {
    const World *world = lockstep->sandbox.world;
    out_open(out, "maps", '[');
    for (int squad = 0; squad < lockstep->scenario->squad_count; squad++) {
        int map = world_map_of(world, squad);
        if (lockstep->told[map] != lockstep->sandbox.bakings[map]) {
            lockstep->told[map] = lockstep->sandbox.bakings[map];
            json_t *line = json_pack("{ss}", "type", "map");
            const Ground *ground = lockstep->sandbox.grounds[map];
            Level level = ground->level;
            level.tiles = ground->map.tiles;
            json_object_update_new(line, json_from_ground(&level));
            json_object_update_new(line, json_from_armoury(world_armoury(world)));
            out_value(out, NULL, line);
        }
    }
    out_close(out, ']');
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
}

static bool has_ended(const Lockstep *lockstep) {
    const World *world = lockstep->sandbox.world;
    return world_has_ended(world, lockstep->scenario->squad_count > 0
                                      ? world_map_of(world, 0)
                                      : lockstep->scenario->atlas.start);
}

static bool is_out_of_time(const Lockstep *lockstep) {
    return world_tick(lockstep->sandbox.world) >= (Tick)lockstep->scenario->ticks;
}

// It stops early when a script ends the game. A later step goes on, since there may be another
// round.
static void step(Lockstep *lockstep, int ticks, Buffer *out) {
    const World *world = lockstep->sandbox.world;
    out_open(out, NULL, '{');
    out_open(out, "events", '[');
    for (bool ends = false; ticks > 0 && !ends && !is_out_of_time(lockstep); ticks--) {
        bool had_ended = has_ended(lockstep);
        scenario_step(lockstep->scenario, &lockstep->sandbox, &lockstep->next_order);
        lockstep->orders_waiting = 0;
        findings_log(world_complaints(world), &lockstep->log);
        trace_events(out, world);
        ends = !had_ended && has_ended(lockstep);
    }
    out_close(out, ']');
    out_int(out, "tick", world_tick(world));
    out_bool(out, "done", is_out_of_time(lockstep) || has_ended(lockstep));
    write_new_maps(lockstep, out);
    out_open(out, "views", '[');
    refresh_viewers(lockstep);
    for (int squad = 0; squad < lockstep->scenario->squad_count; squad++) {
        write_view(lockstep, squad, out);
    }
    out_close(out, ']');
    out_close(out, '}');
}

static bool take_step(Lockstep *lockstep, const json_t *line, Buffer *out, Error *error) {
    int ticks = 0;
    bool ok =
        json_check_keys(line, "step", error) &&
        json_read_int(line, "step", 0, MAX_SCENARIO_SECONDS * TICKS_PER_SECOND, &ticks, error);
    if (ok) {
        step(lockstep, ticks, out);
    }
    return ok;
}

static bool take_reset(Lockstep *lockstep, const json_t *line, Buffer *out, Error *error) {
    double seed = 0;
    if (!json_check_keys(line, "reset", error) ||
        !json_read_number(line, "reset", -9e18, 9e18, &seed, error)) {
        return false;
    }
    if (seed != floor(seed)) {
        return FAIL(error, "\"reset\" must be a whole number");
    }
    lockstep->scenario->seed = scenario_fold_seed((int64_t)seed);
    lockstep->next_order = lockstep->orders_waiting = 0;
    bool ok = scenario_restart(lockstep->scenario, &lockstep->sandbox, error);
    if (ok) {
        step(lockstep, 0, out);
    }
    return ok;
}

static bool take_order(Lockstep *lockstep, const json_t *line, Error *error) {
    Message message;
    int squad = 0;
    if (!json_read_order(line, "squad", &message, error) ||
        !json_read_int(line, "squad", 0, MAX_SQUADS - 1, &squad, error)) {
        return false;
    }
    if (squad >= lockstep->scenario->squad_count) {
        return FAIL(error, "there is no squad %d; they count from 0", squad);
    }
    if (lockstep->orders_waiting == MAX_TICK_INPUTS) {
        return FAIL(error, "one tick has over the limit of %d orders", MAX_TICK_INPUTS);
    }
    if (message.type != MESSAGE_SAY && !is_out_of_time(lockstep)) {
        if (lockstep->orders_waiting++ == 0) {
            sandbox_serve(&lockstep->sandbox); // first, as for a scenario's own orders
        }
        Input input = input_of_message(&message, squad);
        world_apply(lockstep->sandbox.world, &input);
    }
    return true;
}

bool lockstep_take(Lockstep *lockstep, Bytes line, Buffer *out, Error *error) {
    if (text_trim(text_skip_bom(line)).size == 0) {
        return true;
    }
    json_t *root = json_parse(line, error);
    bool ok =
        root && (json_object_get(root, "step")    ? take_step(lockstep, root, out, error)
                 : json_object_get(root, "reset") ? take_reset(lockstep, root, out, error)
                 : json_object_get(root, "order")
                     ? take_order(lockstep, root, error)
                     : FAIL(error, "expected an object with \"order\", \"step\" or \"reset\""));
    json_decref(root);
    return ok;
}
