#include "server/world/settling.h"

#include "server/world/dialogue.h"
#include "server/world/members.h"

static void pay(World *world, int squad, const Claim *claim) {
    const Goods *goods = &claim->deed.goods;
    inventory_add(&world->members[squad].inventory, goods);
    for (const Stock *stock = goods->stocks; stock < goods->stocks + goods->count; stock++) {
        if (stock->count != 0) {
            world_emit(world, squad,
                       (Event){.type = stock->count > 0 ? EVENT_GAINED : EVENT_SPENT,
                               .amount = (uint32_t)abs(stock->count),
                               .subject = stock->item});
        }
    }
    // The goods are told of first, so whoever hears that a chest is open has what was in it.
    if (claim->kind == CLAIM_OBJECT) {
        world_report_use(world, squad, (FamilyId)claim->number, claim->subject.text, claim->text);
    } else if (claim->kind == CLAIM_ANSWER) {
        dialogue_resume(world, squad, claim->number);
    } else if (sim_of_member(world, squad)) {
        sim_heal(sim_of_member(world, squad), squad);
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
        dialogue_resume(world, squad, world->members[squad].conversation.node);
    }
}

// A player who has left meanwhile is paid in the save, and finds the goods there on coming back.
static void settle(World *world, const Claim *claim, bool saved) {
    int squad = members_find(world, claim->deed.account);
    if (!saved) {
        release(world, squad, claim);
        return;
    }
    const FlagKey *keys[] = {&claim->deed.guard, &claim->deed.raises};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i]->text[0]) {
            flags_set(&world->flags, keys[i]->text);
        }
    }
    if (squad != NO_SQUAD) {
        pay(world, squad, claim);
    }
}

void settling_close_claims(World *world, uint32_t count, bool saved) {
    for (; count > 0 && world->settled_count < world->claim_count; count--) {
        settle(world, &world->claims[world->settled_count++], saved);
    }
}
