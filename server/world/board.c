#include "server/world/board.h"

#include <string.h>

#include "common/base/hash.h"
#include "common/base/text.h"
#include "server/sim/controls.h"
#include "server/sim/guide.h"

void board_open(World *world, int map) {
    const Atlas *atlas = world->desc.atlas;
    const ScriptFile *file = atlas_find_script(atlas, atlas->maps[map].name);
    if (file && !file->fault) {
        Board *board = world->places[map].board = ALLOC(Board, 1);
        board->announcements = ALLOC(Event, world_most_announcements(world->desc.max_squads));
        board->announcement_texts = ALLOC(Prose, world_most_announcements(world->desc.max_squads));
    }
}

void board_close(World *world, int map) {
    Board *board = world->places[map].board;
    if (board && board->script) {
        world->desc.atlas->director->close(board->script);
    }
    if (board) {
        panel_free(&board->gauges);
        FREE_ALL(board->saved_state, board->script_events, board->announcements,
                 board->announcement_texts, board);
    }
    world->places[map].board = NULL;
}

void board_run_script(World *world, int map) {
    const Director *director = world->desc.atlas->director;
    Board *board = world->places[map].board;
    board->announcement_count = 0;
    board->script = board->script ? board->script : director->open(world, map);
    director->step(board->script);
    board->script_event_count = 0;
}

bool board_post(World *world, int map, Event event) {
    Board *board = world->places[map].board;
    if (board->announcement_count == world_most_announcements(world->desc.max_squads)) {
        return false;
    }
    Prose *text = &board->announcement_texts[board->announcement_count];
    TEXT_COPY(text->text, event.text);
    event.text = text->text;
    event.tick = world->tick + 1;
    board->announcements[board->announcement_count++] = event;
    board->has_ended |= event.type == EVENT_ENDED;
    world->rounds[map] += event.type == EVENT_ENDED;
    board->digest = hash_word(hash_text(board->digest + event.type, text->text), event.amount);
    return true;
}

static uint64_t hash_aim(Aim aim) {
    uint64_t hash = hash_vec2(hash_text(HASH_START, aim.text ? aim.text : ""), aim.marker);
    hash = aim.radius > 0 ? hash_float(hash, aim.radius) : hash;
    return hash_word(hash_word(hash, aim.progress), aim.goal);
}

void board_set_aim(Board *board, int team, Aim aim) {
    for (int i = 0; i < MAX_TEAMS; i++) {
        if ((team == NO_TEAM || team == i) && hash_aim(board->aims[i]) != hash_aim(aim)) {
            TEXT_COPY(board->aim_texts[i].text, aim.text);
            board->aims[i] = aim;
            board->aims[i].text = board->aim_texts[i].text;
            board->version++;
            board->digest += hash_aim(aim);
        }
    }
}

void board_set_scores(Board *board, const Scores *scores) {
    bool is_news = scores->count != board->scores.count;
    for (int i = 0; i < scores->count; i++) {
        const Score *row = &scores->rows[i];
        is_news |= strcmp(row->label, board->scores.rows[i].label) != 0 ||
                   strcmp(row->value, board->scores.rows[i].value) != 0;
        board->digest = hash_text(hash_text(board->digest, row->label), row->value);
    }
    board->version += is_news;
    board->scores = *scores;
}

void board_follow_map(World *world, int map) {
    const Level *level = sim_level(world->places[map].sim);
    Aim aim = {0};
    for (const LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        if (object->family != FAMILY_OBJECTIVE) {
            continue;
        }
        const char *done = level_object_text(object, "done");
        if (!aim.text && !(done && condition_holds(&world->flags, NULL, level->name, done))) {
            aim = (Aim){level_object_text(object, "text"), aim.count, aim.count,
                        .marker = object->at};
        }
        aim.count += done != NULL;
    }
    world->aim_version += aim.text != world->places[map].aim.text;
    world->places[map].aim = aim;
}

// Of the first part that is still to do; zero if it has no parts.
static Vec2 marker_of_part(const World *world, const Objective *objective) {
    int part = condition_first_lacking(&world->flags, objective->map ? objective->map : "",
                                       objective->done);
    return part < objective->part_count ? objective->parts[part] : vec2(0, 0);
}

void board_follow_objectives(World *world) {
    const Atlas *atlas = world->desc.atlas;
    if (world->aim_version > 0 && world->aim_digest == world->flags.digest) {
        return;
    }
    for (int map = 0; map < atlas->map_count; map++) {
        if (world->places[map].sim) {
            board_follow_map(world, map);
        }
    }
    int current = atlas_current_objective(atlas, &world->flags);
    int terms = 0;
    int met = 0;
    Vec2 marker = {0};
    if (current < atlas->objective_count) {
        const Objective *objective = &atlas->objectives[current];
        met = condition_progress(&world->flags, objective->map ? objective->map : "",
                                 objective->done, &terms);
        marker = marker_of_part(world, objective);
    }
    bool has_ending = atlas->objectives && !atlas->objectives[atlas->objective_count - 1].done;
    Aim aim = {.done = (uint32_t)current,
               .count = (uint32_t)(atlas->objective_count - has_ending),
               .progress = (uint32_t)(terms > 1 ? met : 0),
               .goal = (uint32_t)(terms > 1 ? terms : 0),
               .marker = marker};
    world->aim_version += world->aim_version == 0 || aim.done != world->aim.done ||
                          aim.progress != world->aim.progress ||
                          !vec2_within(marker, world->aim.marker, 0.01f);
    world->aim = aim;
    world->aim_digest = world->flags.digest;
}

void board_guide(const World *world, int squad, Vec2 *marker, float *radius) {
    const Sim *sim = sim_of_member(world, squad);
    if (!vec2_is_zero(*marker) && sim_has_squad(sim, squad)) {
        BodyReport soldier = {
            0}; // the first who stands, since the fallen may lie on another storey
        for (int rank = 0; soldier.hp == 0 && sim_report_soldier(sim, squad, rank, &soldier);) {
            rank++;
        }
        Vec2 next = guide_towards(sim_level(sim), sim_nav(sim), soldier.at, *marker).at;
        *radius = vec2_within(next, *marker, 0) ? *radius : 0;
        *marker = next;
    }
}

Aim board_aim(const World *world, int squad) {
    const Atlas *atlas = world->desc.atlas;
    const Member *member = &world->members[squad];
    const Board *board = world->places[member->map].board;
    Aim aim = world->aim;
    if (board && board->aim_texts[member->team].text[0]) {
        aim = board->aims[member->team];
        aim.count = 1;
    } else if (world->places[member->map].aim.text) {
        aim = world->places[member->map].aim;
    } else if ((int)aim.done < atlas->objective_count) {
        const Objective *objective = &atlas->objectives[aim.done];
        bool leads_to_a_part = !vec2_is_zero(aim.marker) && objective->map &&
                               strcmp(objective->map, atlas->maps[member->map].name) == 0;
        aim.text = objective->text;
        if (!leads_to_a_part) {
            aim.marker = objective->markers ? objective->markers[member->map] : vec2(0, 0);
        }
    }
    board_guide(world, squad, &aim.marker, &aim.radius);
    return aim;
}
