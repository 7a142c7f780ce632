#include "server/world/dialogue.h"

#include "common/base/text.h"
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

static bool is_a_menu(const World *world, int squad) {
    const Member *member = &world->members[squad];
    return member->menu && member->conversation.dialogue == member->menu;
}

// Whatever it costs.
static bool applies(const World *world, int squad, const Answer *answer) {
    const Member *member = &world->members[squad];
    Deed deed = deed_of(world, squad, answer);
    bool changes_things = answer->sets || deed.goods.count > 0;
    return condition_holds(&world->flags, &member->inventory, map_name(world, squad),
                           answer->requires) &&
           !(changes_things && member->account == GUEST) &&
           !flags_has(&world->flags, deed.guard.text);
}

static bool can_afford(const World *world, int squad, const Answer *answer) {
    Goods price = {0};
    Error never;
    goods_add_list(&price, answer->takes, -1, &never);
    return claims_can_pay(world, squad, &price) != REFUSAL_NO_ITEM;
}

static bool is_open(const World *world, int squad, const Answer *answer) {
    return applies(world, squad, answer) && can_afford(world, squad, answer);
}

static void go_to(World *world, int squad, int node) {
    Conversation *talk = &world->members[squad].conversation;
    *talk =
        (Conversation){node == NO_NODE ? NULL : talk->dialogue, node, talk->npc, .at = talk->at};
    const DialogueNode *at = talk->dialogue ? &talk->dialogue->nodes[node] : NULL;
    for (int i = 0; at && i < at->answer_count && talk->offered_count < MAX_ANSWERS; i++) {
        if (is_open(world, squad, &at->answers[i])) {
            talk->shown[talk->offered_count++] = i;
        }
    }
    for (int i = 0; at && i < at->answer_count && talk->barred_count < MAX_ANSWERS; i++) {
        if (applies(world, squad, &at->answers[i]) && !can_afford(world, squad, &at->answers[i])) {
            talk->shown[talk->offered_count + talk->barred_count++] = i;
        }
    }
    world_emit(world, squad, (Event){.type = EVENT_DIALOGUE});
}

// With no NPC, where the first of the squad who is standing is.
static Vec2 meeting_place(const World *world, int squad, int npc) {
    const Sim *sim = sim_of_member(world, squad);
    BodyReport body = {0};
    for (int rank = 0; body.hp == 0 && sim_report_soldier(sim, squad, rank, &body); rank++) {
    }
    return npc == NO_NPC ? body.at : sim_level(sim)->objects[npc].at;
}

void dialogue_show_menu(World *world, int squad, Dialogue *menu) {
    Member *member = &world->members[squad];
    if (member->menu) {
        dialogue_free(member->menu);
    }
    free(member->menu);
    member->menu = menu;
    member->conversation =
        (Conversation){menu, .npc = NO_NPC, .at = meeting_place(world, squad, NO_NPC)};
    go_to(world, squad, 0);
}

static void tell_script(World *world, int squad, const char *does) {
    ScriptEvent told = {SCRIPT_CHOSE, .squad = squad};
    TEXT_COPY(told.name, does ? does : "");
    if (told.name[0]) {
        world_tell_script(world, world->members[squad].map, told);
    }
}

void dialogue_begin(World *world, int squad, const Dialogue *dialogue, int npc) {
    Conversation *talk = &world->members[squad].conversation;
    for (int i = 0; i < dialogue->start.answer_count && !talk->waits; i++) {
        if (is_open(world, squad, &dialogue->start.answers[i])) {
            *talk = (Conversation){dialogue, .npc = npc, .at = meeting_place(world, squad, npc)};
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
    const Answer *answer = &talk->dialogue->nodes[talk->node].answers[talk->shown[option]];
    Claim claim = {deed_of(world, squad, answer), CLAIM_ANSWER, .next_node = answer->next};
    bool is_news = claim.deed.goods.count > 0 ||
                   (answer->sets && !flags_has(&world->flags, claim.deed.raises.text));
    // The world has moved on while the player was reading, so the conditions are asked again.
    if (!is_open(world, squad, answer)) {
        world_refuse(world, squad, REFUSAL_NO_ANSWER, NULL, NULL);
        go_to(world, squad, talk->node);
    } else if (is_a_menu(world, squad)) {
        world_tell_script(world, world->members[squad].map,
                          (ScriptEvent){SCRIPT_PICKED, squad, .number = talk->shown[option]});
    } else if (is_news) {
        TEXT_COPY(claim.text, answer->does ? answer->does : "");
        talk->waits = claims_file(world, squad, &claim);
    } else {
        tell_script(world, squad, answer->does);
        go_to(world, squad, answer->next);
    }
}

void dialogue_resume(World *world, int squad, int node, const char *does) {
    tell_script(world, squad, does);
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
    Vec2 speaker = talk->at;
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
    const Level *level = sim_level(sim_of_member(world, squad));
    const char *own_name =
        conversation->npc == NO_NPC ? "" : level->objects[conversation->npc].name;
    Talk talk = {dialogue->speaker ? dialogue->speaker : own_name, node->text,
                 conversation->offered_count, .barred_count = conversation->barred_count};
    for (int i = 0; i < talk.answer_count + talk.barred_count; i++) {
        talk.answers[i] = node->answers[conversation->shown[i]].text;
        talk.prices[i] = node->answers[conversation->shown[i]].takes;
    }
    return talk;
}
