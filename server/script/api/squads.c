// Making squads, and doing things to them.
#include "server/script/api/call.h"

#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "server/world/members.h"
#include "server/world/uses.h"

// As a `hostile` object's property would have them.
static bool write_units(const Call *call, const json_t *desc, Prose *text) {
    const json_t *list = json_object_get(desc, "units");
    if (json_is_string(list)) {
        TEXT_COPY(text->text, json_string_value(list));
        return text->text[0] || FAIL(call->error, "\"units\" is empty");
    }
    bool ok = json_require(desc, "units", call->error) &&
              json_read_list(desc, "units", MAX_SQUAD_SOLDIERS, &list, call->error);
    for (size_t i = 0, length = 0; ok && i < json_array_size(list); i++) {
        int unit = 0;
        ok = call_read_unit(call, json_array_get(list, i), &unit);
        length += (size_t)snprintf(text->text + length, sizeof text->text - length, "%s,",
                                   armoury_unit(&call->world->armoury, (uint32_t)unit)->name);
    }
    return ok;
}

static bool read_muster(const Call *call, const json_t *desc, Muster *muster) {
    Prose units = {""};
    const char *facing = "";
    if (!write_units(call, desc, &units) || !json_read_text(desc, "facing", &facing, call->error)) {
        return false;
    }
    Property properties[] = {{"units", units.text}, {"facing", (char *)facing}};
    LevelObject object = {.properties = properties, .property_count = COUNT_OF(properties)};
    return muster_read(&object, &call->world->armoury, muster, call->error) &&
           call_read_goods(call, desc, "carries", 1, &muster->carries);
}

static bool spawn(Call *call) {
    const json_t *desc = json_object_get(call->args, "desc");
    int team = sim_hostile_team(call->sim);
    Vec2 at = {0};
    Vec2 goal = {0};
    bool returns = false;
    Muster muster;
    if (!json_check_keys(desc, "at units team goal facing carries returns", call->error) ||
        !json_require(desc, "at", call->error) || !call_read_place(call, desc, "at", &at) ||
        !call_read_place(call, desc, "goal", &goal) ||
        !call_read_any_team(call, desc, "team", &team) ||
        !json_read_bool(desc, "returns", &returns, call->error) ||
        !read_muster(call, desc, &muster)) {
        return false;
    }
    int squad = sim_levy(call->sim, team, at, &muster, returns);
    if (squad == NO_SQUAD) {
        return FAIL(call->error, "the map has its limit of %d squads from scripts", MAX_LEVIES);
    }
    if (json_object_get(desc, "goal")) {
        sim_send(call->sim, squad, goal);
    }
    call->result = json_integer(squad);
    return true;
}

static bool read_squad(const Call *call, int *squad) {
    return call_read_squad(call, call->args, "squad", squad);
}

static bool order(Call *call) {
    int squad = 0;
    Message message;
    if (!read_squad(call, &squad) ||
        !json_read_order(json_object_get(call->args, "order"), "", &message, call->error)) {
        return false;
    }
    if (message.type != MESSAGE_ORDER) {
        return FAIL(call->error,
                    "a squad cannot say or press anything; to speak, use sortie.announce");
    }
    sim_command(call->sim, squad, &message.order);
    uses_answer_requests(call->world, call->script->map);
    return true;
}

static bool heal(Call *call) {
    int squad = 0;
    int hp = UINT16_MAX;
    bool ok = read_squad(call, &squad) &&
              json_read_int(call->args, "hp", 0, UINT16_MAX, &hp, call->error);
    if (ok) {
        sim_heal(call->sim, squad, hp);
    }
    return ok;
}

static bool hurt(Call *call) {
    int id = 0;
    int hp = UINT16_MAX;
    bool ok = json_read_int(call->args, "id", 0, INT32_MAX, &id, call->error) &&
              json_read_int(call->args, "hp", 0, UINT16_MAX, &hp, call->error);
    if (ok) {
        sim_wound(call->sim, (EntityId)id, hp);
    }
    return ok;
}

static bool revive(Call *call) {
    int squad = 0;
    Vec2 at = {0};
    bool ok = read_squad(call, &squad) && call_read_place(call, call->args, "at", &at);
    if (ok) {
        sim_bring_back(call->sim, squad, json_object_get(call->args, "at") ? &at : NULL);
    }
    return ok;
}

static bool place(Call *call) {
    int squad = 0;
    Vec2 at = {0};
    bool ok = read_squad(call, &squad) && call_read_place(call, call->args, "at", &at);
    if (ok) {
        sim_move_squad(call->sim, squad, at);
    }
    return ok;
}

static bool dismiss(Call *call) {
    int squad = 0;
    bool ok = call_read_owned(call, false, &squad);
    if (ok) {
        sim_dismiss(call->sim, squad);
    }
    return ok;
}

static bool travel(Call *call) {
    int squad = 0;
    const char *name = "";
    const char *arrival = NULL;
    if (!call_read_owned(call, true, &squad) ||
        !json_read_text(call->args, "map", &name, call->error) ||
        !json_read_text(call->args, "arrival", &arrival, call->error)) {
        return false;
    }
    int map = atlas_find_map(call->world->desc.atlas, name);
    if (map == NO_MAP) {
        return FAIL(call->error, "there is no map '%.60s'", name);
    }
    sim_halt_squad(call->sim, squad);
    members_send(call->world, squad, map, arrival);
    call->world->members[squad].is_sent_by_a_script = true;
    return true;
}

static const ApiRow ROWS[] = {
    {"spawn", "desc:Spawn", "integer",
     "Adds a squad that the server plays. With no goal and no order, a hostile one guards its "
     "place.",
     spawn, 10000},
    {"order", "squad:integer order:table", NULL,
     "Gives any squad an order, written as in a scenario. One of the server's then does nothing "
     "else of its own accord but fight what comes in range.",
     order, 2000},
    {"heal", "squad:integer hp?:integer", NULL,
     "Heals each soldier who is standing, by that much or fully.", .handle = heal},
    {"hurt", "id:integer hp?:integer", NULL,
     "Wounds a soldier, a target or an object by that much, or kills it.", hurt, 500},
    {"revive", "squad:integer at?:Place", NULL,
     "Brings the whole squad back at full health, there or where it came onto the map.", revive,
     5000},
    {"place", "squad:integer at:Place", NULL,
     "Moves a squad at once, and makes that where it returns to.", place, 5000},
    {"remove", "squad:integer", NULL, "Takes one of the server's squads off the map.", dismiss,
     500},
    {"travel", "squad:integer map:string arrival?:string", NULL,
     "Sends a player's squad to another map, as a portal would.", travel, 1000},
    {0},
};

const ApiSection API_SQUADS = {"Squads", ROWS};
