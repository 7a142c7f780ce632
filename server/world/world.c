// Making a World, its tick, and reading it from outside.
#include "server/world/world.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "server/sim/reports.h"
#include "server/world/board.h"
#include "server/world/claims.h"
#include "server/world/deals.h"
#include "server/world/dialogue.h"
#include "server/world/members.h"
#include "server/world/panels.h"
#include "server/world/settling.h"
#include "server/world/teams.h"
#include "server/world/uses.h"

#include <assert.h>
#include <string.h>

enum {
    EVENTS_A_REQUEST = 2,
    EVENTS_A_CLAIM = MAX_GOODS_KINDS + 2,
};

static void make_room(World *world) {
    world->claims = alloc_unset((size_t)world_most_claims(world->desc.max_squads), sizeof(Claim));
    world->events = alloc_unset((size_t)world->max_events, sizeof(Event));
}

World *world_create(const WorldDesc *desc) {
    World *world = ALLOC(World, 1);
    world->desc = *desc;
    world->tick = desc->tick;
    world->rules = atlas_settle(desc->atlas, &desc->rules, &world->armoury);
    world->places = ALLOC(Place, desc->atlas->map_count);
    world->rounds = ALLOC(uint32_t, desc->atlas->map_count);
    world->members = ALLOC(Member, desc->max_squads);
    world->max_events = EVENTS_A_REQUEST * (sim_max_requests(desc->max_squads) + desc->max_squads) +
                        EVENTS_A_CLAIM * world_most_claims(1);
    make_room(world);
    return world;
}

static bool can_be_copied(const World *world) {
    bool can = world->desc.atlas->script_count == 0;
    for (int map = 0; map < world->desc.atlas->map_count; map++) {
        can &= !world->places[map].sim || sim_can_be_copied(world->places[map].sim);
    }
    return can && world->notes.count == 0;
}

// With no script there is no board, menu, panel, name or note.
World *world_copy(const World *original, void *keeper) {
    if (!can_be_copied(original)) {
        return NULL;
    }
    World *world = alloc_copy(original, 1, 1, sizeof *world);
    int maps = world->desc.atlas->map_count;
    world->desc.keeper = keeper;
    world->complaints = (Findings){0};
    world->texts = NULL;
    world->text_count = world->event_count = 0;
    make_room(world);
    memcpy(world->claims, original->claims, (size_t)world->claim_count * sizeof(Claim));
    flags_unshare(&world->flags);
    flags_unshare(&world->warned_of);
    UNSHARE(world->rounds, maps, maps);
    UNSHARE(world->places, maps, maps);
    for (Place *place = world->places; place < world->places + maps; place++) {
        place->sim = place->sim ? sim_copy(place->sim, &world->flags) : NULL;
        UNSHARE(place->stand_ins, place->stand_in_count, place->stand_in_count);
        UNSHARE(place->residents, RESIDENT_WORDS, RESIDENT_WORDS);
    }
    UNSHARE(world->members, world->member_top, world->desc.max_squads);
    for (int squad = 0; squad < world->member_top; squad++) {
        Inventory *inventory = &world->members[squad].inventory;
        UNSHARE(inventory->stocks, inventory->count, 2 * inventory->count);
        if (sim_of_member(world, squad) && !world->members[squad].only_watches) {
            sim_lend_inventory(sim_of_member(world, squad), squad, inventory);
        }
    }
    return world;
}

static void clear_place(World *world, int map) {
    board_close(world, map);
    FREE_ALL(world->places[map].stand_ins, world->places[map].residents);
    world->places[map] = (Place){0};
}

static void forget_texts(World *world) {
    free_all((void *const *)world->texts, (size_t)world->text_count);
    free((void *)world->texts);
    world->texts = NULL;
    world->text_count = 0;
}

void world_destroy(World *world) {
    if (!world) {
        return;
    }
    for (int map = 0; map < world->desc.atlas->map_count; map++) {
        clear_place(world, map);
    }
    for (int squad = 0; squad < world->member_top; squad++) {
        members_forget(&world->members[squad]);
    }
    world->settled_count = world->claim_count;
    claims_drop_settled(world);
    forget_texts(world);
    notes_free(&world->notes);
    findings_free(&world->complaints);
    flags_free(&world->flags);
    flags_free(&world->warned_of);
    FREE_ALL(world->rounds, world->places, world->members, world->claims, world->events, world);
}

static void open_tick(World *world) {
    if (world->has_stepped) {
        world->has_stepped = false;
        world->event_count = world->orders_this_tick = 0;
        claims_drop_settled(world);
        forget_texts(world);
        findings_free(&world->complaints);
    }
}

static void give_order(World *world, const Input *input) {
    Sim *sim = sim_of_member(world, (int)input->squad);
    if (!sim || world->orders_this_tick++ >= MAX_TICK_INPUTS) {
        return;
    }
    if (input->kind == INPUT_PRESS) {
        panels_press(world, (int)input->squad, &input->press);
    } else {
        sim_apply(sim, input);
    }
}

static void change_flag(World *world, const FlagInput *flag) {
    const char *key = flag->key ? flag->key : "";
    if (!flag->clears) {
        flags_set(&world->flags, key);
    } else if (flags_has(&world->flags, key)) {
        flags_clear(&world->flags, key);
    }
}

static void take_note(World *world, const Input *input) {
    char *table = input->note.table.size ? alloc_text_from(input->note.table) : NULL;
    Note note = {.number = input->note.number, .table = table};
    TEXT_COPY(note.name, input->note.name ? input->note.name : "");
    TEXT_COPY(note.text, input->note.text ? input->note.text : "");
    if (input->note.is_the_worlds) {
        notes_apply(&world->notes, &note);
    } else if (input->squad < (uint32_t)world->member_top && world->members[input->squad].present) {
        notes_apply(&world->members[input->squad].notes, &note);
    }
    free(table);
}

void world_apply(World *world, const Input *input) {
    open_tick(world);
    if (input->kind == INPUT_COMMITTED) {
        settling_close_claims(world, input->committed.claim_count, !input->committed.has_failed);
    } else if (input->kind == INPUT_FLAG) {
        change_flag(world, &input->flag);
    } else if (input->kind == INPUT_NOTE) {
        take_note(world, input);
    } else if (input->squad < (uint32_t)world->desc.max_squads &&
               (input->kind == INPUT_ORDER || input->kind == INPUT_PRESS)) {
        give_order(world, input);
    } else if (input->squad < (uint32_t)world->desc.max_squads) {
        members_apply(world, input);
    }
}

static void charge_for_wipes(World *world, const Sim *sim) {
    int count;
    const Event *events = sim_events(sim, &count);
    for (int i = 0; world->desc.atlas->forfeit_count > 0 && i < count; i++) {
        if (events[i].type == EVENT_WIPED && sim_squad_is_a_players(sim, (int)events[i].squad)) {
            deals_charge_for_wipe(world, (int)events[i].squad);
        }
    }
}

// Targets and friends do not count.
static void count_kills(World *world, const Sim *sim) {
    int count;
    const Event *events = sim_events(sim, &count);
    for (int i = 0; i < count; i++) {
        BodyReport by;
        BodyReport on;
        if (events[i].type == EVENT_KILLED && sim_report_body(sim, events[i].by, &by) && by.unit &&
            sim_squad_is_a_players(sim, by.squad) && sim_report_body(sim, events[i].on, &on) &&
            on.unit) {
            const Atlas *atlas = world->desc.atlas;
            world->members[by.squad].kills += atlas->team_count > 0
                                                  ? atlas->sides[by.team] != atlas->sides[on.team]
                                                  : by.team != on.team;
        }
    }
}

static void note_claims(World *world, Place *place, int count_before) {
    if (world->claim_count > count_before) {
        place->claims_end = world->claims_gone + world->claim_count;
    }
}

static void step_sim(void *sims, int index, int hand) {
    (void)hand;
    sim_step(((Sim **)sims)[index], NULL, 0);
}

// A step writes nothing outside its own Sim, so all can be taken at once.
static void step_places(World *world, Chores meanwhile) {
    Sim *sims[MAX_WORLD_MAPS];
    int count = 0;
    for (int map = 0; map < world->desc.atlas->map_count; map++) {
        if (world->places[map].sim) {
            sims[count++] = world->places[map].sim;
        }
    }
    crew_share_both(world->desc.crew, (Chores){count, step_sim, (void *)sims}, meanwhile);
    for (int map = 0; map < world->desc.atlas->map_count; map++) {
        if (world->places[map].sim) {
            int claims = world->claim_count;
            world->places[map].requests_answered = 0;
            uses_answer_requests(world, map);
            note_claims(world, &world->places[map], claims);
        }
    }
}

// A script acts last, so it sees all that the step has brought. A map stays until its claims have
// been answered, since one that fails puts something back.
static void close_place(World *world, int map) {
    Place *place = &world->places[map];
    int claims = world->claim_count;
    if (place->sim) {
        teams_fill(world, map);
        if (place->board) {
            board_run_script(world, map);
        }
        uses_answer_requests(world, map);
        charge_for_wipes(world, place->sim);
        count_kills(world, place->sim);
        sim_follow_changes(place->sim);
        note_claims(world, place, claims);
    }
    bool is_busy = (place->board && place->board->is_behind) || place_has_claims(world, place);
    if (place->occupants + place->awaited == 0 && !is_busy &&
        (place->was_wanted || place->has_failed)) {
        if (place->sim && world->desc.on_unloading) {
            world->desc.on_unloading(world->desc.keeper, world, map);
        }
        clear_place(world, map);
    }
}

// A map's step reads nothing of any other's. Squads change maps only once all have been stepped.
void world_step_beside(World *world, Chores meanwhile) {
    open_tick(world);
    int map_count = world->desc.atlas->map_count;
    step_places(world, meanwhile);
    for (int squad = 0; squad < world->member_top; squad++) {
        members_travel(world, squad);
        dialogue_step(world, squad);
        panels_step(world, squad);
    }
    for (int map = 0; map < map_count; map++) {
        close_place(world, map);
    }
    board_follow_objectives(world);
    world->tick++;
    world->has_stepped = true;
}

void world_step(World *world) {
    world_step_beside(world, (Chores){0});
}

bool world_wants_map(const World *world, int map) {
    return place_needs_loading(&world->places[map]);
}

const Commission *world_commission(const World *world, int map) {
    return &world->places[map].commission;
}

// A script may keep the numbers of its squads in the save, so they must not depend on how many
// seats a server has.
SimDesc world_sim_desc(const WorldDesc *desc, const Level *level) {
    const Atlas *atlas = desc->atlas;
    bool is_scripted = atlas_find_script(atlas, level->name);
    SimDesc start = {.level = level,
                     .rules = rules_over(desc->rules, &atlas->rules),
                     .draft = &atlas->draft,
                     .seed = hash_text(desc->seed, level->name),
                     .max_squads = is_scripted && desc->max_squads > 0 && desc->max_soldiers == 0
                                       ? MAX_SQUADS
                                       : desc->max_squads,
                     .max_soldiers = desc->max_soldiers,
                     .is_peaceful = desc->is_peaceful,
                     .sides = atlas->team_count > 0 ? atlas->sides : NULL,
                     .takes_levies = atlas->team_count > 0 || is_scripted};
    for (int team = 0; team < atlas->team_count; team++) {
        start.team_names[team] = atlas->teams[team].name;
    }
    return start;
}

// A map that has come too late, its squads having left, goes again at the next step.
void world_install(World *world, int map, Sim *sim) {
    open_tick(world);
    Place *place = &world->places[map];
    assert(!place->sim);
    place->sim = sim;
    place->has_failed = !sim;
    place->was_wanted = place->awaited > 0 || world->tick != world->desc.tick;
    flags_reserve(&world->flags, &world->desc.atlas->settable);
    if (sim) {
        place->residents = ALLOC(uint64_t, RESIDENT_WORDS);
        sim_join_world(sim, world->tick, &world->flags);
        board_open(world, map);
        board_follow_map(world, map);
    }
    board_follow_objectives(world);
}

Sim *world_sim(const World *world, int map) {
    return map == NO_MAP ? NULL : world->places[map].sim;
}

bool world_place(World *world, int squad, uint32_t account, int map, const SquadDesc *desc) {
    return members_place(world, squad, account, map, desc);
}

void world_fetch_ahead(const World *world, int squad) {
    fetch_lines(&world->members[squad], offsetof(Member, shown.panel));
}

int world_map_of(const World *world, int squad) {
    return world->members[squad].present ? world->members[squad].map : NO_MAP;
}

int world_bound_for(const World *world, int squad) {
    return world->members[squad].present ? world->members[squad].bound_for : NO_MAP;
}

const char *world_arrival(const World *world, int squad) {
    return world->members[squad].arrival;
}

const Inventory *world_inventory(const World *world, int squad) {
    return &world->members[squad].inventory;
}

Talk world_talk(const World *world, int squad) {
    return dialogue_talk(world, squad);
}

int world_team_of(const World *world, int squad) {
    return world->members[squad].team;
}

int world_side_of(const World *world, int squad) {
    int team = world->members[squad].team;
    return world->desc.atlas->team_count > 0 ? world->desc.atlas->sides[team] : team;
}

const Notes *world_notes(const World *world) {
    return &world->notes;
}

Aim world_aim(const World *world, int squad) {
    return board_aim(world, squad);
}

const Scores *world_scores(const World *world, int map) {
    static const Scores NONE = {0};
    return world->places[map].board ? &world->places[map].board->scores : &NONE;
}

const char *world_soldier_name(const World *world, int squad, int rank) {
    return world->members[squad].names[rank];
}

uint32_t world_board_version(const World *world, int map) {
    const Board *board = world->places[map].board;
    return world->aim_version + (board ? board->version : 0);
}

uint32_t world_panel_version(const World *world, int squad) {
    return world->members[squad].shown.version;
}

Panel world_panel(const World *world, int squad, const char *language) {
    return panels_render(world, squad, language);
}

Panel world_gauges(const World *world, int map, int squad, const char *language) {
    return panels_render_gauges(world, map, squad, language);
}

Panel world_labels(const World *world, int map, const char *language) {
    return panels_render_labels(world, map, language);
}

PlayerFigures world_standing(const World *world, int squad) {
    const Member *member = &world->members[squad];
    const Sim *sim = sim_of_member(world, squad);
    int hp = 0;
    int most = 0;
    BodyReport body;
    for (int rank = 0;
         sim && sim_has_squad(sim, squad) && sim_report_soldier(sim, squad, rank, &body); rank++) {
        hp += body.hp;
        most += (int)body.unit->hp;
    }
    int health = int_min(100, (100 * hp + most - 1) / int_max(1, most));
    return (PlayerFigures){int_max(0, health), member->kills, member->points};
}

bool world_has_kicked(const World *world, int squad) {
    return world->members[squad].is_kicked;
}

uint32_t world_names_version(const World *world, int squad) {
    return world->members[squad].names_version;
}

uint32_t world_round(const World *world, int map) {
    return world->rounds[map];
}

bool world_has_ended(const World *world, int map) {
    return world->places[map].board && world->places[map].board->has_ended;
}

const Event *world_announcements(const World *world, int map, int *count) {
    const Board *board = world->places[map].board;
    *count = board ? board->announcement_count : 0;
    return board ? board->announcements : NULL;
}

const Findings *world_complaints(const World *world) {
    return &world->complaints;
}

int world_script_errors(const World *world) {
    return world->script_errors;
}

const char *world_script_stoppage(const World *world, int map) {
    const Board *board = world->places[map].board;
    const Atlas *atlas = world->desc.atlas;
    const ScriptFile *file =
        world->places[map].sim && !board ? atlas_find_script(atlas, atlas->maps[map].name) : NULL;
    return board && board->stoppage.text[0] ? board->stoppage.text : file ? file->fault : NULL;
}

bool world_is_catching_up(const World *world) {
    bool is = false;
    for (int squad = 0; squad < world->member_top; squad++) {
        is |= world->members[squad].present && world->members[squad].map == NO_MAP;
    }
    for (int map = 0; map < world->desc.atlas->map_count; map++) {
        const Board *board = world->places[map].board;
        is |= board && (board->is_behind || !board->script || board->script_event_count > 0);
    }
    return is;
}

const Deed *world_claim(const World *world, int index) {
    return claims_waiting(world, index);
}

const WorldDesc *world_desc(const World *world) {
    return &world->desc;
}

const Rules *world_rules(const World *world) {
    return &world->rules;
}

const Armoury *world_armoury(const World *world) {
    return &world->armoury;
}

const Event *world_events(const World *world, int *count) {
    *count = world->event_count;
    return world->events;
}

const Event *world_next_event(const World *world, EventCursor *cursor) {
    for (; cursor->map < world->desc.atlas->map_count;
         *cursor = (EventCursor){cursor->map + 1, 0}) {
        const Sim *sim = world->places[cursor->map].sim;
        int count = 0;
        const Event *events = sim ? sim_events(sim, &count) : NULL;
        if (cursor->index < count) {
            return &events[cursor->index++];
        }
        int announcement_count;
        const Event *announcements = world_announcements(world, cursor->map, &announcement_count);
        if (cursor->index < count + announcement_count) {
            return &announcements[cursor->index++ - count];
        }
    }
    return cursor->index < world->event_count ? &world->events[cursor->index++] : NULL;
}

Tick world_tick(const World *world) {
    return world->tick;
}

const Flags *world_flags(const World *world) {
    return &world->flags;
}

Flags world_swap_flags(World *world, Flags flags) {
    Flags old = world->flags;
    world->flags = flags;
    return old;
}

static uint64_t hash_long(uint64_t hash, uint64_t value) {
    return hash_word(hash_word(hash, (uint32_t)value), (uint32_t)(value >> 32));
}

static uint64_t hash_notes(uint64_t hash, const Notes *notes) {
    for (const Note *note = notes->all; note != END_OF(notes->all, notes->count); note++) {
        hash = hash_int(hash_text(hash_text(hash, note->name), note->text), note->number);
        hash = hash_text(hash, note->table ? note->table : "");
    }
    return hash;
}

static uint64_t hash_member(uint64_t hash, const Member *member) {
    hash = hash_notes(hash, &member->notes);
    hash = hash_int(hash_int(hash_int(hash, member->present), member->map), member->bound_for);
    for (int i = 0; i < member->inventory.count; i++) {
        const Stock *stock = &member->inventory.stocks[i];
        hash = hash_int(hash_text(hash, stock->item), stock->count);
    }
    return hash_int(hash, member->conversation.dialogue ? member->conversation.node : NO_NODE);
}

uint64_t world_hash(const World *world) {
    uint64_t hash = hash_long(hash_word(HASH_START, world->tick), world->flags.digest);
    for (int map = 0; map < world->desc.atlas->map_count; map++) {
        if (world->places[map].sim) {
            hash = hash_long(hash_int(hash, map), sim_hash(world->places[map].sim));
        }
        if (world->places[map].board) {
            hash = hash_long(hash, world->places[map].board->digest);
        }
    }
    for (int squad = 0; squad < world->member_top; squad++) {
        hash = hash_member(hash, &world->members[squad]);
    }
    return hash_int(hash_notes(hash, &world->notes), world->claim_count - world->settled_count);
}
