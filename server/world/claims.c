#include "server/world/claims.h"

#include "server/world/dialogue.h"
#include "server/world/members.h"
#include "server/world/uses.h"

#include <string.h>

const Deed *world_claim(const World *world, int index) {
    int at = world->settled_count + index;
    return at < world->claim_count ? &world->claims[at].deed : NULL;
}

// What the account's waiting claims would add to an item, or with a `sign` of -1 take from it.
static int64_t promised(const World *world, uint32_t account, const char *item, int sign) {
    int64_t total = 0;
    const Deed *deed;
    for (int i = 0; (deed = world_claim(world, i)); i++) {
        total += deed->account == account ? int_max(0, sign * goods_count(&deed->goods, item)) : 0;
    }
    return total;
}

static int kinds_promised(const World *world, uint32_t account) {
    int kinds = 0;
    const Deed *deed;
    for (int i = 0; (deed = world_claim(world, i)); i++) {
        kinds += deed->account == account ? deed->goods.count : 0;
    }
    return kinds;
}

Refusal claims_can_pay(const World *world, int squad, const Goods *goods) {
    const Member *member = &world->members[squad];
    int kinds = member->inventory.count + kinds_promised(world, member->account);
    for (const Stock *stock = goods->stocks; stock < goods->stocks + goods->count; stock++) {
        int64_t held = inventory_count(&member->inventory, stock->item);
        if (held + stock->count - promised(world, member->account, stock->item, -1) < 0) {
            return REFUSAL_NO_ITEM;
        }
        if (held + stock->count + promised(world, member->account, stock->item, 1) >
                MAX_ITEM_COUNT ||
            (held == 0 && ++kinds > MAX_INVENTORY_KINDS)) {
            return REFUSAL_FULL;
        }
    }
    return REFUSAL_NONE;
}

// The loser of a race hears nothing: it would be news of a claim that may yet fail.
bool claims_file(World *world, int squad, const Claim *claim) {
    Refusal refusal = world->claim_count == MAX_CLAIMS
                          ? REFUSAL_NOT_SAVED
                          : claims_can_pay(world, squad, &claim->deed.goods);
    if (refusal) {
        world_refuse(world, squad, refusal, NULL, NULL);
        return false;
    }
    if (claim->deed.guard.text[0] && !flags_claim(&world->flags, claim->deed.guard.text)) {
        return false;
    }
    world->claims[world->claim_count] = *claim;
    world->claims[world->claim_count++].deed.account = world->members[squad].account;
    return true;
}

void claims_file_flag(World *world, FlagKey flag) {
    if (world->claim_count < MAX_CLAIMS) {
        world->claims[world->claim_count++] = (Claim){.deed = {GUEST, .raises = flag}};
    }
}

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
        uses_report(world, squad, (FamilyId)claim->number, claim->subject.text, claim->text);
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

void claims_settle(World *world, uint32_t count, bool saved) {
    for (; count > 0 && world->settled_count < world->claim_count; count--) {
        settle(world, &world->claims[world->settled_count++], saved);
    }
}

void claims_drop_settled(World *world) {
    if (world->settled_count > 0) {
        world->claim_count -= world->settled_count;
        memmove(world->claims, world->claims + world->settled_count,
                (size_t)world->claim_count * sizeof(Claim));
        world->settled_count = 0;
    }
}
