// A key raises a flag and is no item, so it opens its door for all, and cannot leave with a player.
#include "server/generator/plot.h"

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "server/generator/furniture.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

// Each post has a flag of its own, so that hostiles who fall stay down.
typedef struct Post {
    TownLabel flag;
    Vec2 at;
} Post;

#define SAFE_DISTANCE 18.0f // from the start, within which nobody stands or patrols

static const char *const USUAL_ROSTERS[DUTY_COUNT] = {
    [DUTY_GUARD] = "rifle:1; rifle:2; rifle:1,blade:1; rifle:3; rifle:2,blade:1",
    [DUTY_PATROL] = "rifle:1; rifle:2; rifle:2,blade:1",
    [DUTY_LOOKOUT] = "rifle:1; rifle:1; rifle:2",
    [DUTY_RESERVE] = "rifle:2; rifle:2,blade:1; rifle:3,blade:1",
    [DUTY_BOSS] = "rifle:3; rifle:3,blade:1; rifle:4,blade:2",
};

// Easy draws from the first third of a roster, normal from the middle, and hard from the last; a
// squad that straddles two thirds is in both. Release with free().
static char *draw_squad(Town *town, Duty duty) {
    const char *roster =
        town->recipe->rosters[duty] ? town->recipe->rosters[duty] : USUAL_ROSTERS[duty];
    Bytes squad = {0};
    int count = 0;
    for (Bytes rest = text_bytes(roster); text_next_field(&rest, ';', &squad);) {
        count++;
    }
    int third = (int)town->recipe->difficulty;
    int chosen = town_roll(town, third * count / DIFFICULTY_COUNT,
                           ((third + 1) * count - 1) / DIFFICULTY_COUNT);
    for (Bytes rest = text_bytes(roster); chosen >= 0; chosen--) {
        text_next_field(&rest, ';', &squad);
    }
    return alloc_text_from(squad);
}

typedef struct Posting {
    Duty duty;
    Plot plot;
    Cell wanted;
    const char *call, *route;
} Posting;

static Vec2 add_squad(Town *town, const Posting *posting, const char *flag, int squads) {
    Cell wanted = posting->wanted;
    wanted.x += squads > 1 ? town_roll(town, -2, 2) : 0;
    wanted.y += squads > 1 ? town_roll(town, -2, 2) : 0;
    LevelObject *hostile =
        town_add(town->level, "hostile", "", town_find_footing(town, posting->plot, wanted));
    char *units =
        draw_squad(town, squads > 1 && posting->duty == DUTY_BOSS ? DUTY_GUARD : posting->duty);
    TownLabel scaled = label_of("%s%ssquads%d", posting->call ? posting->call : "",
                                posting->call ? " & " : "", squads);
    town_set(hostile, "units", units);
    town_set(hostile, "sets", flag);
    town_set(hostile, "requires", squads > 1 ? scaled.text : posting->call);
    town_set(hostile, "route", posting->route);
    town_set(hostile, "alarm", posting->duty == DUTY_RESERVE ? NULL : "alarm");
    free(units);
    return hostile->at;
}

// Each further squad of players meets more hostiles at two posts in three.
static Post add_post(Town *town, const Posting *posting) {
    Post post = {.flag = label_of("post%d", ++town->post_count)};
    post.at = add_squad(town, posting, post.flag.text, 1);
    for (int squads = 2; squads <= town->recipe->most_squads; squads++) {
        if (posting->duty == DUTY_BOSS || (town->post_count + squads) % 3 != 0) {
            add_squad(town, posting, post.flag.text, squads);
        }
    }
    return post;
}

static Post garrison_guard(Town *town, Chamber *room, Duty duty) {
    room->is_guarded = true;
    return add_post(town, &(Posting){duty, room->plot, .wanted = plot_middle(room->plot)});
}

static bool is_safe(const Town *town, Cell cell) {
    return vec2_within(cell_centre(cell), cell_centre(town->start), SAFE_DISTANCE);
}

// In the rooms that have none yet, up to `count` of them, nearest the way in first. Returns how
// many.
static int garrison_guard_storey(Town *town, Storey *storey, int count, Post *posts) {
    int candidates[MAX_CHAMBERS];
    int left = 0;
    for (int depth = 0; depth < storey->room_count; depth++) {
        for (int i = STAIRWELL + 1; i < storey->room_count; i++) {
            const Chamber *room = &storey->rooms[i];
            if (room->depth == depth && !room->is_guarded && room->usage != USAGE_CORRIDOR &&
                !is_safe(town, plot_middle(room->plot))) {
                candidates[left++] = i;
            }
        }
    }
    int posted = 0;
    for (int i = 0; i < left; i++) {
        if (town_roll(town, 0, left - i - 1) < count - posted) {
            posts[posted++] = garrison_guard(town, &storey->rooms[candidates[i]], DUTY_GUARD);
        }
    }
    return posted;
}

static Post add_walkers(Town *town, Duty duty, const char *call, Cell from, Vec2 to) {
    TownLabel name = label_of("beat%d", town->post_count + 1);
    Post post = add_post(town, &(Posting){duty, town->street, from, call, name.text});
    LevelObject *route = town_add(town->level, "route", name.text, post.at);
    level_object_shape(route, (Outline){(Vec2[]){post.at, to}, .count = 2}, &(Error){0});
    return post;
}

// They come from one end of the street once `call` is set, and make for `to`.
static Post garrison_reserve(Town *town, const char *call, Cell from, Vec2 to) {
    return add_walkers(town, DUTY_RESERVE, call, from, to);
}

// Somewhere in the street, outside the safe ground.
static Cell somewhere(Town *town) {
    Cell cell = town->far_end;
    for (int i = 0; i < 16 && (i == 0 || is_safe(town, cell)); i++) {
        cell.x = town->street.x + town_roll(town, 1, town->street.width - 2);
        cell.y = town->street.y + town_roll(town, 1, town->street.height - 2);
    }
    return is_safe(town, cell) ? town->far_end : cell;
}

// Patrols, lookouts, and the reserve that an alarm calls.
static void garrison_watch_street(Town *town) {
    const Lot *target = town->target;
    Cell gate = plot_middle(
        edge_outside(target->plot, target->front, 0, edge_length(target->plot, target->front)));
    add_post(town, &(Posting){DUTY_LOOKOUT, town->street, .wanted = gate});
    for (int i = 0; i < 1 + (town->recipe->difficulty == DIFFICULTY_HARD); i++) {
        Vec2 to = town_find_footing(town, town->street, somewhere(town));
        add_walkers(town, DUTY_PATROL, NULL, i == 0 ? town->far_end : somewhere(town), to);
    }
    garrison_reserve(town, "alarm", town->far_end, town_find_footing(town, town->street, gate));
}

#define USUAL_SUPPLIES "medkit:1,flash:2,frag:1"

static void add_objective(Town *town, const char *text, const char *done, Vec2 at) {
    LevelObject *objective = town_add(town->level, "objective", "", at);
    town_set(objective, "text", text);
    town_set(objective, "done", done);
}

// Shutting the deepest room off cuts no other off. NULL if every room is taken.
static Chamber *take_deepest_room(Town *town, Storey *storey) {
    Chamber *best = NULL;
    int most = -1;
    for (Chamber *room = storey->rooms + STAIRWELL + 1; room < storey->rooms + storey->room_count;
         room++) {
        int merit =
            1000 * room->depth + room->plot.width * room->plot.height + town_roll(town, 0, 8);
        if (!room->is_taken && room->usage != USAGE_CORRIDOR && merit > most) {
            most = merit;
            best = room;
        }
    }
    if (best) {
        best->is_taken = true;
    }
    return best;
}

// Every door of a room, or of the house if that is OUTSIDE.
static void lock(Town *town, const Storey *storey, int room, const char *key, const char *text) {
    for (const DoorSpot *door = storey->doors; door < storey->doors + storey->door_count; door++) {
        if (door->rooms[0] == room || door->rooms[1] == room) {
            town_set(&town->level->objects[door->object], "requires", key);
            town_set(&town->level->objects[door->object], "locked", text);
        }
    }
}

static LevelObject *add_chest(Town *town, const Chamber *room, const char *name) {
    LevelObject *chest =
        town_add(town->level, "chest", name, furniture_find_nook(town, room->plot));
    town_set(chest, "loot", town->recipe->supplies ? town->recipe->supplies : USUAL_SUPPLIES);
    return chest;
}

static void hide_key(Town *town, Storey *storey, const char *key, const char *objective) {
    Chamber *room = take_deepest_room(town, storey);
    if (!room) {
        town->has_failed = true;
        return;
    }
    LevelObject *chest = add_chest(town, room, key);
    town_set(chest, "sets", key);
    town_set(chest, "text", "You have the key. It opens the door for everyone.");
    add_objective(town, objective, key, chest->at);
    garrison_guard(town, room, DUTY_GUARD);
}

// The house that is farthest from the start, but for the target. NULL if there is none.
static Lot *find_annex(Town *town) {
    Lot *best = NULL;
    float most = 0;
    for (Lot *lot = town->lots; lot < town->lots + town->lot_count; lot++) {
        float distance =
            vec2_distance(cell_centre(plot_middle(lot->plot)), cell_centre(town->start));
        if (lot != town->target && lot->storey_count > 0 && distance > most) {
            most = distance;
            best = lot;
        }
    }
    return most > 24 ? best : NULL;
}

static void guard(Town *town, Storey *storey, int count, const char *objective) {
    Post posts[MAX_CHAMBERS];
    int posted = garrison_guard_storey(town, storey, count, posts);
    for (int i = 0; objective && i < posted; i++) {
        add_objective(town, objective, posts[i].flag.text, posts[i].at);
    }
}

static void guard_other_houses(Town *town, const Lot *annex) {
    for (Lot *lot = town->lots; lot < town->lots + town->lot_count; lot++) {
        if (lot == town->target || lot->storey_count == 0) {
            continue;
        }
        Storey *top = &lot->storeys[lot->storey_count - 1];
        Chamber *room = lot == annex ? NULL : take_deepest_room(town, top);
        if (room) {
            add_chest(town, room, "supplies");
        }
        guard(town, lot == annex ? lot->storeys : top, 1, NULL);
    }
}

// It is there whatever the goal, for scripts to find.
static LevelObject *add_exit(Town *town) {
    Plot ground = plot_grown(plot_of_cell(town->start), 2);
    return town_add_box(town->level, "trigger", "exit",
                        box_of_tiles(plot_tiles(ground), TOWN_TILE));
}

static void add_way_out(Town *town, const char *after) {
    LevelObject *trigger = add_exit(town);
    town_set(trigger, "requires", after);
    town_set(trigger, "sets", "done");
    add_objective(town, "Get back to the start of the street", "done", trigger->at);
}

typedef struct Prize {
    const char *type, *name, *flag, *objective, *text;
} Prize;

static void add_prize(Town *town, const Chamber *room, const Prize *prize, const char *guards) {
    LevelObject *object = prize->type ? town_add(town->level, prize->type, prize->name,
                                                 furniture_find_nook(town, room->plot))
                                      : add_chest(town, room, prize->name);
    town_set(object, "sets", prize->flag);
    town_set(object, "leaves", object->family == FAMILY_NPC ? "true" : NULL);
    town_set(object, STYLE_PROPERTY, object->family == FAMILY_SIGN ? "radio" : NULL);
    town_set(object, "text", prize->text);
    town_set(object, "requires", guards);
    town_set(object, "locked", "Deal with the guards first.");
    add_objective(town, prize->objective, prize->flag, object->at);
}

static void add_waves(Town *town, Vec2 held) {
    TownLabel call = label_of("called");
    for (int wave = 0; wave < 2 + (town->recipe->difficulty != DIFFICULTY_EASY); wave++) {
        call = garrison_reserve(town, call.text, wave % 2 ? town->start : town->far_end, held).flag;
        add_objective(town, "Hold out until the attack is beaten", call.text, held);
    }
    add_way_out(town, call.text);
}

// Its flag waits for every post that is an objective.
static void add_report(Town *town, const Chamber *room) {
    Buffer all = {0};
    for (int i = 0; i < town->level->object_count; i++) {
        const char *done = level_object_get(&town->level->objects[i], "done");
        TownLabel term = label_of("%s%s", all.size > 0 ? " & " : "", done ? done : "");
        buffer_append(&all, term.text, done ? strlen(term.text) : 0);
    }
    buffer_append(&all, "", 1);
    add_prize(town, room,
              &(Prize){"sign", "radio", "done", "Report on the radio", "The building is clear."},
              (const char *)all.bytes);
    buffer_free(&all);
}

static void add_goal(Town *town, MissionGoal goal, Chamber *room) {
    static const Prize PRIZES[GOAL_COUNT] = {
        [GOAL_RESCUE] = {"npc", "hostage", "rescued", "Free the hostage",
                         "Thank you! Get me out of here."},
        [GOAL_SEIZE] = {NULL, "papers", "seized", "Seize the papers", "You have the papers."},
        [GOAL_HOLD] = {"sign", "radio", "called", "Call in on the radio",
                       "The call is made, and they have heard it too."},
    };
    Post boss = garrison_guard(town, room, DUTY_BOSS);
    add_objective(town, "Take down their commander", boss.flag.text, boss.at);
    if (goal == GOAL_CLEAR) {
        add_report(town, room);
        add_exit(town);
        return;
    }
    add_prize(town, room, &PRIZES[goal], boss.flag.text);
    if (goal == GOAL_HOLD) {
        add_waves(town, boss.at);
    } else {
        Vec2 way = town_find_footing(town, town->street, plot_middle(town->street));
        garrison_reserve(town, PRIZES[goal].flag, town->far_end, way);
        add_way_out(town, PRIZES[goal].flag);
    }
}

// Attackers come by the street and take no stairs, so a place to hold is on the ground floor.
void plot_write(Town *town) {
    Lot *target = town->target;
    MissionGoal goal = recipe_goal(town->recipe);
    int top = target->storey_count - 1;
    Storey *last = &target->storeys[goal == GOAL_HOLD ? 0 : top];
    Chamber *room = take_deepest_room(town, last);
    Lot *annex = find_annex(town);
    annex = town_chance(town, 35 + 25 * (int)town->recipe->difficulty) ? annex : NULL;
    if (!room || room->depth == 0) {
        town->has_failed = true;
        return;
    }
    room->is_guarded = true;
    if (annex) {
        lock(town, target->storeys, OUTSIDE, "house_key",
             "Locked. The key is in another building.");
        hide_key(town, &annex->storeys[annex->storey_count - 1], "house_key",
                 "Find the key to their headquarters");
    }
    lock(town, last, (int)(room - last->rooms), "room_key", "Locked. The key is on another floor.");
    int key_floor = goal == GOAL_HOLD ? top : top - 1;
    for (int floor = 0; floor <= top; floor++) {
        Storey *storey = &target->storeys[floor];
        if (floor == key_floor) {
            hide_key(town, storey, "room_key", "Find the key to the commander's room");
        }
        int count = (top == 1 ? 3 : 2) - (floor == key_floor) -
                    (town->recipe->difficulty == DIFFICULTY_EASY);
        guard(town, storey, count, goal == GOAL_CLEAR ? "Clear the building" : NULL);
    }
    add_goal(town, goal, room);
    guard_other_houses(town, annex);
    garrison_watch_street(town);
}
