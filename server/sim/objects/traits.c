#include "server/sim/objects/traits.h"

#include "common/base/guess.h"
#include "common/base/text.h"
#include "server/sim/hostiles/muster.h"

static int hostile_team(const char *const *teams) {
    return teams[0] ? MAX_TEAMS - 1 : HOSTILE_TEAM;
}

static bool read_team(const LevelObject *object, const char *const *teams, int *team,
                      Error *error) {
    Guess guess = {.typed = level_object_text(object, "team")};
    for (int i = 0; guess.typed && i < MAX_TEAMS && teams[i]; i++) {
        guess_consider(&guess, teams[i]);
        if (text_equal_folded(teams[i], guess.typed)) {
            *team = i;
            return true;
        }
    }
    float number = (float)*team;
    bool is_hostile = guess.typed && text_equal_folded(guess.typed, "hostile");
    bool ok = is_hostile || level_object_number(object, "team", 0, MAX_TEAMS - 1, &number, error) ||
              FAIL(error, "there is no team '%.60s'%s", guess.typed, guess_hint(&guess).text);
    *team = is_hostile ? hostile_team(teams) : (int)number;
    return ok;
}

static bool read_weapon(const LevelObject *object, const Armoury *armoury, int *weapon,
                        Error *error) {
    Guess guess = {.typed = level_object_text(object, "weapon")};
    *weapon = guess.typed ? armoury_find_gear(armoury, guess.typed, GUNS | THROWABLES) : NO_GEAR;
    if (!guess.typed || *weapon != NO_GEAR) {
        return *weapon == NO_GEAR || level_object_text(object, "sight") ||
               FAIL(error, "it has a weapon, but no sight to use it by");
    }
    for (int i = 0; i < armoury->gear_count; i++) {
        guess_consider(&guess,
                       gear_is(&armoury->gear[i], GUNS | THROWABLES) ? armoury->gear[i].name : "");
    }
    return FAIL(error, "there is no gun or grenade '%.60s'%s", guess.typed,
                guess_hint(&guess).text);
}

bool traits_read(const LevelObject *object, const Armoury *armoury, const char *const *teams,
                 Traits *traits, Error *error) {
    const Family *family = family_row(object->family);
    *traits = (Traits){NOBODY, NOBODY, .weapon = NO_GEAR, .field_of_view = 360, .use = family->use};
    if (!family->has_traits || object->property_count == 0) {
        return true;
    }
    float hp = 0;
    float seconds = 0;
    bool ok = level_object_check_switches(
        object, (const char *const[]){"solid", "cover", "hidden", "usable", "on", NULL}, error);
    ok &= level_object_number(object, "light", 0, VIEW_RADIUS, &traits->light, error);
    traits->is_lit = traits->light > 0 && level_object_switch(object, "on", true);
    hp = traits->light > 0 && !family->use ? 1 : 0;
    ok &= level_object_number(object, "hp", 0, UINT16_MAX, &hp, error);
    ok &= level_object_number(object, "sight", 0, VIEW_RADIUS, &traits->sight, error);
    ok &= level_object_number(object, "field_of_view", 1, 360, &traits->field_of_view, error);
    ok &= level_object_number(object, "use_time", 0, 3600, &seconds, error);
    ok &= muster_read_facing(level_object_text(object, "facing"), &traits->facing, error);
    traits->team = traits->sight > 0 ? hostile_team(teams) : NOBODY;
    ok &= read_team(object, teams, &traits->team, error);
    ok &= read_weapon(object, armoury, &traits->weapon, error);
    traits->hp = ceil_to_int(hp);
    traits->use_ticks = seconds > 0 ? ticks_from_seconds(seconds) : 0;
    traits->is_hidden = level_object_switch(object, "hidden", false);
    traits->use = traits->is_hidden ? USE_NONE : level_object_use(object);
    return ok && flag_name_check(level_object_text(object, "alarm"), error);
}

bool traits_check(const LevelObject *object, const Armoury *armoury, const char *const *teams,
                  Error *error) {
    Traits traits;
    return traits_read(object, armoury, teams, &traits, error);
}
