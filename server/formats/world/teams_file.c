#include "server/formats/world/teams_file.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/groups.h"
#include "common/base/guess.h"
#include "common/base/text.h"
#include "server/formats/world/slips.h"
#include "server/formats/world/source_fields.h"

enum {
    MOST_FILLED = 16
};

static bool read_team(Atlas *atlas, const json_t *item, Error *error) {
    const char *name = "";
    if (!json_check_keys(item, "name spawn allies fill goal closed", error) ||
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
    return source_read_prose(item, "spawn", &team->spawn, error) &&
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

bool teams_read(Atlas *atlas, const json_t *root, Error *error) {
    const json_t *list = NULL;
    int groups[MAX_TEAMS];
    int of_players[MAX_TEAMS]; // without the closed teams
    groups_reset(groups, MAX_TEAMS);
    groups_reset(of_players, MAX_TEAMS);
    bool ok = json_read_list(root, "teams", MAX_TEAMS - 1, &list, error);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        ok = read_team(atlas, json_array_get(list, i), error) || FAIL_AT(error, "teams[%zu]", i);
    }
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

bool teams_read_wipe_costs(Atlas *atlas, json_t *costs, Error *error) {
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

static void review_name(const Atlas *atlas, const Level *maps, const Team *team, bool is_spawn,
                        Findings *findings) {
    Guess guess = {.typed = is_spawn ? team->spawn : team->goal};
    for (int map = 0; guess.typed && map < atlas->map_count; map++) {
        for (int i = 0; i < maps[map].object_count; i++) {
            const LevelObject *object = &maps[map].objects[i];
            if (is_spawn && object->family != FAMILY_SPAWN) {
                continue;
            }
            if (text_equal_folded(object->name, guess.typed)) {
                return;
            }
            guess_consider(&guess, object->name);
        }
    }
    if (guess.typed) {
        findings_add(findings, "world.json: team '%s': no map has the %s '%s'%s", team->name,
                     is_spawn ? "spawn" : "object", guess.typed, guess_hint(&guess).text);
    }
}

void teams_review(const Atlas *atlas, const Level *maps, Findings *findings) {
    for (int team = 0; team < atlas->team_count; team++) {
        review_name(atlas, maps, &atlas->teams[team], true, findings);
        review_name(atlas, maps, &atlas->teams[team], false, findings);
    }
}
