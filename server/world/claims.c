#include "server/world/claims.h"

#include <string.h>

const Deed *claims_waiting(const World *world, int index) {
    int at = world->settled_count + index;
    return at < world->claim_count ? &world->claims[at].deed : NULL;
}

// What the account's waiting claims would add to an item, or with a `sign` of -1 take from it.
static int64_t promised(const World *world, uint32_t account, const char *item, int sign) {
    int64_t total = 0;
    const Deed *deed;
    for (int i = 0; (deed = claims_waiting(world, i)); i++) {
        int share = (deed->account == account) - (deed->receiver == account && account != GUEST);
        total += share ? int_max(0, share * sign * goods_count(&deed->goods, item)) : 0;
    }
    return total;
}

static int kinds_promised(const World *world, uint32_t account) {
    int kinds = 0;
    const Deed *deed;
    for (int i = 0; (deed = claims_waiting(world, i)); i++) {
        kinds += deed->account == account || deed->receiver == account ? deed->goods.count : 0;
    }
    return kinds;
}

int64_t claims_spendable(const World *world, int squad, const char *item) {
    const Member *member = &world->members[squad];
    return inventory_count(&member->inventory, item) - promised(world, member->account, item, -1);
}

Refusal claims_can_pay(const World *world, int squad, const Goods *goods) {
    const Member *member = &world->members[squad];
    int kinds = member->inventory.count + kinds_promised(world, member->account);
    for (const Stock *stock = goods->stocks; stock < goods->stocks + goods->count; stock++) {
        int64_t held = inventory_count(&member->inventory, stock->item);
        if (claims_spendable(world, squad, stock->item) + stock->count < 0) {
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

// The disk would refuse a guard that an earlier claim has raised, and with it all of its batch.
bool claims_take_guard(World *world, const char *key) {
    const Deed *deed;
    for (int i = 0; key[0] && (deed = claims_waiting(world, i)); i++) {
        if (!deed->clears && strcmp(deed->raises.text, key) == 0) {
            return false;
        }
    }
    return !key[0] || flags_claim(&world->flags, key);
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
    if (!claims_take_guard(world, claim->deed.guard.text)) {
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

void claims_drop_settled(World *world) {
    if (world->settled_count > 0) {
        world->claim_count -= world->settled_count;
        memmove(world->claims, world->claims + world->settled_count,
                (size_t)world->claim_count * sizeof(Claim));
        world->settled_count = 0;
    }
}
