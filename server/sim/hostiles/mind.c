#include "server/sim/hostiles/mind.h"

#include "server/sim/ai/tasks.h"
#include "server/sim/hostiles/tactics.h"
#include "server/sim/squads.h"

enum {
    THINK_TICKS = TICKS_PER_SECOND / 2,
    LOSES_TRACK_TICKS = 3 * TICKS_PER_SECOND / 2,
    LOOKS_ROUND_TICKS = 3 * TICKS_PER_SECOND,
    WATCHES_TICKS = 10 * TICKS_PER_SECOND,
    PATROL_PAUSE_TICKS = TICKS_PER_SECOND,
};

#define AT_ITS_GOAL 2.0f

static void command(Sim *sim, Camp *camp, Mood mood, OrderKind kind, Vec2 point) {
    camp->mood_since = mood == camp->mood ? camp->mood_since : sim->age;
    camp->mood = mood;
    camp->busy_until = sim->age;

    camp_order(sim, camp, ~0u, (Order){kind, .vector = point});
}

// It goes round a closed route, and to and fro along an open one.
static void patrol(Sim *sim, Camp *camp) {
    const Outline *line = &sim->level.objects[camp->route].outline;
    bool is_closed =
        line->corners > 0 || vec2_within(line->points[0], line->points[line->count - 1], 0.5f);
    camp->post = line->points[camp->waypoint];
    command(sim, camp, MOOD_CALM, ORDER_MOVE, camp->post);
    int next = camp->waypoint + camp->direction;
    camp->direction *= !is_closed && (next < 0 || next == line->count) ? -1 : 1;
    camp->waypoint = (camp->waypoint + camp->direction) % line->count;
}

static bool may_chase(const Camp *camp) {
    return camp->has_goal ||
           (!camp->has_strayed && vec2_within(camp->clue, camp->post, CHASE_LIMIT));
}

// The way to a clue that is near enough may itself lead far off.
static void mind_the_leash(Sim *sim, Camp *camp, const Squad *squad) {
    Party party = party_of(squad, squad_standing(sim, squad));
    bool is_home = !tasks_busy(squad) && camp->mood == MOOD_CALM;
    camp->has_strayed &= !is_home;
    for (int i = 0; camp->mood != MOOD_CALM && i < party.count; i++) {
        camp->has_strayed |=
            !vec2_within(sim->bodies[party.soldiers[i]].at, camp->post, CHASE_LIMIT);
    }
    if (camp->mood != MOOD_CALM && !may_chase(camp) && tasks_busy(squad)) {
        command(sim, camp, camp->mood, ORDER_STOP, camp->clue);
    }
}

static bool has_clue_in_range(const Sim *sim, const Camp *camp, const Squad *squad) {
    Party party = party_of(squad, squad_standing(sim, squad));
    bool has = false;
    for (int i = 0; i < party.count; i++) {
        has |= vec2_within(sim->bodies[party.soldiers[i]].at, camp->clue,
                           fighting_range(sim, party.soldiers[i]));
    }
    return has;
}

// Idle soldiers find their own lanes and cover.
static void begin_fight(Sim *sim, Camp *camp, const Squad *squad) {
    for (int i = 0; camp->mood == MOOD_CALM && !camp->has_goal && i < squad->count; i++) {
        sim->soldiers[squad->soldiers[i]].weapon.ready =
            sim->age + ticks_from_seconds(sim->rules.hostile_reaction);
    }
    bool stands = has_clue_in_range(sim, camp, squad) || !may_chase(camp);
    command(sim, camp, MOOD_FIGHTING, stands ? ORDER_STOP : ORDER_ATTACK, camp->clue);
    tactics_begin_fight(sim, camp);
}

static void fight(Sim *sim, Camp *camp, const Squad *squad) {
    if (!sim_is_turn(sim, camp->squad, THINK_TICKS / 2) || tactics_fall_back(sim, camp)) {
        return;
    }
    tactics_turn_to(sim, camp, camp->clue);
    tactics_throw(sim, camp);
    bool is_idle = !tasks_busy(squad) && sim->age >= squad->fighting_until &&
                   sim->age >= camp->busy_until + THINK_TICKS;
    if (is_idle && may_chase(camp)) {
        command(sim, camp, MOOD_FIGHTING, ORDER_ATTACK, camp->clue);
    } else if (may_chase(camp)) {
        tactics_flank(sim, camp);
    }
}

static void search(Sim *sim, Camp *camp) {
    command(sim, camp, MOOD_SEARCHING, may_chase(camp) ? ORDER_ATTACK_MOVE : ORDER_STOP,
            camp->clue);
}

// Indoors, or once it has been beaten, it lets the enemy come to it.
static void follow_the_clue(Sim *sim, Camp *camp) {
    camp->has_heard = false;
    tactics_turn_to(sim, camp, camp->clue);
    tactics_throw(sim, camp);
    bool has_been_waiting = camp->mood == MOOD_WATCHING || camp->mood == MOOD_SEARCHING;
    if (camp->mood != MOOD_SEARCHING &&
        (tactics_hold_an_angle(sim, camp) || camp->plan.has_fallen_back)) {
        if (!has_been_waiting) {
            command(sim, camp, MOOD_WATCHING, ORDER_STOP, camp->clue);
        }
    } else {
        search(sim, camp);
    }
}

static void rest(Sim *sim, Camp *camp) {
    Age rested = sim->age - camp->busy_until;
    if (camp->mood == MOOD_WATCHING && sim->age >= camp->mood_since + WATCHES_TICKS) {
        search(sim, camp);
    } else if (camp->mood == MOOD_SEARCHING && rested >= LOOKS_ROUND_TICKS) {
        command(sim, camp, MOOD_CALM, ORDER_MOVE, camp->post);
    } else if (camp->mood == MOOD_CALM && camp->route != NOBODY && rested >= PATROL_PAUSE_TICKS) {
        patrol(sim, camp);
    } else if (sim_is_turn(sim, camp->squad, TICKS_PER_SECOND) && rested > 0 &&
               (camp->mood == MOOD_SEARCHING ||
                (camp->mood == MOOD_CALM && camp->route == NOBODY))) {
        tactics_keep_watch(sim, camp);
    }
}

// It stops for nothing but an enemy in sight, and tries again now and then if the way is barred.
static void press_on(Sim *sim, Camp *camp, Squad *squad) {
    bool is_fighting = camp->mood == MOOD_FIGHTING;
    camp->busy_until = tasks_busy(squad) ? sim->age : camp->busy_until;
    camp->plan.has_fallen_back = true;
    squad->is_off_guard = false;
    if (camp->sees_enemy) {
        (is_fighting ? fight : begin_fight)(sim, camp, squad);
    } else if (is_fighting ? sim->age >= camp->saw_enemy + LOSES_TRACK_TICKS
                           : sim->age >= camp->busy_until + LOOKS_ROUND_TICKS &&
                                 !sim_squad_is_near(sim, camp->squad, camp->post, AT_ITS_GOAL)) {
        command(sim, camp, MOOD_CALM, ORDER_ATTACK_MOVE, camp->post);
    }
}

void mind_go_about_business(Sim *sim, Camp *camp) {
    if (tasks_busy(sim->squads[camp->squad])) {
        camp->busy_until = sim->age;
    } else if (camp->has_goal && !sim_squad_is_near(sim, camp->squad, camp->post, AT_ITS_GOAL)) {
        command(sim, camp, MOOD_CALM, ORDER_MOVE, camp->post);
    } else {
        rest(sim, camp);
    }
}

void mind_calm(Sim *sim, Camp *camp) {
    camp->has_heard = camp->sees_enemy = camp->must_call = false;
    sim->squads[camp->squad]->suspicion = 0;
    camp->saw_enemy = 0;
    command(sim, camp, MOOD_CALM, ORDER_MOVE, camp->post);
}

void mind_take_goal(Sim *sim, Camp *camp, Vec2 goal) {
    bool is_news = !camp->has_goal || !vec2_within(camp->post, goal, AT_ITS_GOAL);
    camp->is_led = false;
    camp->has_goal = true;
    camp->post = is_news ? goal : camp->post;
    if (is_news && camp->mood != MOOD_FIGHTING) {
        command(sim, camp, MOOD_CALM, ORDER_ATTACK_MOVE, goal);
    }
}

void mind_think(Sim *sim, Camp *camp) {
    Squad *squad = sim->squads[camp->squad];
    if (camp->has_goal) {
        press_on(sim, camp, squad);
        return;
    }
    mind_the_leash(sim, camp, squad);
    camp->busy_until = tasks_busy(squad) ? sim->age : camp->busy_until;
    bool is_fighting = camp->mood == MOOD_FIGHTING;
    bool has_lost_them = is_fighting && sim->age >= camp->saw_enemy + LOSES_TRACK_TICKS &&
                         !tactics_fall_back(sim, camp);
    bool is_curious = camp->has_heard && !is_fighting && sim_is_turn(sim, camp->squad, THINK_TICKS);
    if (camp->sees_enemy) {
        camp->has_heard = false;
        (is_fighting ? fight : begin_fight)(sim, camp, squad);
    } else if (is_fighting && !squad_standing(sim, sim->squads[camp->hunted])) {
        command(sim, camp, MOOD_CALM, ORDER_MOVE, camp->post); // there is nobody left to look for
    } else if (has_lost_them || is_curious) {
        follow_the_clue(sim, camp);
    } else {
        rest(sim, camp);
    }
    squad->is_off_guard = camp->mood != MOOD_FIGHTING;
}
