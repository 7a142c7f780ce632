#include "server/world/claims.h"

#include <string.h>

// After more than this at once, as when a full lobby sets out, their room is made afresh, so that
// its pages go back to the system.
enum {
    CLAIMS_IN_A_RUSH = 32
};

const Deed *claims_waiting(const World *world, int index) {
    int at = world->settled_count + index;
    return at < world->claim_count ? &world->claims[at].deed : NULL;
}

const Deed *claims_next(const World *world, Span *span) {
    int64_t oldest = world->claims_gone + world->settled_count;
    span->first = span->first > oldest ? span->first : oldest;
    return span->first < span->end ? &world->claims[span->first++ - world->claims_gone].deed : NULL;
}

int claims_room(const World *world) {
    return world_most_claims(world->desc.max_squads) - world->claim_count;
}

static void stretch(const World *world, Span *span) {
    int64_t newest = world->claims_gone + world->claim_count;
    span->first = span->end > world->claims_gone + world->settled_count ? span->first : newest;
    span->end = newest + 1;
}

void claims_add(World *world, int squad, const Claim *claim) {
    const Deed *deed = &claim->deed;
    for (int other = 0; deed->receiver != GUEST && other < world->member_top; other++) {
        if (world->members[other].account == deed->receiver) {
            stretch(world, &world->members[other].claims);
        }
    }
    if (squad != NO_SQUAD || deed->note.name[0]) {
        stretch(world, squad == NO_SQUAD ? &world->note_claims : &world->members[squad].claims);
    }
    if (deed->guard.text[0] || deed->raises.text[0]) {
        stretch(world, &world->flag_claims);
    }
    world->claims[world->claim_count] = *claim;
    world->claims[world->claim_count].deed.note.table =
        deed->note.table ? alloc_text(deed->note.table) : NULL;
    world->claims[world->claim_count++].deed.account =
        squad == NO_SQUAD ? GUEST : world->members[squad].account;
}

// What the player's waiting claims would add to an item, or with a `sign` of -1 take from it.
static int64_t promised(const World *world, const Member *member, const char *item, int sign) {
    int64_t total = 0;
    const Deed *deed;
    for (Span span = member->claims; (deed = claims_next(world, &span));) {
        int share = (deed->account == member->account) -
                    (deed->receiver == member->account && member->account != GUEST);
        total += share ? int_max(0, share * sign * goods_count(&deed->goods, item)) : 0;
    }
    return total;
}

static int kinds_promised(const World *world, const Member *member) {
    int kinds = 0;
    const Deed *deed;
    for (Span span = member->claims; (deed = claims_next(world, &span));) {
        kinds += deed->account == member->account || deed->receiver == member->account
                     ? deed->goods.count
                     : 0;
    }
    return kinds;
}

int64_t claims_spendable(const World *world, int squad, const char *item) {
    const Member *member = &world->members[squad];
    return inventory_count(&member->inventory, item) - promised(world, member, item, -1);
}

Refusal claims_can_pay(const World *world, int squad, const Goods *goods) {
    const Member *member = &world->members[squad];
    int kinds = member->inventory.count + kinds_promised(world, member);
    for (const Stock *stock = goods->stocks; stock < goods->stocks + goods->count; stock++) {
        int64_t held = inventory_count(&member->inventory, stock->item);
        if (claims_spendable(world, squad, stock->item) + stock->count < 0) {
            return REFUSAL_NO_ITEM;
        }
        if (held + stock->count + promised(world, member, stock->item, 1) > MAX_ITEM_COUNT ||
            (held == 0 && ++kinds > MAX_INVENTORY_KINDS)) {
            return REFUSAL_FULL;
        }
    }
    return REFUSAL_NONE;
}

// The disk would refuse a guard that an earlier claim has raised, and with it all of its batch.
bool claims_take_guard(World *world, const char *key) {
    const Deed *deed;
    for (Span span = world->flag_claims; key[0] && (deed = claims_next(world, &span));) {
        if (!deed->clears && strcmp(deed->raises.text, key) == 0) {
            return false;
        }
    }
    return !key[0] || flags_claim(&world->flags, key);
}

// The loser of a race hears nothing: it would be news of a claim that may yet fail.
bool claims_file(World *world, int squad, const Claim *claim) {
    Refusal refusal = claims_room(world) == 0 ? REFUSAL_NOT_SAVED
                                              : claims_can_pay(world, squad, &claim->deed.goods);
    if (refusal) {
        world_refuse(world, squad, refusal, NULL, NULL);
        return false;
    }
    if (!claims_take_guard(world, claim->deed.guard.text)) {
        return false;
    }
    claims_add(world, squad, claim);
    return true;
}

void claims_file_flag(World *world, FlagKey flag) {
    if (claims_room(world) > 0) {
        claims_add(world, NO_SQUAD, &(Claim){.deed.raises = flag});
    }
}

void claims_drop_settled(World *world) {
    for (int i = 0; i < world->settled_count; i++) {
        free((char *)world->claims[i].deed.note.table);
    }
    if (world->settled_count > 0) {
        world->claim_count -= world->settled_count;
        world->claims_gone += world->settled_count;
        memmove(world->claims, world->claims + world->settled_count,
                (size_t)world->claim_count * sizeof(Claim));
        if (world->settled_count > CLAIMS_IN_A_RUSH) {
            RESIZE(world->claims, world->claim_count, world_most_claims(world->desc.max_squads));
        }
        world->settled_count = 0;
    }
}
