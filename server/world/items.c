#include "server/world/items.h"

#include "server/world/claims.h"

#define HANDING_RANGE 6.0f // between the nearest two of the squads

static bool is_already_healing(const World *world, int squad) {
    for (int i = world->settled_count; i < world->claim_count; i++) {
        const Claim *claim = &world->claims[i];
        if (claim->kind == CLAIM_HEALING && claim->deed.account == world->members[squad].account) {
            return true;
        }
    }
    return false;
}

void items_use(World *world, const Sim *sim, const Request *request) {
    int squad = request->squad;
    int gear = armoury_find_gear(&world->armoury, request->item, REMEDIES);
    if (inventory_count(&world->members[squad].inventory, request->item) == 0) {
        world_refuse(world, squad, REFUSAL_NO_ITEM, request->item, NULL);
    } else if (gear == NO_GEAR || !sim_can_heal(sim, squad) || is_already_healing(world, squad)) {
        world_refuse(world, squad, REFUSAL_NO_USE, request->item, NULL);
    } else {
        Claim claim = {.kind = CLAIM_HEALING, .healing = (int)world->armoury.gear[gear].heal};
        goods_add(&claim.deed.goods, request->item, -1);
        claims_file(world, squad, &claim);
    }
}

void items_pay_for_throw(World *world, Sim *sim, const Request *request) {
    Claim claim = {.kind = CLAIM_THROW,
                   .grenade = request->grenade,
                   .map = world->members[request->squad].map};
    goods_add(&claim.deed.goods, request->item, -1);
    if (!claims_file(world, request->squad, &claim)) {
        sim_settle_throw(sim, request->grenade, false);
    }
}

static Refusal check_receiver(const World *world, const Sim *sim, int giver, int receiver) {
    if (receiver == giver || receiver >= world->member_top || !world->members[receiver].present ||
        world->members[receiver].account == GUEST) {
        return REFUSAL_NO_FRIEND;
    }
    bool is_near = sim_of_member(world, receiver) == sim &&
                   sim_squads_are_near(sim, giver, receiver, HANDING_RANGE);
    return is_near ? REFUSAL_NONE : REFUSAL_OUT_OF_REACH;
}

void items_give(World *world, const Sim *sim, const Request *request) {
    Claim claim = {.kind = CLAIM_GOODS};
    goods_add(&claim.deed.goods, request->item, -request->count);
    Refusal refusal = check_receiver(world, sim, request->squad, request->receiver);
    if (!refusal) {
        claim.deed.receiver = world->members[request->receiver].account;
        Goods received = deed_received(&claim.deed);
        refusal = claims_can_pay(world, request->receiver, &received);
    }
    if (refusal) {
        world_refuse(world, request->squad, refusal, request->item, NULL);
    } else {
        claims_file(world, request->squad, &claim);
    }
}

void items_drop(World *world, const Request *request) {
    Claim claim = {.kind = CLAIM_GOODS};
    Error ignored; // the author was told when the world was loaded
    if (world->members[request->squad].account != GUEST &&
        atlas_roll_loot(world->desc.atlas, world->armoury.units[request->unit].drops,
                        (Rng){(uint64_t)request->luck}, &claim.deed.goods, &ignored) &&
        claim.deed.goods.count > 0) {
        claims_file(world, request->squad, &claim);
    }
}
