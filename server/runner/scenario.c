#include "server/runner/scenario.h"

#include "common/base/text.h"
#include "common/os/file.h"
#include "protocol/codec/json_form.h"
#include "protocol/codec/level_pack.h"
#include "server/formats/json_fields.h"
#include "server/formats/map/arena.h"
#include "server/formats/map/map_file.h"
#include "server/formats/map/text_grid.h"
#include "server/formats/world/units_file.h"
#include "server/loader/loader.h"

#include <string.h>

static bool read_inline_map(const json_t *rows, Level *level, Error *error) {
    Buffer text = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(rows); i++) {
        const char *row = json_string_value(json_array_get(rows, i));
        ok = (row && !strpbrk(row, "\r\n")) ||
             FAIL(error, "row %zu is not a string of one line", i + 1);
        buffer_append(&text, row, ok ? strlen(row) : 0);
        buffer_append(&text, "\n", 1);
    }
    TEXT_COPY(level->name, "m");
    ok = ok && text_grid_read(buffer_bytes(&text), level, error);
    buffer_free(&text);
    return ok;
}

static bool read_map(const json_t *map, const char *scenario_path, Level *level, Error *error) {
    const char *name = json_string_value(map);
    if (json_is_array(map)) {
        return read_inline_map(map, level, error);
    }
    if (!name) {
        return FAIL(error, "expected a list of rows, a path or \"arena\"");
    }
    Path path;
    return arena_is_meant(name) ? map_load(name, level, error)
                                : path_beside(&path, scenario_path, name, error) &&
                                      map_load(path.text, level, error);
}

// A `weapon` is the name of the two units that every world has.
static bool read_soldier(const json_t *item, const Scenario *scenario, SoldierDesc *soldier,
                         Error *error) {
    const Armoury *draft = &scenario->atlas.draft;
    const char *const names[] = {draft->units[USUAL_GUNNER].name, draft->units[USUAL_FENCER].name};
    const char *name = NULL;
    int unit = USUAL_GUNNER;
    bool ok = json_check_keys(item, "at weapon unit scatter", error) &&
              json_read_place(item, &scenario->level, &soldier->at, error) &&
              json_read_choice(item, "weapon", names, COUNT_OF(names), &unit, error) &&
              json_read_text(item, "unit", &name, error) &&
              (!name || !json_object_get(item, "weapon") ||
               FAIL(error, "give either \"weapon\" or \"unit\"")) &&
              (!name || armoury_need_unit(draft, name, &unit, error));
    TEXT_COPY(soldier->unit, ok ? draft->units[unit].name : "");
    return ok;
}

static bool read_inventory(json_t *goods, Scenario *scenario, Error *error) {
    if (goods && (!json_is_object(goods) || json_object_size(goods) > MAX_INVENTORY_KINDS)) {
        return FAIL(error, "it must be {item: count}, with at most %d", MAX_INVENTORY_KINDS);
    }
    const char *item;
    json_t *value;
    json_object_foreach(goods, item, value) {
        int count = 0;
        if (!item_name_check(item, error) ||
            !json_read_int(goods, item, 0, MAX_ITEM_COUNT, &count, error)) {
            return false;
        }
        *APPEND(scenario->goods, scenario->goods_count) =
            (Input){INPUT_ITEM, (uint32_t)scenario->squad_count - 1,
                    .item = {alloc_text(item), (uint32_t)count}};
    }
    return true;
}

static bool read_action(const json_t *item, void *context, Error *error) {
    Scenario *scenario = context;
    Message message;
    if (!json_read_order(item, "", &message, error)) {
        return false;
    }
    if (message.type != MESSAGE_ORDER || message.order.soldier_count > 0) {
        return FAIL(
            error,
            "an action is neither chat nor a press, and is for whichever soldiers choose it");
    }
    *APPEND(scenario->actions, scenario->action_count) =
        (Input){INPUT_ORDER, (uint32_t)scenario->squad_count - 1, .order = message.order};
    return true;
}

static bool read_squad(const json_t *item, void *context, Error *error) {
    Scenario *scenario = context;
    int number = scenario->squad_count;
    Variety *variety = APPEND(scenario->varieties, number);
    SquadDesc *squad = APPEND(scenario->squads, scenario->squad_count);
    const json_t *soldiers = NULL;
    if (!json_check_keys(item, "team at soldiers inventory scatter units actions", error) ||
        !(read_inventory(json_object_get(item, "inventory"), scenario, error) ||
          FAIL_AT(error, "inventory")) ||
        !json_read_int(item, "team", 0, MAX_TEAMS - 1, &squad->team, error) ||
        !json_read_list(item, "soldiers", MAX_SQUAD_SOLDIERS, &soldiers, error)) {
        return false;
    }
    if (!soldiers == !json_object_get(item, "at") || (soldiers && json_array_size(soldiers) == 0)) {
        return FAIL(error, "a squad has either \"at\" or from 1 to %d \"soldiers\"",
                    MAX_SQUAD_SOLDIERS);
    }
    squad->soldier_count = (int)json_array_size(soldiers);
    for (int i = 0; i < squad->soldier_count; i++) {
        if (!read_soldier(json_array_get(soldiers, (size_t)i), scenario, &squad->soldiers[i],
                          error)) {
            return FAIL_AT(error, "soldiers[%d]", i);
        }
    }
    return (soldiers || json_read_place(item, &scenario->level, &squad->at, error)) &&
           variety_read(item, &scenario->atlas.draft, variety, error) &&
           json_read_each(item, "actions", MAX_SQUAD_ACTIONS, read_action, scenario, error);
}

static bool read_order(const json_t *item, void *context, Error *error) {
    Scenario *scenario = context;
    Message message;
    double at_seconds = 0;
    int squad = 0;
    if (!json_read_order(item, "at_s squad", &message, error) ||
        !json_read_number(item, "at_s", 0, MAX_SCENARIO_SECONDS, &at_seconds, error) ||
        !json_read_int(item, "squad", 0, MAX_SQUADS - 1, &squad, error)) {
        return false;
    }
    if (squad >= scenario->squad_count) {
        return FAIL(error, "there is no squad %d; they count from 0", squad);
    }
    if (message.type != MESSAGE_SAY) { // chat has nobody to reach
        int count = scenario->order_count;
        *APPEND(scenario->order_ticks, count) = (int)(at_seconds * TICKS_PER_SECOND + 1e-6) + 1;
        *APPEND(scenario->orders, scenario->order_count) = input_of_message(&message, squad);
    }
    return true;
}

static int compare_keys(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static bool sort_orders(Scenario *scenario, Error *error) {
    int count = scenario->order_count;
    int64_t *keys = ALLOC(int64_t, count); // the tick, and below it the place in the file
    Input *sorted = ALLOC(Input, count);
    for (int i = 0; i < count; i++) {
        keys[i] = (int64_t)scenario->order_ticks[i] << 32 | i;
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        sorted[i] = scenario->orders[keys[i] & INT32_MAX];
        scenario->order_ticks[i] = (int)(keys[i] >> 32);
        ok = ok && (i < MAX_TICK_INPUTS || keys[i] >> 32 != keys[i - MAX_TICK_INPUTS] >> 32);
    }
    free(keys);
    free(scenario->orders);
    scenario->orders = sorted;
    return ok || FAIL(error, "one tick has over the limit of %d orders", MAX_TICK_INPUTS);
}

static bool read_expectation(const json_t *item, void *context, Error *error) {
    Scenario *scenario = context;
    return expect_read(item, scenario->ticks,
                       APPEND(scenario->expectations, scenario->expectation_count), error);
}

// Other maps, loot tables and dialogues are looked for beside its map, or else beside itself.
static bool load_around_map(const json_t *root, const char *path, AtlasDesc desc,
                            Scenario *scenario, Error *error) {
    const json_t *map = json_object_get(root, "map");
    Path file;
    Path folder;
    if (!read_map(map, path, &scenario->level, error)) {
        return FAIL_AT(error, "map");
    }
    map_log_warnings(&scenario->level, path, &desc.log);
    if (!map_add_objects(&scenario->level, root, "objects", path, &desc.log, error)) {
        return false;
    }
    desc.folder = folder.text;
    desc.only = &scenario->level;
    desc.follows_portals = true;
    return path_beside(&file, path, json_is_string(map) ? json_string_value(map) : "", error) &&
           path_beside(&folder, file.text, ".", error) &&
           atlas_load(&desc, &scenario->atlas, &scenario->findings, error);
}

// The scenario's own objects are added to the start map.
static bool load_world(const json_t *root, const char *path, AtlasDesc desc, Scenario *scenario,
                       Error *error) {
    const char *name = "";
    Path folder;
    Atlas *atlas = &scenario->atlas;
    desc.folder = folder.text;
    desc.start_objects = root;
    return json_read_text(root, "world", &name, error) && path_beside(&folder, path, name, error) &&
           (atlas_load(&desc, atlas, &scenario->findings, error) || FAIL_AT(error, "world")) &&
           level_unpack(buffer_bytes(&atlas->maps[atlas->start].contents), &scenario->level, error);
}

static bool read_world(const json_t *root, const char *path, const Log *log, Scenario *scenario,
                       Error *error) {
    AtlasDesc desc = {.log = *log, .units = json_object_get(root, "units")};
    bool has_world = json_object_get(root, "world");
    if (has_world && json_object_get(root, "map")) {
        return FAIL(error, "give either \"map\" or \"world\"");
    }
    bool ok = has_world ? load_world(root, path, desc, scenario, error)
                        : json_require(root, "map", error) &&
                              load_around_map(root, path, desc, scenario, error);
    if (scenario->atlas.draft.unit_count == 0) {
        draft_begin(&scenario->atlas.draft);
    }
    return ok;
}

static bool read_root(const json_t *root, const char *path, const Log *log, Scenario *scenario,
                      Error *error) {
    double seconds = 0;
    double seed = 1;
    if (!json_check_keys(
            root,
            "map world seconds squads seed rules units objects orders expect script_errors about",
            error) ||
        !json_require(root, "seconds", error) || !json_require(root, "squads", error) ||
        !json_read_number(root, "seconds", 0, MAX_SCENARIO_SECONDS, &seconds, error) ||
        !json_read_int(root, "script_errors", 0, INT32_MAX, &scenario->script_errors, error) ||
        !json_read_number(root, "seed", -9e18, 9e18, &seed, error)) {
        return false;
    }
    scenario->ticks = (int)(seconds * TICKS_PER_SECOND + 0.5);
    scenario->seed = scenario_fold_seed((int64_t)seed);
    return read_world(root, path, log, scenario, error) &&
           (units_read_rules(json_object_get(root, "rules"), &scenario->rules, error) ||
            FAIL_AT(error, "rules")) &&
           json_read_each(root, "squads", MAX_SQUADS, read_squad, scenario, error) &&
           json_read_each(root, "orders", MAX_SCENARIO_ORDERS, read_order, scenario, error) &&
           json_read_each(root, "expect", MAX_EXPECTATIONS, read_expectation, scenario, error) &&
           sort_orders(scenario, error);
}

bool scenario_read(Bytes text, const char *path, const Log *log, Scenario *scenario, Error *error) {
    *scenario = (Scenario){.rules = rules_default()};
    json_t *root = json_parse(text, error);
    bool ok = root && read_root(root, path, log, scenario, error);
    json_decref(root);
    return ok || FAIL_AT(error, "%s", path);
}

bool scenario_load(const char *path, const Log *log, Scenario *scenario, Error *error) {
    *scenario = (Scenario){0};
    Buffer text = {0};
    bool ok = file_read(path, MAX_FILE_BYTES, &text, error) &&
              scenario_read(buffer_bytes(&text), path, log, scenario, error);
    buffer_free(&text);
    return ok;
}

bool scenario_of_world(const char *path, int players, int seconds, const Log *log,
                       Scenario *scenario, Error *error) {
    *scenario = (Scenario){
        .rules = rules_default(), .seed = 1, .squad_count = players, .has_players = true};
    if (seconds < 1 || seconds > MAX_SCENARIO_SECONDS) {
        return FAIL(error, "a run lasts from 1 to %d seconds, not %d", MAX_SCENARIO_SECONDS,
                    seconds);
    }
    scenario->ticks = seconds * TICKS_PER_SECOND;
    if (!atlas_load_path(path, log, &scenario->atlas, &scenario->findings, error)) {
        return false;
    }
    int most = scenario->atlas.max_players ? scenario->atlas.max_players : MAX_CLIENTS;
    return (players >= 1 && players <= most) ||
           FAIL(error, "%s: it takes from 1 to %d players, not %d", path, most, players);
}

void scenario_free(Scenario *scenario) {
    level_free(&scenario->level);
    atlas_free(&scenario->atlas);
    findings_free(&scenario->findings);
    for (int i = 0; i < scenario->goods_count; i++) {
        free((char *)scenario->goods[i].item.name);
    }
    for (int i = 0; i < scenario->expectation_count; i++) {
        json_decref(scenario->expectations[i].given);
    }
    FREE_ALL(scenario->goods, scenario->squads, scenario->orders, scenario->order_ticks,
             scenario->expectations, scenario->varieties, scenario->actions);
    *scenario = (Scenario){0};
}

static WorldDesc describe(const Scenario *scenario, uint32_t seed) {
    WorldDesc desc = {.atlas = &scenario->atlas,
                      .rules = scenario->rules,
                      .seed = seed,
                      .loot_seed = seed,
                      .max_squads = scenario->squad_count};
    for (int i = 0; !scenario->has_players && i < scenario->squad_count; i++) {
        int count = scenario->squads[i].soldier_count;
        desc.max_soldiers += count ? count : scenario->atlas.draft.squad_count;
    }
    return desc;
}

// The first open team of each side in turn. NULL in a world that has none.
static const char *team_for(const Atlas *atlas, int player) {
    const char *names[MAX_TEAMS];
    int count = 0;
    unsigned sides = 0;
    for (int team = 0; team < atlas->team_count; team++) {
        if (!atlas->teams[team].is_closed && !(sides >> atlas->sides[team] & 1)) {
            sides |= 1u << atlas->sides[team];
            names[count++] = atlas->teams[team].name;
        }
    }
    return count > 0 ? names[player % count] : NULL;
}

static void bring_in(const Scenario *scenario, Sandbox *sandbox, int squad) {
    uint32_t number = (uint32_t)squad;
    if (scenario->has_players) {
        char name[MAX_NAME_BYTES + 1];
        snprintf(name, sizeof name, "player%d", squad + 1);
        JoinInput join = {number + 1, .team = team_for(&scenario->atlas, squad), .name = name};
        sandbox_apply(sandbox, &(Input){INPUT_JOIN, number, .join = join});
        return;
    }
    SavedSquad placed = {.desc = scenario->squads[squad]};
    variety_apply(&scenario->varieties[squad], &scenario->atlas.draft,
                  tilemap_extent(sim_map(sandbox->sims[scenario->atlas.start])),
                  world_desc(sandbox->world)->seed, squad, &placed.desc);
    sandbox_apply(sandbox,
                  &(Input){INPUT_PLACE, number, .place = {(uint32_t)placed.desc.team, &placed}});
}

static bool set_the_scene(const Scenario *scenario, Sandbox *sandbox, Error *error) {
    if (!sandbox_load(sandbox, scenario->atlas.start, error)) {
        return false;
    }
    for (int i = 0; i < scenario->squad_count; i++) {
        bring_in(scenario, sandbox, i);
    }
    for (int i = 0; i < scenario->goods_count; i++) {
        sandbox_apply(sandbox, &scenario->goods[i]);
    }
    sandbox_apply(sandbox, &(Input){.kind = INPUT_LOOK});
    return true;
}

bool scenario_start(const Scenario *scenario, Sandbox *sandbox, Error *error) {
    WorldDesc desc = describe(scenario, scenario->seed);
    sandbox_open(sandbox, &desc);
    return set_the_scene(scenario, sandbox, error);
}

bool scenario_restart(const Scenario *scenario, uint32_t seed, Sandbox *sandbox, Error *error) {
    WorldDesc desc = describe(scenario, seed);
    sandbox_reopen(sandbox, &desc);
    return set_the_scene(scenario, sandbox, error);
}

const Input *scenario_next_order(const Scenario *scenario, const World *world, int *next_order) {
    bool is_due = *next_order < scenario->order_count &&
                  (Tick)scenario->order_ticks[*next_order] == world_tick(world) + 1;
    return is_due ? &scenario->orders[(*next_order)++] : NULL;
}

void scenario_step(const Scenario *scenario, Sandbox *sandbox, int *next_order) {
    sandbox_serve(sandbox);
    for (const Input *order; (order = scenario_next_order(scenario, sandbox->world, next_order));) {
        sandbox_apply(sandbox, order);
    }
    world_step(sandbox->world);
}

const Sim *scenario_scene(const World *world) {
    const WorldDesc *desc = world_desc(world);
    return world_sim(world, desc->max_squads > 0 ? world_map_of(world, 0) : desc->atlas->start);
}
