#include "server/world/deals.h"

#include <string.h>

#include "server/world/claims.h"

static uint32_t account_of(const World *world, int squad) {
    return squad == NO_SQUAD ? GUEST : world->members[squad].account;
}

static const Notes *notes_of(const World *world, int squad) {
    return squad == NO_SQUAD ? &world->notes : &world->members[squad].notes;
}

Span deals_span(const World *world, int squad) {
    return squad == NO_SQUAD ? world->note_claims : world->members[squad].claims;
}

Note deals_note(const World *world, int squad, const char *name) {
    const Note *saved = notes_find(notes_of(world, squad), name);
    Note note = saved ? *saved : (Note){0};
    uint32_t account = account_of(world, squad);
    const Deed *deed;
    for (Span span = deals_span(world, squad);
         (squad == NO_SQUAD || account != GUEST) && (deed = claims_next(world, &span));) {
        if (deed->account == account && strcmp(deed->note.name, name) == 0) {
            int32_t before = deed->note.adds ? note.number : 0;
            note = deed->note;
            note.number = int_clamp(before + note.number, -MAX_ITEM_COUNT, MAX_ITEM_COUNT);
        }
    }
    return note;
}

int32_t deals_item_count(const World *world, int squad, const char *item) {
    uint32_t account = account_of(world, squad);
    int32_t count = inventory_count(&world->members[squad].inventory, item);
    const Deed *deed;
    for (Span span = deals_span(world, squad);
         account != GUEST && (deed = claims_next(world, &span));) {
        count += ((deed->account == account) - (deed->receiver == account)) *
                 goods_count(&deed->goods, item);
    }
    return count;
}

bool deals_flag(const World *world, const char *key) {
    bool is_set = flags_has(&world->flags, key);
    const Deed *deed;
    for (Span span = world->flag_claims; (deed = claims_next(world, &span));) {
        is_set = deed->clears ? is_set && !flag_matches(deed->raises.text, key)
                              : is_set || strcmp(deed->guard.text, key) == 0 ||
                                    strcmp(deed->raises.text, key) == 0;
    }
    return is_set;
}

static bool has_room_for(const World *world, int squad, const DealNotes *notes) {
    const Notes *held = notes_of(world, squad);
    int count = held->count;
    bool grows = false;
    for (const Note *note = notes->all; note < notes->all + notes->count; note++) {
        bool is_new = !note_is_blank(note) && !notes_find(held, note->name);
        count += is_new;
        grows |= is_new;
    }
    const Deed *deed;
    for (Span span = deals_span(world, squad); grows && (deed = claims_next(world, &span));) {
        count += deed->account == account_of(world, squad) && deed->note.name[0] &&
                 !notes_find(held, deed->note.name);
    }
    return !grows || count <= (squad == NO_SQUAD ? MAX_WORLD_NOTES : MAX_PLAYER_NOTES);
}

// NULL if there is nothing against it. Guests are passed over, but can pay for nothing.
static const char *objection_to(const World *world, const Deal *deal, const Goods *net) {
    int players = 0;
    for (int i = 0; i < deal->squad_count; i++) {
        int squad = deal->squads[i];
        Refusal refusal = claims_can_pay(world, squad, &deal->takes);
        if (refusal || (refusal = claims_can_pay(world, squad, net))) {
            return refusal_name(refusal);
        }
        if (!has_room_for(world, squad, &deal->own)) {
            return refusal_name(REFUSAL_FULL);
        }
        players += account_of(world, squad) != GUEST;
    }
    int claims = 2 + deal->shared.count + players * int_max(1, deal->own.count);
    return players == 0 && deal->squad_count > 0           ? "guest"
           : !has_room_for(world, NO_SQUAD, &deal->shared) ? refusal_name(REFUSAL_FULL)
           : claims > claims_room(world)                   ? "busy"
                                                           : NULL;
}

static void file_share(World *world, int squad, const Goods *goods, const DealNotes *notes) {
    for (int i = 0; i < int_max(goods->count > 0, notes->count); i++) {
        Claim claim = {.kind = CLAIM_GOODS};
        claim.deed.goods = i == 0 ? *goods : claim.deed.goods;
        claim.deed.note = i < notes->count ? notes->all[i] : claim.deed.note;
        claim.deed.has_sequel = true;
        claims_add(world, squad, &claim);
    }
}

int deals_file(World *world, int map, const Deal *deal, const char **why) {
    Goods net = deal->gives;
    bool fits = true;
    for (int i = 0; i < deal->takes.count; i++) {
        fits &= goods_add(&net, deal->takes.stocks[i].item, deal->takes.stocks[i].count);
    }
    *why = fits ? objection_to(world, deal, &net) : refusal_name(REFUSAL_FULL);
    if (!*why && !claims_take_guard(world, deal->once.text)) {
        *why = "already";
    }
    if (*why) {
        return 0;
    }
    if (deal->clears.text[0]) {
        claims_add(world, NO_SQUAD,
                   &(Claim){{.raises = deal->clears, .clears = true, .has_sequel = true},
                            .kind = CLAIM_GOODS});
    }
    for (int i = 0; i < deal->squad_count; i++) {
        if (account_of(world, deal->squads[i]) != GUEST) {
            file_share(world, deal->squads[i], &net, &deal->own);
        }
    }
    file_share(world, NO_SQUAD, &(Goods){0}, &deal->shared);
    world->last_deal = world->last_deal % INT32_MAX + 1;
    claims_add(world, NO_SQUAD,
               &(Claim){{.guard = deal->once, .raises = deal->sets},
                        CLAIM_DEAL,
                        .deal = world->last_deal,
                        .map = map});
    return world->last_deal;
}

void deals_mend_doors(World *world, int map) {
    const Sim *sim = world->places[map].sim;
    for (int i = 0; i < sim_level(sim)->object_count && claims_room(world) > 0; i++) {
        if (sim_level(sim)->objects[i].family == FAMILY_DOOR &&
            deals_flag(world, sim_object_key(sim, i))) {
            FlagKey key = flag_key("", sim_object_key(sim, i));
            claims_add(world, NO_SQUAD,
                       &(Claim){{.raises = key, .clears = true}, .kind = CLAIM_GOODS});
        }
    }
}

void deals_charge_for_wipe(World *world, int squad) {
    const Atlas *atlas = world->desc.atlas;
    Claim claim = {.kind = CLAIM_GOODS};
    for (const Forfeit *forfeit = atlas->forfeits;
         forfeit != END_OF(atlas->forfeits, atlas->forfeit_count); forfeit++) {
        int64_t held = claims_spendable(world, squad, forfeit->item);
        int64_t cost = forfeit->is_percent ? held * forfeit->amount / 100 : forfeit->amount;
        if (cost > 0 && held > 0) {
            goods_add(&claim.deed.goods, forfeit->item, -(int32_t)(cost < held ? cost : held));
        }
    }
    if (claim.deed.goods.count > 0) {
        claims_file(world, squad, &claim);
    }
}
