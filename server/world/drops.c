#include "server/world/drops.h"

#include "common/base/text.h"
#include "server/world/claims.h"

void drops_lay_down(World *world, const Claim *drop) {
    Sim *sim = world->places[drop->map].sim;
    const Goods *goods = &drop->deed.goods;
    LevelObject pickup;
    Error ignored; // a map can be too full for it
    if (drop->dropper == NO_SQUAD ||
        !level_object_make(&pickup, "pickup", "", drop->at, &ignored)) {
        return;
    }
    Buffer loot = {0};
    bool has_key = false;
    for (const Stock *stock = goods->stocks; stock < goods->stocks + goods->count; stock++) {
        buffer_format(&loot, "%s%s:%d", loot.size ? ", " : "", stock->item, stock->count);
        has_key |= flags_has(&world->desc.atlas->keys, stock->item);
    }
    level_object_set(&pickup, "loot", (const char *)loot.bytes, &ignored);
    level_object_set(&pickup, STYLE_PROPERTY, goods->stocks[0].item, &ignored);
    buffer_free(&loot);
    int index = sim_make_object(sim, pickup, &ignored);
    if (index >= 0) {
        sim_mark_drop(sim, index, drop->dropper, has_key);
    }
}

void drops_answer(World *world, int map, const Request *request) {
    Claim claim = {.kind = CLAIM_DROP, .dropper = request->dropper, .map = map, .at = request->at};
    Error ignored; // the author was told when the world was loaded
    if (!atlas_roll_loot(world->desc.atlas, world->armoury.units[request->unit].drops,
                         (Rng){(uint64_t)request->luck}, &claim.deed.goods, &ignored) ||
        claim.deed.goods.count == 0) {
        return;
    }
    const Member *earner = request->squad == NO_SQUAD ? NULL : &world->members[request->squad];
    if (!earner || !earner->present || earner->account == GUEST ||
        !claims_file(world, request->squad, &claim)) {
        drops_lay_down(world, &claim);
    }
}
