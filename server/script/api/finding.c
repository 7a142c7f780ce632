// Looking at who is on the map.
#include "server/script/api/call.h"

#include <string.h>

enum {
    ANY = -1
};

typedef struct Filter {
    int team, enemy_of, squad, unit, area;
    int players; // 0, 1 or ANY
    bool takes_fallen;
    Circle circle; // its radius is negative for none
} Filter;

static bool read_unit(const Call *call, const json_t *given, Filter *filter) {
    const char *name = NULL;
    return json_read_text(given, "unit", &name, call->error) &&
           (!name || armoury_need_unit(&call->world->armoury, name, &filter->unit, call->error));
}

static bool read_area(const Call *call, const json_t *given, Filter *filter) {
    const char *name = NULL;
    double radius = -1;
    bool ok = json_read_text(given, "inside", &name, call->error) &&
              call_read_place(call, given, "near", &filter->circle.at) &&
              json_read_number(given, "within", 0, MAX_COORDINATE, &radius, call->error) &&
              (!json_object_get(given, "near") == (radius < 0) ||
               FAIL(call->error, "\"near\" and \"within\" go together"));
    filter->circle.radius = (float)radius;
    filter->area = name ? 0 : ANY;
    return ok && (!name || call_need_object(call, name, &filter->area));
}

static bool read_filter(const Call *call, Filter *filter) {
    const json_t *given = json_object_get(call->args, "filter");
    *filter = (Filter){ANY, ANY, ANY, ANY, ANY, ANY, .circle.radius = -1};
    bool players = false;
    bool ok = !given ||
              (json_check_keys(given, "team enemy_of squad unit players fallen inside near within",
                               call->error) &&
               call_read_any_team(call, given, "team", &filter->team) &&
               call_read_team(call, given, "enemy_of", &filter->enemy_of) &&
               json_read_int(given, "squad", 0, INT32_MAX, &filter->squad, call->error) &&
               json_read_bool(given, "players", &players, call->error) &&
               json_read_bool(given, "fallen", &filter->takes_fallen, call->error) &&
               read_unit(call, given, filter) && read_area(call, given, filter));
    filter->players = json_object_get(given, "players") ? players : ANY;
    return ok;
}

// An object that was not drawn as a shape is its cell.
static bool is_inside(const Call *call, int area, Vec2 at) {
    const LevelObject *object = &sim_level(call->sim)->objects[area];
    call_spend(call, object->outline.count);
    return object->outline.corners > 0 ? outline_holds(&object->outline, at)
                                       : cell_equal(cell_at(object->at), cell_at(at));
}

static int side_of(const Call *call, int team) {
    const Atlas *atlas = call->world->desc.atlas;
    return atlas->team_count > 0 ? atlas->sides[team] : team;
}

static bool matches(const Call *call, const Filter *filter, const BodyReport *body) {
    call_spend(call, 3);
    return (body->hp > 0 || filter->takes_fallen) &&
           (filter->team == ANY || filter->team == body->team) &&
           (filter->enemy_of == ANY ||
            (body->team != NEUTRAL_TEAM &&
             side_of(call, filter->enemy_of) != side_of(call, body->team))) &&
           (filter->unit == ANY || (uint32_t)filter->unit == body->unit->base) &&
           (filter->players == ANY ||
            filter->players == sim_squad_is_a_players(call->sim, body->squad)) &&
           (filter->circle.radius < 0 ||
            vec2_within(body->at, filter->circle.at, filter->circle.radius)) &&
           (filter->area == ANY || is_inside(call, filter->area, body->at));
}

typedef enum Wanted {
    WANT_SQUADS,
    WANT_SOLDIERS,
    WANT_COUNT,
} Wanted;

static bool search(Call *call, const Filter *filter, Wanted wanted) {
    int squad_count;
    const int *squads = sim_squad_numbers(call->sim, &squad_count);
    json_t *found = json_array();
    int count = 0;
    for (int i = 0; i < squad_count; i++) {
        if (filter->squad != ANY && filter->squad != squads[i]) {
            continue;
        }
        int before = count;
        BodyReport body;
        for (int rank = 0; sim_report_soldier(call->sim, squads[i], rank, &body); rank++) {
            bool is_match = matches(call, filter, &body);
            count += is_match;
            if (is_match && wanted == WANT_SOLDIERS) {
                call_attend_to(call, squads[i]);
                json_array_append_new(found, json_integer(body.id));
            }
        }
        if (count > before && wanted == WANT_SQUADS) {
            json_array_append_new(found, json_integer(squads[i]));
        }
    }
    call_spend(call, squad_count / 4 + (wanted == WANT_SOLDIERS ? 100 * count : 0));
    call->result = wanted == WANT_COUNT ? json_integer(count) : json_incref(found);
    json_decref(found);
    return true;
}

static bool list_squads(Call *call) {
    Filter filter;
    return read_filter(call, &filter) && search(call, &filter, WANT_SQUADS);
}

static bool list_players(Call *call) {
    return search(call, &(Filter){ANY, ANY, ANY, ANY, ANY, true, true, .circle.radius = -1},
                  WANT_SQUADS);
}

static bool list_soldiers(Call *call) {
    Filter filter;
    return read_filter(call, &filter) && search(call, &filter, WANT_SOLDIERS);
}

static bool count_soldiers(Call *call) {
    Filter filter;
    return read_filter(call, &filter) && search(call, &filter, WANT_COUNT);
}

static bool find_soldier(Call *call) {
    int id = 0;
    BodyReport body;
    bool ok = json_read_int(call->args, "id", 0, INT32_MAX, &id, call->error);
    call->result = ok && sim_report_body(call->sim, (EntityId)id, &body) && body.unit
                       ? json_integer(id)
                       : NULL;
    return ok;
}

static json_t *describe_squad(const Call *call, int squad) {
    json_t *soldiers = json_array();
    BodyReport body;
    BodyReport leader = {0};
    int standing = 0;
    call_attend_to(call, squad);
    for (int rank = 0; sim_report_soldier(call->sim, squad, rank, &body); rank++) {
        json_array_append_new(soldiers, json_integer(body.id));
        leader = rank == 0 || (leader.hp == 0 && body.hp > 0) ? body : leader;
        standing += body.hp > 0;
        call_spend(call, 100);
    }
    const Member *member =
        sim_squad_is_a_players(call->sim, squad) ? &call->world->members[squad] : NULL;
    return json_pack("{si sb sb ss* ss* so si so}", "team", leader.team, "player", member != NULL,
                     "guest", member && member->account == GUEST, "name",
                     member ? member->name : NULL, "mood", sim_mood(call->sim, squad), "at",
                     json_from_point(leader.at), "standing", standing, "soldiers", soldiers);
}

static bool find_squad(Call *call) {
    int squad = 0;
    bool ok = json_read_int(call->args, "squad", 0, INT32_MAX, &squad, call->error);
    call->result = ok && sim_has_squad(call->sim, squad) ? describe_squad(call, squad) : NULL;
    return ok;
}

static bool list_teams(Call *call) {
    const Atlas *atlas = call->world->desc.atlas;
    call->result = json_array();
    for (int team = 0; team < atlas->team_count; team++) {
        json_array_append_new(
            call->result, json_pack("{si ss so*}", "number", team, "name", atlas->teams[team].name,
                                    "closed", atlas->teams[team].is_closed ? json_true() : NULL));
    }
    return true;
}

static const ApiRow ROWS[] = {
    {"players", "", "integer[]", "The squads of the players on this map, standing or not.",
     .handle = list_players},
    {"squads", "filter?:Filter", "integer[]", "The squads that have a soldier who matches.",
     .handle = list_squads},
    {"soldiers", "filter?:Filter", "Soldier[]", "The soldiers who match.", .handle = list_soldiers},
    {"count", "filter?:Filter", "integer", "How many soldiers match.", .handle = count_soldiers},
    {"squad", "squad:integer", "Squad?", "One squad, or nil if it is not on this map.",
     .handle = find_squad},
    {"soldier", "id:integer", "Soldier?", "One soldier, or nil.", .handle = find_soldier},
    {"teams", "", "{number:integer,name:string,closed:boolean?}[]",
     "The teams that the world names.", .handle = list_teams},
    {0},
};

const ApiSection API_FINDING = {"Finding soldiers", ROWS};
