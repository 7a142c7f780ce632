#include "server/formats/world/settings_file.h"

#include "common/base/groups.h"
#include "common/base/guess.h"
#include "common/base/text.h"
#include "protocol/types/colour.h"
#include "server/formats/json_fields.h"
#include "server/formats/world/slips.h"
#include "server/formats/world/units_file.h"
#include "server/sim/conditions.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_OBJECTIVES = 256,
    MOST_FILLED = 16
};

// Zero if there is a choice of ways to meet it.
static size_t count_parts(const char *condition) {
    Clauses room;
    Bytes rest = condition_terms(condition, &room);
    size_t terms = 0;
    int clauses = 0;
    for (Term term; condition_next(&rest, "", &term); terms++) {
        clauses += term.ends_clause;
    }
    return clauses == 1 ? terms : 0;
}

static bool read_markers(const json_t *item, Objective *objective, Error *error) {
    const json_t *list = json_object_get(item, "at");
    if (!json_is_array(json_array_get(list, 0))) {
        return json_read_point(item, "at", &objective->at, error);
    }
    bool ok = json_array_size(list) == count_parts(objective->done) ||
              FAIL(error, "\"at\" has %zu points, so \"done\" must have as many parts, joined by &",
                   json_array_size(list));
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        json_t *named = json_pack("{sO}", "at", json_array_get(list, i));
        ok = json_read_point(named, "at", APPEND(objective->parts, objective->part_count), error);
        json_decref(named);
    }
    objective->at = ok ? objective->parts[0] : objective->at;
    return ok;
}

static bool read_objective(const json_t *item, void *context, Error *error) {
    Atlas *atlas = context;
    Objective *objective = APPEND(atlas->objectives, atlas->objective_count);
    return json_check_keys(item, "text done map at", error) && json_require(item, "text", error) &&
           source_read_prose(item, "text", &objective->text, error) &&
           source_read_condition(item, "done", &objective->done, error) &&
           source_read_prose(item, "map", &objective->map, error) &&
           read_markers(item, objective, error);
}

static bool read_team(const json_t *item, void *context, Error *error) {
    Atlas *atlas = context;
    const char *name = "";
    if (!json_check_keys(item, "name spawn allies fill goal closed colour", error) ||
        !json_require(item, "name", error) || !json_read_text(item, "name", &name, error)) {
        return false;
    }
    size_t size = strlen(name);
    if (size > MAX_NAME_BYTES || !text_is_plain(name, size) || strspn(name, "0123456789") == size) {
        return FAIL(error, "\"name\" must be a word of up to %d bytes, and not a number",
                    MAX_NAME_BYTES);
    }
    if (text_equal_folded(name, "hostile")) {
        return FAIL(error, "'hostile' is what scripts call the enemy of all teams");
    }
    if (atlas_find_team(atlas, name) != NO_TEAM) {
        return FAIL(error, "there is already a team '%s'", name);
    }
    Team *team = APPEND(atlas->teams, atlas->team_count);
    team->name = alloc_text(name);
    const char *colour = NULL;
    colour_read(name, &team->colour, &(Error){0}); // a team that is called red is red
    return json_read_text(item, "colour", &colour, error) &&
           (!colour || colour_read(colour, &team->colour, error)) &&
           source_read_prose(item, "spawn", &team->spawn, error) &&
           source_read_prose(item, "goal", &team->goal, error) &&
           json_read_int(item, "fill", 0, MOST_FILLED, &team->fill, error) &&
           json_read_bool(item, "closed", &team->is_closed, error) &&
           (team->spawn || team->fill == 0 ||
            FAIL(error, "a team that has \"fill\" needs a \"spawn\""));
}

static bool read_allies(const Atlas *atlas, const json_t *item, int team, int *groups,
                        int *of_players, Error *error) {
    const json_t *list = NULL;
    bool ok = json_read_list(item, "allies", MAX_TEAMS, &list, error);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const char *name = json_string_value(json_array_get(list, i));
        int ally = atlas_find_team(atlas, name);
        if (ally == NO_TEAM) {
            Guess guess = {.typed = name ? name : ""};
            for (int other = 0; other < atlas->team_count; other++) {
                guess_consider(&guess, atlas->teams[other].name);
            }
            return FAIL(error, "allies[%zu] is not a team's name%s", i, guess_hint(&guess).text);
        }
        groups_join(groups, team, ally);
        if (!atlas->teams[team].is_closed && !atlas->teams[ally].is_closed) {
            groups_join(of_players, team, ally);
        }
    }
    return ok;
}

static void review_allies(Atlas *atlas, int *of_players) {
    for (int a = 0; a < atlas->team_count; a++) {
        for (int b = a + 1; !atlas->teams[a].is_closed && b < atlas->team_count; b++) {
            if (!atlas->teams[b].is_closed && atlas->sides[a] == atlas->sides[b] &&
                groups_find(of_players, a) != groups_find(of_players, b)) {
                slips_add(atlas, "world.json: \"teams\"", NULL,
                          "'%s' and '%s' cannot fight each other: they share an ally, and a "
                          "friend's friend is a friend",
                          atlas->teams[a].name, atlas->teams[b].name);
                groups_join(of_players, a, b);
            }
        }
    }
}

static bool read_teams(Atlas *atlas, const json_t *root, Error *error) {
    const json_t *list = json_object_get(root, "teams");
    int groups[MAX_TEAMS];
    int of_players[MAX_TEAMS]; // without the closed teams
    groups_reset(groups, MAX_TEAMS);
    groups_reset(of_players, MAX_TEAMS);
    bool ok = json_read_each(root, "teams", MAX_TEAMS - 1, read_team, atlas, error);
    bool is_open = atlas->team_count == 0;
    for (int team = 0; ok && team < atlas->team_count; team++) {
        ok = read_allies(atlas, json_array_get(list, (size_t)team), team, groups, of_players,
                         error) ||
             FAIL_AT(error, "teams[%d]", team);
        is_open |= !atlas->teams[team].is_closed;
    }
    for (int team = 0; team < MAX_TEAMS; team++) {
        atlas->sides[team] = (uint8_t)groups_find(groups, team);
    }
    review_allies(atlas, of_players);
    return ok && (is_open || FAIL(error, "every team is closed, so nobody could play"));
}

static bool read_cost(json_t *costs, const char *item, Forfeit *forfeit, Error *error) {
    const char *text = json_string_value(json_object_get(costs, item));
    if (!text) {
        return json_read_int(costs, item, 0, MAX_ITEM_COUNT, &forfeit->amount, error);
    }
    char *end;
    long percent = strtol(text, &end, 10);
    forfeit->is_percent = end != text && strcmp(end, "%") == 0 && percent >= 0 && percent <= 100;
    forfeit->amount = (int)percent;
    return forfeit->is_percent ||
           FAIL(error, "\"%s\" must be a count, or a share from \"0%%\" to \"100%%\"", item);
}

static bool read_wipe_costs(Atlas *atlas, json_t *costs, Error *error) {
    if (costs && (!json_is_object(costs) || json_object_size(costs) > MAX_GOODS_KINDS)) {
        return FAIL(error, "it must be {item: cost}, with at most %d", MAX_GOODS_KINDS);
    }
    const char *item;
    json_t *value;
    json_object_foreach(costs, item, value) {
        Forfeit *forfeit = APPEND(atlas->forfeits, atlas->forfeit_count);
        forfeit->item = alloc_text(item);
        if (!item_name_check(item, error) || !read_cost(costs, item, forfeit, error)) {
            return false;
        }
    }
    return true;
}

static bool read_renames(Atlas *atlas, json_t *renamed, Error *error) {
    if (renamed && !json_is_object(renamed)) {
        return FAIL(error, "it must be an object, from each old name to the new");
    }
    const char *from;
    json_t *value;
    json_object_foreach(renamed, from, value) {
        const char *to = json_is_string(value) ? json_string_value(value) : "";
        bool is_flag = strchr(from, '/');
        if ((!to[0] && !(json_is_null(value) && is_flag)) ||
            (to[0] && is_flag != (strchr(to, '/') != NULL))) {
            return FAIL(error, "'%.60s' must become %s", from,
                        is_flag ? "another MAP/NAME, or null" : "another map's name");
        }
        if (strlen(to) > (is_flag ? MAX_FLAG_BYTES : MAX_LABEL_BYTES) ||
            !text_is_plain(to, strlen(to))) {
            return FAIL(error, "the new name of '%.60s' is too long, or is not one line", from);
        }
        *APPEND(atlas->renames, atlas->rename_count) =
            (Rename){alloc_text(from), .to = alloc_text(to)};
    }
    return true;
}

static bool read_lasting(const json_t *item, void *context, Error *error) {
    Atlas *atlas = context;
    if (json_is_string(item)) {
        flags_set(&atlas->lasting, json_string_value(item));
    }
    return json_is_string(item) || FAIL(error, "expected a map's name");
}

// The start and the added objects matter only while the folder is read, so they are not kept.
bool settings_read(Atlas *atlas, const json_t *root, Error *error) {
    const char *start = NULL;
    const json_t *objects = json_object_get(root, "objects");
    return json_check_keys(root,
                           "start objects objectives renamed rules teams wipe_costs max_players "
                           "lasting title about",
                           error) &&
           json_read_text(root, "title", &start, error) &&
           json_read_int(root, "max_players", 1, MAX_CLIENTS, &atlas->max_players, error) &&
           read_teams(atlas, root, error) &&
           json_read_each(root, "lasting", MAX_WORLD_MAPS, read_lasting, atlas, error) &&
           (read_wipe_costs(atlas, json_object_get(root, "wipe_costs"), error) ||
            FAIL_AT(error, "\"wipe_costs\"")) &&
           (units_read_rules(json_object_get(root, "rules"), &atlas->rules, error) ||
            FAIL_AT(error, "\"rules\"")) &&
           (read_renames(atlas, json_object_get(root, "renamed"), error) ||
            FAIL_AT(error, "\"renamed\"")) &&
           json_read_each(root, "objectives", MAX_OBJECTIVES, read_objective, atlas, error) &&
           json_read_text(root, "start", &start, error) &&
           (!objects || json_is_object(objects) ||
            FAIL(error, "\"objects\" must be an object, with a list for each map"));
}
