#include "server/world/dialogue.h"

#include "server/world/claims.h"

#define EARSHOT 3.0f

static const char *map_name(const World *world, int squad) {
    return world->desc.atlas->maps[world->members[squad].map].name;
}

// The lists were checked when the dialogue was read.
static Deed deed_of(const World *world, int squad, const Answer *answer) {
    Deed deed = {0};
    Error never;
    goods_add_list(&deed.goods, answer->gives, 1, &never);
    goods_add_list(&deed.goods, answer->takes, -1, &never);
    // Goods that change hands with a flag do so once for the whole world.
    *(deed.goods.count > 0 ? &deed.guard : &deed.raises) =
        flag_key(map_name(world, squad), answer->sets);
    return deed;
}

static bool is_open(const World *world, int squad, const Answer *answer) {
    Deed deed = deed_of(world, squad, answer);
    Goods price = {0};
    Error never;
    goods_add_list(&price, answer->takes, -1, &never);
    bool changes_things = answer->sets || deed.goods.count > 0;
    return condition_holds(&world->flags, &world->members[squad].inventory, map_name(world, squad), answer->requires) &&
           !(changes_things && world->members[squad].account == GUEST) &&
           !flags_has(&world->flags, deed.guard.text) &&
           claims_can_pay(world, squad, &price) != REFUSAL_NO_ITEM;
}

static void go_to(World *world, int squad, int node) {
    Conversation *talk = &world->members[squad].conversation;
    *talk = (Conversation){node == NO_NODE ? NULL : talk->dialogue, node, .npc = talk->npc};
    const DialogueNode *at = talk->dialogue ? &talk->dialogue->nodes[node] : NULL;
    for (int i = 0; at && i < at->answer_count && talk->offered_count < MAX_ANSWERS; i++) {
        if (is_open(world, squad, &at->answers[i])) {
            talk->offered[talk->offered_count++] = i;
        }
    }
    world_emit(world, squad, (Event){.type = EVENT_DIALOGUE});
}

void dialogue_begin(World *world, int squad, const Dialogue *dialogue, int npc) {
    Conversation *talk = &world->members[squad].conversation;
    for (int i = 0; i < dialogue->start.answer_count && !talk->waits; i++) {
        if (is_open(world, squad, &dialogue->start.answers[i])) {
            *talk = (Conversation){dialogue, .npc = npc};
            go_to(world, squad, dialogue->start.answers[i].next);
            return;
        }
    }
}

void dialogue_choose(World *world, int squad, int option) {
    Conversation *talk = &world->members[squad].conversation;
    if (!talk->dialogue || talk->waits || option >= talk->offered_count) {
        world_refuse(world, squad, REFUSAL_NO_ANSWER, NULL, NULL);
        return;
    }
    const Answer *answer = &talk->dialogue->nodes[talk->node].answers[talk->offered[option]];
    Claim claim = {deed_of(world, squad, answer), CLAIM_ANSWER, .number = answer->next};
    bool is_news = claim.deed.goods.count > 0 ||
                   (answer->sets && !flags_has(&world->flags, claim.deed.raises.text));
    // The world has moved on while the player was reading, so the conditions are asked again.
    if (!is_open(world, squad, answer)) {
        world_refuse(world, squad, REFUSAL_NO_ANSWER, NULL, NULL);
        go_to(world, squad, talk->node);
    } else if (is_news) {
        talk->waits = claims_file(world, squad, &claim);
    } else {
        go_to(world, squad, answer->next);
    }
}

void dialogue_resume(World *world, int squad, int node) {
    if (world->members[squad].conversation.waits) {
        go_to(world, squad, node);
    }
}

void dialogue_end(World *world, int squad) {
    if (world->members[squad].conversation.dialogue) {
        go_to(world, squad, NO_NODE);
    }
}

void dialogue_step(World *world, int squad) {
    const Conversation *talk = &world->members[squad].conversation;
    if (!talk->dialogue || talk->waits) {
        return;
    }
    Sim *sim = sim_of_member(world, squad);
    Vec2 speaker = sim_level(sim)->objects[talk->npc].at;
    sim_keep_attention(sim, squad, speaker, EARSHOT);
    if (!sim_squad_is_near(sim, squad, speaker, EARSHOT)) {
        dialogue_end(world, squad);
    }
}

Talk dialogue_talk(const World *world, int squad) {
    const Conversation *conversation = &world->members[squad].conversation;
    const Dialogue *dialogue = conversation->dialogue;
    if (!dialogue) {
        return (Talk){0};
    }
    const DialogueNode *node = &dialogue->nodes[conversation->node];
    const char *own_name = sim_level(sim_of_member(world, squad))->objects[conversation->npc].name;
    Talk talk = {dialogue->speaker ? dialogue->speaker : own_name, node->text,
                 .answer_count = conversation->offered_count};
    for (int i = 0; i < talk.answer_count; i++) {
        talk.answers[i] = node->answers[conversation->offered[i]].text;
    }
    return talk;
}
