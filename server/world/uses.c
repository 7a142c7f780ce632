#include "server/world/uses.h"

#include <stdio.h>

#include "common/base/hash.h"
#include "common/base/text.h"
#include "common/map/raycast.h"
#include "server/world/claims.h"
#include "server/world/deals.h"
#include "server/world/dialogue.h"
#include "server/world/drops.h"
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

// With no point, it is where the first of the squad stands. A place to build on must be in sight,
// or being refused would tell what the fog hides.
static Refusal aim_ability(const Sim *sim, int squad, const Gear *ability, Vec2 *at) {
    bool builds = ability->aim == (float)AIM_AT_A_PLACE;
    BodyReport body;
    for (int rank = 0; sim_report_soldier(sim, squad, rank, &body); rank++) {
        *at = body.hp > 0 && (vec2_is_zero(*at) || ability->aim == (float)AIM_AT_NOTHING) ? body.at
                                                                                          : *at;
        *at = builds && body.hp > 0 ? cell_centre(cell_at(*at)) : *at;
        if (body.hp > 0 && vec2_within(body.at, *at, ability->range) &&
            (!builds || raycast_clear(sim_map(sim), body.at, *at))) {
            return !builds || sim_has_room_at(sim, (Circle){*at, ability->radius - BUILDING_SLACK})
                       ? REFUSAL_NONE
                       : REFUSAL_IN_THE_WAY;
        }
    }
    return REFUSAL_OUT_OF_REACH;
}

// The script hears at once, so what it makes is saved together with the price.
static void use_ability(World *world, Sim *sim, const Request *request, const Gear *ability) {
    int squad = request->squad;
    Vec2 extent = tilemap_extent(sim_map(sim));
    Vec2 at = box_nearest((Box){.high = extent}, request->at);
    Claim claim = {.kind = CLAIM_GOODS};
    goods_add(&claim.deed.goods, ability->name, -(int32_t)ability->cost);
    Refusal refusal = sim_cooldown(sim, squad, ability->name) > 0
                          ? REFUSAL_NOT_READY
                          : aim_ability(sim, squad, ability, &at);
    refusal = refusal ? refusal : claims_can_pay(world, squad, &claim.deed.goods);
    refusal = refusal || sim_start_cooldown(sim, squad, ability) ? refusal : REFUSAL_NOT_READY;
    if (refusal) {
        world_refuse(world, squad, refusal, ability->name, NULL);
    } else if (ability->cost == 0 || claims_file(world, squad, &claim)) {
        world_emit(world, squad,
                   (Event){EVENT_USED, .amount = (uint32_t)sim_cooldown(sim, squad, ability->name),
                           .at = at, .subject = ability->name});
    }
}

static void items_use(World *world, Sim *sim, const Request *request) {
    int squad = request->squad;
    int gear = armoury_find_gear(&world->armoury, request->item, REMEDIES | ABILITIES);
    if (inventory_count(&world->members[squad].inventory, request->item) == 0) {
        world_refuse(world, squad, REFUSAL_NO_ITEM, request->item, NULL);
    } else if (gear != NO_GEAR && world->armoury.gear[gear].kind == GEAR_ABILITY) {
        use_ability(world, sim, request, &world->armoury.gear[gear]);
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

// A kit that every newcomer gets could otherwise be heaped up by joining under new names.
static bool would_give_a_loan(const World *world, const Request *request) {
    char name[sizeof "lent." + sizeof request->item];
    snprintf(name, sizeof name, "lent.%s", request->item);
    int64_t left = claims_spendable(world, request->squad, request->item) - request->count;
    return left >= 0 && left < deals_note(world, request->squad, name).number;
}

static void items_give(World *world, const Sim *sim, const Request *request) {
    Claim claim = {.kind = CLAIM_GOODS};
    goods_add(&claim.deed.goods, request->item, -request->count);
    Refusal refusal = check_receiver(world, sim, request->squad, request->receiver);
    if (!refusal) {
        claim.deed.receiver = world->members[request->receiver].account;
        Goods received = deed_received(&claim.deed);
        refusal = would_give_a_loan(world, request)
                      ? REFUSAL_LENT
                      : claims_can_pay(world, request->receiver, &received);
    }
    if (refusal) {
        world_refuse(world, request->squad, refusal, request->item, NULL);
    } else {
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
    Claim claim = {.kind = CLAIM_OBJECT,
                   .family = use->object->family,
                   .deed.goods = *goods,
                   .map = use->world->members[use->squad].map,
                   .object = sim_object_truth(use->sim, use->index).id,
                   .takes_object = sim_object_needs_no_flag(use->sim, use->index)};
    Error ignored; // the author was told when the world was loaded
    if (!flag_name_check(sets, &ignored)) {
        refuse(use, REFUSAL_BROKEN, NULL);
        return;
    }
    claim.deed.raises = flag_key(use->map, sets);
    if (level_object_is_consumed(use->object) && !claim.takes_object) {
        TEXT_COPY(claim.deed.guard.text, use->key);
    }
    bool is_news = claim.takes_object || claim.deed.guard.text[0] ||
                   (sets && !flags_has(&use->world->flags, claim.deed.raises.text));
    TEXT_COPY(claim.subject.text, use->key);
    TEXT_COPY(claim.text, text ? text : "");
    if (!is_news || use->world->members[use->squad].account == GUEST) {
        world_emit(use->world, use->squad,
                   (Event){EVENT_INTERACTED, .on = claim.object, .amount = claim.family,
                           .subject = use->key, .text = world_keep_text(use->world, text)});
    } else if (claims_file(use->world, use->squad, &claim) && claim.takes_object) {
        sim_take_pickup(use->sim, use->index);
    }
}

static void open_chest(const Using *use) {
    Rng rng = {hash_text(hash_word(HASH_START, use->world->desc.loot_seed), use->key)};
    if (sim_object_needs_no_flag(use->sim, use->index)) { // many may have that key
        rng.state += use->world->tick;
    }
    Goods goods;
    Error ignored;
    if (atlas_roll_loot(use->world->desc.atlas, level_object_text(use->object, "loot"), rng, &goods,
                        &ignored)) {
        take_effect(use, &goods);
    } else {
        refuse(use, REFUSAL_BROKEN, NULL); // and stays shut, so mending the world loses nothing
    }
}

static void show_text(const Using *use) {
    take_effect(use, &(Goods){0});
}

static void talk(const Using *use) {
    const char *name = level_object_text(use->object, "dialogue");
    const Dialogue *dialogue = atlas_find_dialogue(use->world->desc.atlas, name);
    if (name && !dialogue) {
        refuse(use, REFUSAL_BROKEN, NULL);
        return;
    }
    show_text(use);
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
        [FAMILY_PICKUP] = open_chest,
        [FAMILY_NPC] = talk,
        [FAMILY_PORTAL] = travel,
    };
    const Level *level = sim_level(sim);
    const LevelObject *object = &level->objects[index];
    Using use = {world, sim, squad, index, object, level->name, sim_object_key(sim, index)};
    ObjectState state = sim_object_state_for(sim, index, squad);
    const char *why_locked = level_object_text(object, "locked");
    if (state == OBJECT_READY) {
        (USES[object->family] ? USES[object->family] : show_text)(&use);
        sim_switch_lamps(sim, index);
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
    default:
        explain_lock(world, sim, request);
    }
}

// A squad may have left in the tick that it asked, or be no player's.
static void answer(World *world, int map, const Request *request) {
    Sim *sim = world->places[map].sim;
    if (request->kind == REQUEST_DROP) {
        drops_answer(world, map, request);
    } else if (request->squad == NO_SQUAD) {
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
    for (const Request *all;
         all = sim_requests(place->sim, &count), place->requests_answered < count;) {
        Request request = all[place->requests_answered++]; // answering it may move the list
        answer(world, map, &request);
    }
}
