#include "server/world/uses.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "server/world/claims.h"
#include "server/world/dialogue.h"
#include "server/world/members.h"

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

static void items_use(World *world, const Sim *sim, const Request *request) {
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

static void items_pay_for_throw(World *world, Sim *sim, const Request *request) {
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

static void items_give(World *world, const Sim *sim, const Request *request) {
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

static void items_drop(World *world, const Request *request) {
    Claim claim = {.kind = CLAIM_GOODS};
    Error ignored; // the author was told when the world was loaded
    if (world->members[request->squad].account != GUEST &&
        atlas_roll_loot(world->desc.atlas, world->armoury.units[request->unit].drops,
                        (Rng){(uint64_t)request->luck}, &claim.deed.goods, &ignored) &&
        claim.deed.goods.count > 0) {
        claims_file(world, request->squad, &claim);
    }
}

typedef struct Using {
    World *world;
    Sim *sim;
    int squad, index;
    const LevelObject *object;
    const char *map, *key;
} Using;

static void refuse(const Using *use, Refusal refusal, const char *text) {
    world_refuse(use->world, use->squad, refusal, use->key, text);
}

// Shows its text, raises its flag, uses it up and pays: at once if none of that needs saving.
static void take_effect(const Using *use, const Goods *goods) {
    const char *text = level_object_text(use->object, "text");
    const char *sets = level_object_text(use->object, "sets");
    Claim claim = {.kind = CLAIM_OBJECT, .family = use->object->family, .deed.goods = *goods};
    Error ignored; // the author was told when the world was loaded
    if (!flag_name_check(sets, &ignored)) {
        refuse(use, REFUSAL_BROKEN, NULL);
        return;
    }
    claim.deed.raises = flag_key(use->map, sets);
    if (level_object_is_consumed(use->object)) {
        TEXT_COPY(claim.deed.guard.text, use->key);
    }
    bool is_news = claim.deed.guard.text[0] ||
                   (sets && !flags_has(&use->world->flags, claim.deed.raises.text));
    if (is_news && use->world->members[use->squad].account != GUEST) {
        TEXT_COPY(claim.subject.text, use->key);
        TEXT_COPY(claim.text, text ? text : "");
        claims_file(use->world, use->squad, &claim);
    } else {
        world_report_use(use->world, use->squad, use->object->family, use->key, text);
    }
}

static void open_chest(const Using *use) {
    Rng rng = {hash_text(hash_word(HASH_START, use->world->desc.loot_seed), use->key)};
    Goods goods;
    Error ignored;
    if (atlas_roll_loot(use->world->desc.atlas, level_object_text(use->object, "loot"), rng, &goods,
                        &ignored)) {
        take_effect(use, &goods);
    } else {
        refuse(use, REFUSAL_BROKEN, NULL); // and stays shut, so mending the world loses nothing
    }
}

static void notice(const Using *use) {
    take_effect(use, &(Goods){0});
}

static void talk(const Using *use) {
    const char *name = level_object_text(use->object, "dialogue");
    const Dialogue *dialogue = atlas_find_dialogue(use->world->desc.atlas, name);
    if (name && !dialogue) {
        refuse(use, REFUSAL_BROKEN, NULL);
        return;
    }
    notice(use);
    if (dialogue) {
        dialogue_begin(use->world, use->squad, dialogue, use->index);
    }
}

static void travel(const Using *use) {
    int map = atlas_portal_target(use->world->desc.atlas, use->world->members[use->squad].map,
                                  use->object);
    if (map == NO_MAP) {
        refuse(use, REFUSAL_BROKEN, NULL);
        return;
    }
    sim_halt_squad(use->sim, use->squad);
    members_send(use->world, use->squad, map, level_object_text(use->object, "arrival"));
}

static void use_object(World *world, Sim *sim, int squad, int index) {
    static void (*const USES[FAMILY_COUNT])(const Using *use) = {
        [FAMILY_CHEST] = open_chest,
        [FAMILY_NPC] = talk,
        [FAMILY_PORTAL] = travel,
    };
    const Level *level = sim_level(sim);
    const LevelObject *object = &level->objects[index];
    Using use = {world, sim, squad, index, object, level->name, sim_object_key(sim, index)};
    ObjectState state = sim_object_state_for(sim, index, squad);
    const char *why_locked = level_object_text(object, "locked");
    if (state == OBJECT_READY) {
        (USES[object->family] ? USES[object->family] : notice)(&use);
    } else if (state == OBJECT_USED) { // on the way to it
        refuse(&use, REFUSAL_NOTHING, NULL);
    } else if (object->family != FAMILY_TRIGGER || why_locked) {
        refuse(&use, REFUSAL_LOCKED, why_locked);
    }
}

static void raise_flag(World *world, const Sim *sim, const Request *request) {
    const Level *level = sim_level(sim);
    const char *name = level_object_text(&level->objects[request->object],
                                         request->kind == REQUEST_ALARM ? "alarm" : "sets");
    Error ignored;
    if (request->kind == REQUEST_USE_UP) {
        claims_file_flag(world, flag_key(level->name, sim_object_key(sim, request->object)));
    } else if (flag_name_check(name, &ignored)) {
        claims_file_flag(world, flag_key(level->name, name));
    }
}

static void explain_lock(World *world, const Sim *sim, const Request *request) {
    const LevelObject *door = &sim_level(sim)->objects[request->object];
    world_refuse(world, request->squad, REFUSAL_LOCKED, sim_object_key(sim, request->object),
                 level_object_text(door, "locked"));
}

static void answer_squad(World *world, Sim *sim, const Request *request) {
    switch (request->kind) {
    case REQUEST_OBJECT:
        use_object(world, sim, request->squad, request->object);
        break;
    case REQUEST_ANSWER:
        dialogue_choose(world, request->squad, request->answer);
        break;
    case REQUEST_ITEM:
        items_use(world, sim, request);
        break;
    case REQUEST_THROW:
        items_pay_for_throw(world, sim, request);
        break;
    case REQUEST_GIVE:
        items_give(world, sim, request);
        break;
    case REQUEST_DROP:
        items_drop(world, request);
        break;
    default:
        explain_lock(world, sim, request);
    }
}

// A squad may have left in the tick that it asked, or be no player's.
static void answer(World *world, Sim *sim, const Request *request) {
    if (request->squad == NO_SQUAD) {
        raise_flag(world, sim, request);
    } else if (request->squad < world->member_top && sim_of_member(world, request->squad) == sim) {
        answer_squad(world, sim, request);
    } else if (request->kind == REQUEST_THROW) {
        sim_settle_throw(sim, request->grenade, false);
    }
}

void uses_answer_requests(World *world, int map) {
    Place *place = &world->places[map];
    int count;
    const Request *requests = sim_requests(place->sim, &count);
    while (place->requests_answered < count) {
        answer(world, place->sim, &requests[place->requests_answered++]);
    }
}
