// The numbers that tune the game. One table gives each its name, unit, range and default.
#pragma once

#include "common/base/error.h"

#include <stddef.h>
#include <stdint.h>

// X(name, unit, least, most, default, meaning)
#define RULES(X)                                                                                   \
    X(soldier_radius, "units", 0.1f, 1, 0.25f, "Radius of a soldier's body")                       \
    X(soldier_speed, "units/s", 0.5f, 30, 3.5f, "Walking speed; nobody ever moves faster")         \
    X(soldier_hp, "hp", 1, 65535, 100, "A soldier's health")                                       \
    X(stairs_speed, "share", 0.1f, 1, 0.65f, "Speed on stairs, as a share of walking speed")       \
    X(weapon_range, "units", 0.5f, 20, 7.2f, "A rifle's range, centre to centre")                  \
    X(rifle_damage, "hp", 1, 65535, 12, "Damage of one bullet")                                    \
    X(rifle_reload, "s", 0.05f, 10, 0.2f, "Time between shots")                                    \
    X(bullet_speed, "units/s", 10, 200, 45, "Speed of a bullet")                                   \
    X(blade_damage, "hp", 1, 65535, 130, "Damage of one blow")                                     \
    X(blade_reach, "units", 0.2f, 2, 0.45f, "Gap between bodies that a blade reaches across")      \
    X(blade_reload, "s", 0.05f, 10, 0.7f, "Time between blows")                                    \
    X(engage_leash, "units", 0, 12, 4, "How far an idle soldier leaves its post to fight")         \
    X(medkit_heal, "hp", 1, 65535, 60, "What a medkit gives each soldier who is standing")         \
    X(revive_time, "s", 0, 3600, 3, "How long a friend must stand by the fallen; 0 is never")      \
    X(revive_hp, "hp", 1, 65535, 40, "Health of a soldier who has been revived")                   \
    X(wipe_return, "s", 0, 3600, 6, "Time until a wiped squad returns; 0 is never")                \
    X(cover_share, "share", 0, 1, 0.6f, "Share of the bullets at a soldier that its cover stops")  \
    X(notice_range, "units", 0, 24, 9, "How far off a calm hostile notices an enemy in sight")     \
    X(hearing_range, "units", 0, 64, 14, "How far a shot is heard; half as far through walls")     \
    X(hostile_reaction, "s", 0, 10, 0.4f, "Time until surprised hostiles attack")                  \
    X(alarm_range, "units", 0, 64, 18, "How far a hostile's alarm carries; half through walls")    \
    X(turn_time, "s", 0, 5, 0.6f, "Time to turn right round and aim at a new enemy")               \
    X(aim_time, "s", 0, 5, 0.2f, "The most that luck adds to that")                                \
    X(pinned_slowing, "times", 1, 10, 2, "How much longer a pinned soldier takes to reload")       \
    X(bleed_out, "s", 0, 3600, 0, "Time until the fallen are past reviving; 0 is never")           \
    X(heal_time, "s", 0, 60, 0, "Time that a medkit takes")                                        \
    X(flinch_time, "s", 0, 60, 0, "Time for which one who is hit cannot help, heal or use")        \
    X(patients, "soldiers", 1, 1000, 1000, "How many of the fallen one friend helps at once")      \
    X(carry_speed, "share", 0.1f, 1, 0.55f, "Speed while carrying someone")                        \
    X(quiet_speed, "share", 0.1f, 1, 0.5f, "Speed while moving quietly")                           \
    X(step_noise, "units", 0, 64, 0, "How far off someone who runs is heard")                      \
    X(talk_noise, "units", 0, 64, 0, "How far off hostiles are heard to talk")                     \
    X(notice_time, "s", 0, 30, 0, "Time for a calm hostile to be sure of what it sees")            \
    X(clue_range, "units", 0, 24, 0, "How far off a body, an open door or a dead lamp is noticed") \
    X(dark_sight, "units", 0, 24, 4, "How far anyone sees into the dark")                          \
    X(alarm_time, "s", 0, 60, 2, "Time that a hostile takes to raise the alarm")                   \
    X(alarm_lasts, "s", 0, 3600, 0, "How long the whole map is then alert; 0 for no such alarm")   \
    X(target_hp, "hp", 1, 65535, 500, "A target's health")                                         \
    X(target_radius, "units", 0.1f, 1, 0.4f, "Radius of a target's body")                          \
    X(target_respawn, "s", 0.05f, 3600, 3, "Time until a dead target returns")                     \
    X(target_knockback, "units/s", 0, 30, 3.2f, "Speed that a blow gives a target")                \
    X(target_return, "units/s", 0.05f, 10, 1, "Speed at which a target drifts home")               \
    X(search_budget, "work", 10, 10000000, 60000, "Path search work allowed in one tick")

typedef struct Rules {
#define X(name, unit, least, most, usual, meaning) float name;
    RULES(X)
#undef X
    uint64_t given; // a bit for each that rules_set has set
} Rules;

Rules rules_default(void);

// Refuses an unknown name and a value out of range.
bool rules_set(Rules *rules, const char *name, double value, Error *error);

// `rules`, but where one of those was not given, what `under` was given.
Rules rules_over(Rules rules, const Rules *under);

typedef struct RuleRow {
    const char *name, *unit, *meaning;
    size_t offset;
    float least, most;
} RuleRow;

// For listing them: rules are numbered from 0, and the row of one past the last is NULL.
const RuleRow *rules_row(int index);
float rules_value(const Rules *rules, int index);
