#include "server/formats/input_record.h"

#include "common/base/text.h"

// An order's item is the only other place for text.
static InputRecord with_second_name(InputRecord record, const char *name) {
    TEXT_COPY(record.order.item, name ? name : "");
    return record;
}

static InputRecord flatten(const Input *input) {
    switch (input->kind) {
    case INPUT_ORDER:
        return (InputRecord){.order = input->order};
    case INPUT_JOIN:
        return with_second_name((InputRecord){.number = input->join.account,
                                              .amount = input->join.only_watches,
                                              .name = input->join.map},
                                input->join.team);
    case INPUT_NOTE:
        return with_second_name((InputRecord){.number = (uint32_t)input->note.number,
                                              .amount = input->note.is_the_worlds,
                                              .name = input->note.text},
                                input->note.name);
    case INPUT_SOLDIER:
        return (InputRecord){
            .name = input->soldier.unit, .amount = input->soldier.wounds, .at = input->soldier.at};
    case INPUT_STANCE:
        return (InputRecord){.number = input->stance.shape,
                             .amount = input->stance.holding_fire,
                             .at = input->stance.facing};
    case INPUT_HOME:
        return (InputRecord){.at = input->home.at};
    case INPUT_ITEM:
        return (InputRecord){.amount = input->item.count, .name = input->item.name};
    case INPUT_LOADED:
        return (InputRecord){.number = input->loaded.map, .amount = input->loaded.has_failed};
    case INPUT_COMMITTED:
        return (InputRecord){.number = input->committed.claim_count,
                             .amount = input->committed.has_failed};
    case INPUT_FLAG:
        return (InputRecord){.amount = input->flag.clears, .name = input->flag.key};
    case INPUT_ARRIVAL:
        return (InputRecord){.name = input->arrival};
    default:
        return (InputRecord){0};
    }
}

Message input_to_message(const Input *input) {
    return (Message){MESSAGE_INPUT, .input = {input->kind, input->squad, .record = flatten(input)}};
}

Input input_from_message(const Message *message) {
    const InputRecord *record = &message->input.record;
    Input input = {.kind = message->input.kind, .squad = message->input.squad};
    switch (input.kind) {
    case INPUT_ORDER:
        input.order = record->order;
        break;
    case INPUT_JOIN:
        input.join = (JoinInput){.account = record->number,
                                 .only_watches = record->amount != 0,
                                 .map = record->name,
                                 .team = record->order.item};
        break;
    case INPUT_NOTE:
        input.note = (NoteInput){record->order.item, record->name, (int32_t)record->number,
                                 record->amount != 0};
        break;
    case INPUT_SOLDIER:
        input.soldier =
            (SoldierInput){.unit = record->name, .wounds = record->amount, .at = record->at};
        break;
    case INPUT_STANCE:
        input.stance = (StanceInput){
            .shape = record->number, .holding_fire = record->amount, .facing = record->at};
        break;
    case INPUT_HOME:
        input.home = (HomeInput){.at = record->at};
        break;
    case INPUT_ITEM:
        input.item = (ItemInput){.count = record->amount, .name = record->name};
        break;
    case INPUT_LOADED:
        input.loaded = (LoadedInput){.map = record->number, .has_failed = record->amount != 0};
        break;
    case INPUT_COMMITTED:
        input.committed =
            (CommittedInput){.claim_count = record->number, .has_failed = record->amount != 0};
        break;
    case INPUT_FLAG:
        input.flag = (FlagInput){.clears = record->amount != 0, .key = record->name};
        break;
    case INPUT_ARRIVAL:
        input.arrival = record->name;
        break;
    default:
        break;
    }
    return input;
}
