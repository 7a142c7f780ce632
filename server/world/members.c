#include "server/world/members.h"

#include "common/base/guess.h"
#include "common/base/text.h"
#include "server/world/claims.h"
#include "server/world/dialogue.h"
#include "server/world/teams.h"

#include <stdio.h>
#include <string.h>

static Note commission_note(const World *world, int map, const char *part) {
    char name[MAX_LABEL_BYTES + 16];
    snprintf(name, sizeof name, "%s.%s", world->desc.atlas->maps[map].name, part);
    const Note *note = notes_find(&world->notes, name);
    return note ? *note : (Note){0};
}

static void bind_for(World *world, Member *member, int map) {
    if (member->bound_for != NO_MAP) {
        world->places[member->bound_for].awaited--;
    }
    member->bound_for = map;
    if (map != NO_MAP && !world->places[map].was_wanted && !world->places[map].sim) {
        world->places[map].commission =
            (Commission){commission_note(world, map, "seed"), commission_note(world, map, "goal"),
                         commission_note(world, map, "difficulty"), .terms = ""};
        Note terms = commission_note(world, map, "terms");
        TEXT_COPY(world->places[map].commission.terms, terms.table ? terms.table : terms.text);
    }
    if (map != NO_MAP) {
        world->places[map].awaited++;
        world->places[map].was_wanted = true;
    }
}

// Returns whether it was one.
static bool set_resident(Place *place, uint32_t account, bool is_one) {
    int index = (int)(account / 64 % RESIDENT_WORDS);
    place->last_resident_word = int_max(place->last_resident_word, index);
    uint64_t *word = &place->residents[index];
    uint64_t bit = (uint64_t)(account != GUEST) << account % 64;
    bool was_one = *word & bit;
    *word = is_one ? *word | bit : *word & ~bit;
    return was_one;
}

// One that leaves the game stays a resident, unless it is on its way to another server's map.
static void put_on_map(World *world, Member *member, int map) {
    int squad = (int)(member - world->members);
    if (map != member->map && !member->only_watches) {
        panel_free(&member->shown.panel);
        member->shown.version++;
        world_tell_script(world, member->map, (ScriptEvent){SCRIPT_LEFT, .squad = squad});
        world_tell_script(
            world, map, (ScriptEvent){SCRIPT_ENTERED, squad, .has_returned = member->is_returning});
    }
    if (member->map != NO_MAP) {
        world->places[member->map].occupants--;
        set_resident(&world->places[member->map], member->account,
                     member->bound_for == NO_MAP || member->bound_for == member->map);
    }
    member->map = map;
    member->is_returning = false;
    if (map != NO_MAP) {
        world->places[map].occupants++;
        world->places[map].was_wanted = true;
        set_resident(&world->places[map], member->account, true);
    }
}

void members_forget(Member *member) {
    inventory_free(&member->inventory);
    notes_free(&member->notes);
    if (member->menu) {
        dialogue_free(member->menu);
    }
    free(member->menu);
    panel_free(&member->shown.panel);
    free_all((void *const *)member->names, MAX_SQUAD_SOLDIERS);
    *member = (Member){.map = NO_MAP, .bound_for = NO_MAP};
}

static Member *admit(World *world, int squad, uint32_t account) {
    Member *member = &world->members[squad];
    *member = (Member){.present = true, .account = account, .map = NO_MAP, .bound_for = NO_MAP};
    member->joined = world->tick;
    member->claims.end = world->claims_gone + world->claim_count; // it may have left some behind
    world->member_top = int_max(world->member_top, squad + 1);
    return member;
}

static void leave(World *world, int squad) {
    Member *member = &world->members[squad];
    if (sim_of_member(world, squad)) {
        sim_remove_squad(sim_of_member(world, squad), squad);
    }
    put_on_map(world, member, NO_MAP);
    bind_for(world, member, NO_MAP);
    members_forget(member);
}

// One whose map is no longer in the world starts afresh, with what they carried. One who changes
// teams starts at its spawn, with the same soldiers and wounds.
static void join(World *world, int squad, const JoinInput *input) {
    const Atlas *atlas = world->desc.atlas;
    const SavedSquad *saved = input->squad ? input->squad : &(SavedSquad){0};
    const char *asked = input->team && input->team[0] ? input->team : saved->team;
    bool changes_teams =
        saved->team[0] && atlas_find_team(atlas, saved->team) != atlas_find_team(atlas, asked);
    int map = atlas_find_map_exactly(atlas, input->map ? input->map : "");
    int team = teams_choose(world, asked);
    Member *member = admit(world, squad, input->account);
    member->team = team;
    member->only_watches = input->only_watches;
    TEXT_COPY(member->name, input->name ? input->name : "");
    if (map != NO_MAP) {
        member->joining = saved->desc;
        for (int i = 0; i < saved->desc.soldier_count; i++) {
            TEXT_COPY(member->joining.soldiers[i].unit,
                      atlas_name_unit(atlas, saved->desc.soldiers[i].unit));
        }
        member->joining.gathers = changes_teams || saved->is_arriving;
        TEXT_COPY(member->arrival, saved->is_arriving && !changes_teams ? saved->arrival : "");
    }
    bind_for(world, member, map == NO_MAP || changes_teams ? atlas->start : map);
    member->is_returning =
        member->bound_for == map && !saved->is_arriving && saved->desc.soldier_count > 0;
}

static void inherit(World *world, int squad, const KeyInput *key) {
    Claim claim = {{.receiver = world->members[squad].account, .is_bequest = true},
                   .kind = CLAIM_GOODS};
    goods_add(&claim.deed.goods, key->item ? key->item : "", -1);
    Goods received = deed_received(&claim.deed);
    if (claims_room(world) > 0 && claim.deed.receiver != GUEST &&
        members_find(world, key->account) == NO_SQUAD && !claims_can_pay(world, squad, &received)) {
        claims_add(world, NO_SQUAD, &claim);
        world->claims[world->claim_count - 1].deed.account = key->account;
    }
}

void members_apply(World *world, const Input *input) {
    int squad = (int)input->squad;
    Member *member = &world->members[squad];
    if (!member->present) {
        if (input->kind == INPUT_JOIN) {
            join(world, squad, &input->join);
        }
    } else if (input->kind == INPUT_LEAVE) {
        leave(world, squad);
    } else if (input->kind == INPUT_ITEM && input->item.count <= MAX_ITEM_COUNT) {
        inventory_set(&member->inventory, input->item.name ? input->item.name : "",
                      (int32_t)input->item.count);
    } else if (input->kind == INPUT_KEY) {
        inherit(world, squad, &input->key);
    } else if (input->kind == INPUT_TURN_BACK && member->map != NO_MAP &&
               member->bound_for != NO_MAP) {
        world_refuse(world, squad, REFUSAL_NOT_SAVED,
                     world->desc.atlas->maps[member->bound_for].name, NULL);
        bind_for(world, member, NO_MAP);
    }
}

static bool enter(World *world, int squad, Sim *sim, const SquadDesc *desc) {
    bool fits = sim_add_squad(sim, squad, desc);
    if (fits) {
        sim_lend_inventory(sim, squad, &world->members[squad].inventory);
    }
    return fits;
}

bool members_place(World *world, int squad, uint32_t account, int map, const SquadDesc *desc) {
    bool fits = !world->members[squad].present && enter(world, squad, world->places[map].sim, desc);
    if (fits) {
        admit(world, squad, account)->team = desc->team;
        put_on_map(world, &world->members[squad], map);
    }
    return fits;
}

void members_name_soldier(Member *member, int rank, const char *name) {
    char *copy = name ? alloc_text(name) : NULL;
    free(member->names[rank]);
    member->names[rank] = copy;
    member->names_version++;
}

bool members_equip(World *world, int squad, SquadDesc desc, const char *const *names) {
    Member *member = &world->members[squad];
    Sim *sim = sim_of_member(world, squad);
    if (!sim_replace_soldiers(sim, squad, &desc)) {
        return false;
    }
    for (int rank = 0; rank < MAX_SQUAD_SOLDIERS; rank++) {
        members_name_soldier(member, rank, rank < desc.soldier_count ? names[rank] : NULL);
    }
    return true;
}

void members_change_team(World *world, int squad, int team) {
    Sim *sim = sim_of_member(world, squad);
    SquadDesc desc = sim_describe_squad(sim, squad);
    desc.team = world->members[squad].team = team;
    desc.gathers = true;
    desc.at = teams_take_spawn(world, sim, team);
    sim_remove_squad(sim, squad);
    enter(world, squad, sim, &desc); // it fits, since it has just made room
    world->members[squad].names_version++;
    world->aim_version++;
}

// Once for each unit.
static void tell_of_stand_ins(World *world, int squad, const SquadDesc *desc) {
    for (int i = 0; i < desc->soldier_count; i++) {
        const char *unit = desc->soldiers[i].unit;
        bool is_news = unit[0] && armoury_find_unit(&world->armoury, unit) == NO_UNIT;
        for (int earlier = 0; earlier < i; earlier++) {
            is_news &= strcmp(desc->soldiers[earlier].unit, unit) != 0;
        }
        if (is_news) {
            world_emit(world, squad,
                       (Event){EVENT_REPLACED, .subject = unit,
                               .text = world->armoury.units[USUAL_GUNNER].name});
        }
    }
}

// A portal's arrival is checked when the world is read, but a script's cannot be.
static bool take_arrival(World *world, const Member *member, Sim *sim, Vec2 *at) {
    if (sim_take_spawn(sim, member->arrival, at)) {
        return true;
    }
    const Level *level = sim_level(sim);
    Guess guess = {.typed = member->arrival};
    for (int i = 0; i < level->object_count; i++) {
        guess_consider(&guess,
                       level->objects[i].family == FAMILY_SPAWN ? level->objects[i].name : "");
    }
    world_warn_once(world,
                    "a squad was sent to the map '%s', which has no spawn '%s' to arrive at%s",
                    level->name, member->arrival, guess_hint(&guess).text);
    world->script_errors += member->is_sent_by_a_script;
    return false;
}

// One whose saved map will not load starts again; if that one will not either, it waits.
static void join_map(World *world, int squad, Sim *sim) {
    Member *member = &world->members[squad];
    SquadDesc *desc = &member->joining;
    if (!sim) {
        *desc = (SquadDesc){0};
        member->is_returning = false;
        bind_for(world, member, world->desc.atlas->start);
        return;
    }
    desc->is_guest = member->account == GUEST;
    desc->team = member->team;
    bool has_spawn =
        desc->gathers && member->arrival[0] && take_arrival(world, member, sim, &desc->at);
    if ((desc->soldier_count == 0 || desc->gathers) && !has_spawn && !member->only_watches) {
        desc->at = teams_take_spawn(world, sim, member->team);
    }
    if (member->only_watches || enter(world, squad, sim, desc)) {
        if (desc->gathers) {
            world_emit(world, squad,
                       (Event){EVENT_TRAVELLED, .at = desc->at,
                               .subject = world->desc.atlas->maps[member->bound_for].name});
        } else if (!member->only_watches && desc->soldier_count > 0) {
            // Walls that have come up in play are no reason to be let out.
            if (!set_resident(&world->places[member->bound_for], member->account, true)) {
                sim_rescue_squad(sim, squad);
            }
            tell_of_stand_ins(world, squad, desc);
        }
        put_on_map(world, member, member->bound_for);
        bind_for(world, member, NO_MAP);
    }
}

static void cross(World *world, int squad, Sim *to) {
    Member *member = &world->members[squad];
    Sim *from = sim_of_member(world, squad);
    const char *name = world->desc.atlas->maps[member->bound_for].name;
    SquadDesc desc = sim_describe_squad(from, squad);
    desc.gathers = true;
    if (to && !member->arrival[0]) {
        desc.at = teams_take_spawn(world, to, member->team);
    }
    bool arrives = to && (!member->arrival[0] || take_arrival(world, member, to, &desc.at));
    if (arrives && to == from) {
        sim_move_squad(from, squad, desc.at);
        world->aim_version++; // its marker may have been at this portal
    } else if (arrives && enter(world, squad, to, &desc)) {
        sim_remove_squad(from, squad);
    } else {
        world_refuse(world, squad, REFUSAL_BROKEN, name, NULL);
        return;
    }
    dialogue_end(world, squad);
    put_on_map(world, member, member->bound_for);
    world_emit(world, squad, (Event){.type = EVENT_TRAVELLED, .subject = name, .at = desc.at});
}

void members_send(World *world, int squad, int map, const char *arrival) {
    Member *member = &world->members[squad];
    if (member->bound_for == NO_MAP) {
        if (map != member->map && sim_of_member(world, squad)) {
            sim_count_casualties(sim_of_member(world, squad), squad);
        }
        bind_for(world, member, map);
        TEXT_COPY(member->arrival, arrival ? arrival : "");
    }
}

void members_travel(World *world, int squad) {
    Member *member = &world->members[squad];
    if (!member->present || member->bound_for == NO_MAP ||
        place_needs_loading(&world->places[member->bound_for])) {
        return;
    }
    Sim *to = world->places[member->bound_for].sim;
    if (member->map == NO_MAP) {
        join_map(world, squad, to);
    } else {
        cross(world, squad, to);
        member->is_sent_by_a_script = false;
        bind_for(world, member, NO_MAP);
    }
}

int members_find(const World *world, uint32_t account) {
    for (int squad = 0; account != GUEST && squad < world->member_top; squad++) {
        if (world->members[squad].present && world->members[squad].account == account) {
            return squad;
        }
    }
    return NO_SQUAD;
}
