#include "server/generator/garrison.h"

#include "common/base/text.h"

#include <stdlib.h>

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

Post garrison_guard(Town *town, Chamber *room, Duty duty) {
    room->is_guarded = true;
    return add_post(town, &(Posting){duty, room->plot, .wanted = plot_middle(room->plot)});
}

static bool is_safe(const Town *town, Cell cell) {
    return vec2_within(cell_centre(cell), cell_centre(town->start), SAFE_DISTANCE);
}

int garrison_guard_storey(Town *town, Storey *storey, int count, Post *posts) {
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

Post garrison_reserve(Town *town, const char *call, Cell from, Vec2 to) {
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

void garrison_watch_street(Town *town) {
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
