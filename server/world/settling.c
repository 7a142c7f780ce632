#include "server/world/settling.h"

#include "server/world/dialogue.h"
#include "server/world/drops.h"
#include "server/world/members.h"

static void hand_over(World *world, int squad, const Goods *goods, bool is_found) {
    inventory_add(&world->members[squad].inventory, goods);
    for (const Stock *stock = goods->stocks; stock < goods->stocks + goods->count; stock++) {
        if (stock->count != 0) {
            world_emit(world, squad,
                       (Event){.type = stock->count > 0 ? EVENT_GAINED : EVENT_SPENT,
                               .amount = (uint32_t)abs(stock->count),
                               .number = is_found,
                               .subject = stock->item});
        }
    }
}

static void pay(World *world, int squad, const Claim *claim) {
    hand_over(world, squad, &claim->deed.goods, claim->kind == CLAIM_OBJECT);
    // The goods are told of first, so whoever hears that a chest is open has what was in it.
    if (claim->kind == CLAIM_OBJECT) {
        world_emit(world, squad,
                   (Event){EVENT_INTERACTED, .on = claim->object, .amount = claim->family,
                           .subject = claim->subject.text, .text = claim->text});
    } else if (claim->kind == CLAIM_ANSWER) {
        dialogue_resume(world, squad, claim->next_node, claim->text);
    } else if (claim->kind == CLAIM_HEALING && sim_of_member(world, squad)) {
        sim_heal(sim_of_member(world, squad), squad, claim->healing);
    }
}

// An event owns no text, so the names are the deed's, which lasts until the events are sent.
static void receive(World *world, int squad, const Deed *gift) {
    Goods received = deed_received(gift);
    inventory_add(&world->members[squad].inventory, &received);
    for (int i = 0; i < received.count; i++) {
        world_emit(world, squad,
                   (Event){.type = EVENT_GAINED,
                           .amount = (uint32_t)received.stocks[i].count,
                           .subject = gift->goods.stocks[i].item});
    }
}

static void release(World *world, int squad, const Claim *claim) {
    if (claim->deed.guard.text[0] &&
        !flags_has(&world->flags, claim->deed.guard.text)) { // by the operator, meanwhile
        flags_clear(&world->flags, claim->deed.guard.text);
    }
    if (squad != NO_SQUAD) {
        world_refuse(world, squad, REFUSAL_NOT_SAVED, claim->subject.text, NULL);
    }
    if (squad != NO_SQUAD && claim->kind == CLAIM_ANSWER) {
        dialogue_resume(world, squad, world->members[squad].conversation.node, "");
    }
}

static void change_flags(World *world, const Deed *deed) {
    if (deed->guard.text[0]) {
        flags_set(&world->flags, deed->guard.text);
    }
    if (deed->clears) {
        flags_clear_matching(&world->flags, deed->raises.text);
    } else if (deed->raises.text[0]) {
        flags_set(&world->flags, deed->raises.text);
    }
}

// A map stays loaded while its claims wait.
static void tell_map(World *world, const Claim *claim, bool saved) {
    Sim *sim = world->places[claim->map].sim;
    if (claim->kind == CLAIM_THROW) {
        sim_settle_throw(sim, claim->grenade, saved);
    } else if (claim->kind == CLAIM_DEAL) {
        world_tell_script(
            world, claim->map,
            (ScriptEvent){SCRIPT_SETTLED, .number = claim->deal, .has_failed = !saved});
    } else if (claim->takes_object) {
        sim_begin_tick(sim);
        sim_settle_pickup(sim, claim->object, saved);
    } else if (claim->kind == CLAIM_DROP && !saved) {
        sim_begin_tick(sim);
        drops_lay_down(world, claim);
    }
}

// A player who has left meanwhile is paid in the save, and finds the goods there on coming back.
static void settle(World *world, const Claim *claim, bool saved) {
    int squad = members_find(world, claim->deed.account);
    tell_map(world, claim, saved);
    if (!saved) {
        release(world, squad, claim);
        return;
    }
    change_flags(world, &claim->deed);
    if (claim->deed.note.name[0] && (squad != NO_SQUAD || claim->deed.account == GUEST)) {
        notes_apply(squad == NO_SQUAD ? &world->notes : &world->members[squad].notes,
                    &claim->deed.note);
    }
    if (squad != NO_SQUAD) {
        pay(world, squad, claim);
    }
    int receiver = members_find(world, claim->deed.receiver);
    if (receiver != NO_SQUAD) {
        receive(world, receiver, &claim->deed);
    }
}

void settling_close_claims(World *world, uint32_t count, bool saved) {
    for (; count > 0 && world->settled_count < world->claim_count; count--) {
        settle(world, &world->claims[world->settled_count++], saved);
    }
}
