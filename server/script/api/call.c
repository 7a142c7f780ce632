#include "server/script/api/call.h"

#include <stdio.h>
#include <string.h>

#include "common/base/guess.h"
#include "common/base/text.h"
#include "server/world/board.h"

void call_attend_to(const Call *call, int squad) {
    Script *script = call->script;
    if (squad < call->world->desc.max_squads && script->attended[squad] != script->visits) {
        script->attended[squad] = script->visits;
        budget_grant(&script->budget, STEPS_A_PLAYER);
    }
}

void call_review_item(const Call *call, const char *item) {
    const Armoury *armoury = &call->world->armoury;
    for (const Gear *gear = armoury->gear; gear < armoury->gear + armoury->gear_count; gear++) {
        if (strcmp(gear->name, item) != 0 && text_equal_folded(gear->name, item)) {
            world_warn_once(call->world, "%s.lua: the item '%s' cannot be used; did you mean '%s'?",
                            call->script->file->name, item, gear->name);
        }
    }
}

bool call_read_squad(const Call *call, const json_t *object, const char *key, int *squad) {
    if (!json_object_get(object, key)) {
        return true;
    }
    bool ok = json_read_int(object, key, 0, INT32_MAX, squad, call->error) &&
              (sim_has_squad(call->sim, *squad) ||
               FAIL(call->error, "there is no squad %d on this map", *squad));
    if (ok) {
        call_attend_to(call, *squad);
    }
    return ok;
}

bool call_check_player(const Call *call, const json_t *number, int *squad) {
    double value = json_is_number(number) ? json_number_value(number) : -1;
    *squad = value >= 0 && value < call->world->member_top ? (int)value : NO_SQUAD;
    const Member *member =
        *squad == NO_SQUAD || *squad != value ? NULL : &call->world->members[*squad];
    if (!member || !member->present || member->only_watches) {
        return FAIL(call->error, "expected the number of a player's squad");
    }
    call_attend_to(call, *squad);
    return true;
}

bool call_read_player(const Call *call, const json_t *object, const char *key, int *squad) {
    const json_t *number = json_object_get(object, key);
    return !number || call_check_player(call, number, squad) || FAIL_AT(call->error, "\"%s\"", key);
}

bool call_read_team(const Call *call, const json_t *object, const char *key, int *team) {
    const Atlas *atlas = call->world->desc.atlas;
    Guess guess = {.typed = json_string_value(json_object_get(object, key))};
    if (!guess.typed) {
        return json_read_int(object, key, 0, MAX_TEAMS - 1, team, call->error);
    }
    for (int i = 0; i < atlas->team_count; i++) {
        guess_consider(&guess, atlas->teams[i].name);
    }
    *team = atlas_find_team(atlas, guess.typed);
    *team = *team == NO_TEAM && strcmp(guess.typed, "hostile") == 0 ? sim_hostile_team(call->sim)
                                                                    : *team;
    return *team != NO_TEAM ||
           FAIL(call->error, "there is no team '%.60s'%s", guess.typed, guess_hint(&guess).text);
}

bool call_read_any_team(const Call *call, const json_t *object, const char *key, int *team) {
    const char *name = json_string_value(json_object_get(object, key));
    bool is_neutral = name && strcmp(name, "neutral") == 0 &&
                      atlas_find_team(call->world->desc.atlas, name) == NO_TEAM;
    *team = is_neutral ? NEUTRAL_TEAM : *team;
    return is_neutral || call_read_team(call, object, key, team);
}

bool call_read_owned(const Call *call, bool by_a_player, int *squad) {
    return call_read_squad(call, call->args, "squad", squad) &&
           (sim_squad_is_a_players(call->sim, *squad) == by_a_player ||
            FAIL(call->error, "squad %d is %s player's", *squad, by_a_player ? "no" : "a"));
}

bool call_read_unit(const Call *call, const json_t *name, int *unit) {
    return json_is_string(name) ? armoury_need_unit(&call->world->armoury, json_string_value(name),
                                                    unit, call->error)
                                : FAIL(call->error, "expected a unit's name");
}

bool call_find_object(const Call *call, const char *name, int *index) {
    const Level *level = sim_level(call->sim);
    int first = *index;
    while (*index < level->object_count &&
           !(name[0] && !level->objects[*index].is_gone &&
             text_equal_folded(level->objects[*index].name, name))) {
        ++*index;
    }
    call_spend(call, 2 * (*index - first));
    return *index < level->object_count;
}

bool call_need_object(const Call *call, const char *name, int *index) {
    if (call_find_object(call, name, index)) {
        return true;
    }
    const Level *level = sim_level(call->sim);
    Guess guess = {.typed = name};
    for (int i = 0; i < level->object_count; i++) {
        guess_consider(&guess, level->objects[i].is_gone ? "" : level->objects[i].name);
    }
    call_spend(call, 100 * level->object_count);
    return FAIL(call->error, "nothing on this map is called '%.60s'%s", name,
                guess_hint(&guess).text);
}

static bool find_place_by_id(const Call *call, EntityId id, Vec2 *at) {
    int index = sim_find_object(call->sim, id);
    BodyReport body = {.at = index < 0 ? *at : sim_level(call->sim)->objects[index].at};
    bool is_found = index >= 0 || sim_report_body(call->sim, id, &body);
    *at = body.at;
    return is_found || FAIL(call->error, "nothing on this map has the id %u", id);
}

bool call_read_place(const Call *call, const json_t *object, const char *key, Vec2 *at) {
    const json_t *value = json_object_get(object, key);
    int index = 0;
    if (json_is_string(value)) {
        bool found = call_need_object(call, json_string_value(value), &index);
        *at = found ? sim_level(call->sim)->objects[index].at : *at;
        return found;
    }
    if (json_is_integer(value)) {
        return find_place_by_id(call, (EntityId)json_integer_value(value), at);
    }
    Vec2 extent = tilemap_extent(sim_map(call->sim));
    return !value || (json_read_point(object, key, at, call->error) &&
                      ((at->x >= 0 && at->y >= 0 && at->x <= extent.x && at->y <= extent.y) ||
                       FAIL(call->error, "\"%s\" is outside the map, which is %g by %g", key,
                            extent.x, extent.y)));
}

// False if it is neither text nor a number, or does not fit.
static bool append_part(Prose *phrase, size_t most, const char *mark, const json_t *part) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.14g", json_number_value(part));
    const char *text = json_is_number(part) ? digits : json_string_value(part);
    size_t start = strlen(phrase->text) + strlen(mark);
    if (!text || start + strlen(text) > most) {
        return false;
    }
    snprintf(phrase->text + start - strlen(mark), most + 1 - start + strlen(mark), "%s%s", mark,
             text);
    text_make_prose(phrase->text + start);
    return true;
}

bool call_read_phrase(const Call *call, const json_t *object, const char *key, size_t most,
                      Prose *phrase) {
    const json_t *value = json_object_get(object, key);
    if (!value) {
        return true;
    }
    phrase->text[0] = '\0';
    bool ok =
        json_array_size(value) <= 1 + MAX_PHRASE_VALUES &&
        append_part(phrase, most, "", json_is_array(value) ? json_array_get(value, 0) : value);
    for (size_t i = 1; ok && i < json_array_size(value); i++) {
        const json_t *part = json_array_get(value, i);
        ok = json_array_size(part) == 1
                 ? append_part(phrase, most, PHRASE_KEY, json_array_get(part, 0))
                 : append_part(phrase, most, PHRASE_VALUE, part);
    }
    return ok || FAIL(call->error,
                      "\"%s\" must be text, or a list of text and up to %d values for it, in at "
                      "most %zu bytes",
                      key, MAX_PHRASE_VALUES, most);
}

static bool add_goods(json_t *counts, int sign, Goods *goods, Error *error) {
    const char *item;
    json_t *value;
    json_object_foreach(counts, item, value) {
        int count = 0;
        if (!item_name_check(item, error) ||
            !json_read_int(counts, item, 0, MAX_ITEM_COUNT, &count, error)) {
            return false;
        }
        if (count > 0 && !goods_add(goods, item, sign * count)) {
            return FAIL(error, "it has over the limit of %d kinds", MAX_GOODS_KINDS);
        }
    }
    return true;
}

bool call_read_goods(const Call *call, const json_t *object, const char *key, int sign,
                     Goods *goods) {
    json_t *value = json_object_get(object, key);
    bool ok =
        !value ||
        (json_is_string(value) ? goods_add_list(goods, json_string_value(value), sign, call->error)
         : json_is_object(value) ? add_goods(value, sign, goods, call->error)
                                 : FAIL(call->error, "expected \"item:count\" or {item = count}"));
    for (int i = 0; ok && i < goods->count; i++) {
        call_review_item(call, goods->stocks[i].item);
    }
    return ok || FAIL_AT(call->error, "\"%s\"", key);
}

bool call_read_list(const Call *call, const json_t *object, const char *key, size_t most,
                    const json_t **list) {
    const json_t *value = json_object_get(object, key);
    return (json_is_object(value) && json_object_size(value) == 0) ||
           json_read_list(object, key, most, list, call->error);
}

bool call_read_audience(const Call *call, Event *event) {
    const json_t *to = json_object_get(call->args, "to");
    const Atlas *atlas = call->world->desc.atlas;
    int squad = EVERYONE;
    int team = NO_TEAM;
    if (to &&
        !(json_check_keys(to, "squad team", call->error) &&
          call_read_squad(call, to, "squad", &squad) && call_read_team(call, to, "team", &team))) {
        return FAIL_AT(call->error, "\"to\"");
    }
    int side = team == NO_TEAM || atlas->team_count == 0 ? team : atlas->sides[team];
    event->squad = (uint32_t)squad;
    event->hidden_from = (Sides)(team == NO_TEAM ? 0 : ~(1 << side));
    return true;
}

bool call_post(const Call *call, Event event) {
    return board_post(call->world, call->script->map, event) ||
           FAIL(call->error, "there have been %d announcements in this tick, which is the limit",
                world_most_announcements(call->world->desc.max_squads));
}
