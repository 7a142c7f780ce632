// Flags, items and saved values.
#include "server/script/api/call.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "server/script/values.h"
#include "server/world/deals.h"

#define DEAL_KEYS "to once gives takes sets clears saves adds world_saves world_adds"

static const char *map_name(const Call *call) {
    return sim_level(call->sim)->name;
}

// Only a pattern may have a *, at its end.
static bool read_flag(const Call *call, const json_t *object, const char *key, bool is_pattern,
                      FlagKey *flag) {
    const char *name = NULL;
    if (!json_read_text(object, key, &name, call->error) || !flag_name_check(name, call->error)) {
        return false;
    }
    *flag = flag_key(map_name(call), name);
    const char *star = name ? strchr(name, '*') : NULL;
    return !star || (is_pattern && !star[1]) ||
           FAIL(call->error, "a * can only end the name of flags to clear");
}

static bool check_note_name(const char *name, Error *error) {
    return (name[0] && name[0] != '#' && strlen(name) <= MAX_ITEM_BYTES &&
            text_is_plain(name, strlen(name))) ||
           FAIL(error,
                "a saved value's name is one line of up to %d bytes, and does not start with #",
                MAX_ITEM_BYTES);
}

// The text takes the table's place among the arguments, and lasts as long as they do.
static bool read_table(json_t *values, const char *name, Note *note, Error *error) {
    char *text = json_dumps(json_object_get(values, name), JSON_COMPACT | JSON_SORT_KEYS);
    json_object_set_new(values, name, json_string(text));
    free(text);
    note->table = json_string_value(json_object_get(values, name));
    return strlen(note->table) <= MAX_TABLE_BYTES ||
           FAIL(error, "\"%s\" is over the limit of %d KiB, as JSON", name, MAX_TABLE_BYTES >> 10);
}

static bool read_note(json_t *values, const char *name, Note *note, Error *error) {
    const json_t *value = json_object_get(values, name);
    if (!note->adds && (json_is_object(value) || json_is_array(value))) {
        TEXT_COPY(note->name, name);
        return check_note_name(name, error) && read_table(values, name, note, error);
    }
    const char *text = note->adds ? NULL : json_string_value(json_object_get(values, name));
    TEXT_COPY(note->name, name);
    TEXT_COPY(note->text, text ? text : "");
    return check_note_name(name, error) &&
           (text
                ? (strlen(text) <= MAX_NOTE_BYTES && text_is_plain(text, strlen(text))) ||
                      FAIL(error, "\"%s\" must be one line of up to %d bytes", name, MAX_NOTE_BYTES)
                : json_read_int(values, name, -MAX_ITEM_COUNT, MAX_ITEM_COUNT, &note->number,
                                error));
}

static bool read_notes(const Call *call, const json_t *desc, const char *key, bool adds,
                       DealNotes *notes) {
    json_t *values = json_object_get(desc, key);
    if (values && (!json_is_object(values) ||
                   (size_t)notes->count + json_object_size(values) > MAX_DEAL_NOTES)) {
        return FAIL(call->error,
                    "\"%s\" must be {name = value}, and a deal has at most %d of each owner's", key,
                    MAX_DEAL_NOTES);
    }
    const char *name;
    json_t *value;
    json_object_foreach(values, name, value) {
        Note *note = &notes->all[notes->count++];
        *note = (Note){.adds = adds};
        if (!read_note(values, name, note, call->error)) {
            return false;
        }
    }
    return true;
}

static bool read_recipients(const Call *call, const json_t *to, int *squads, int *count) {
    bool is_list = json_is_array(to) || (json_is_object(to) && json_object_size(to) == 0);
    for (size_t i = 0; to && i < (is_list ? json_array_size(to) : 1); i++) {
        int squad;
        if (!call_check_player(call, is_list ? json_array_get(to, i) : to, &squad)) {
            return FAIL_AT(call->error, "\"to\"");
        }
        int earlier = 0;
        while (earlier < *count && squads[earlier] != squad) {
            earlier++;
        }
        squads[earlier] = squad;
        *count += earlier == *count;
    }
    return true;
}

static bool read_deal(const Call *call, const json_t *desc, Deal *deal) {
    DealNotes *notes = json_object_get(desc, "to") ? &deal->own : &deal->shared;
    return read_flag(call, desc, "once", false, &deal->once) &&
           read_flag(call, desc, "sets", false, &deal->sets) &&
           read_flag(call, desc, "clears", true, &deal->clears) &&
           call_read_goods(call, desc, "gives", 1, &deal->gives) &&
           call_read_goods(call, desc, "takes", -1, &deal->takes) &&
           read_notes(call, call->args, "saves", false, notes) &&
           read_notes(call, desc, "adds", true, notes) &&
           read_notes(call, call->args, "world_saves", false, &deal->shared) &&
           read_notes(call, desc, "world_adds", true, &deal->shared) &&
           (notes == &deal->own || deal->gives.count + deal->takes.count == 0 ||
            FAIL(call->error, "goods need a \"to\""));
}

// Each reading goes through the claims that might bear on it.
static void spend_on_claims(const Call *call, Span span) {
    int64_t waiting =
        span.end - (span.first > call->world->claims_gone ? span.first : call->world->claims_gone);
    call_spend(call, 10 + (waiting > 0 ? (int)waiting : 0));
}

// Gives the deal's number, or a word for why not.
static bool file_deal(Call *call) {
    const json_t *desc = json_object_get(call->args, "deal");
    const json_t *to = json_object_get(desc, "to");
    int squads[MAX_VALUE_PARTS];
    Deal deal = {.squads = squads};
    if (!json_check_keys(desc, DEAL_KEYS, call->error) ||
        !read_recipients(call, to, squads, &deal.squad_count) || !read_deal(call, desc, &deal)) {
        return false;
    }
    const char *why = "nobody";
    int number =
        to && deal.squad_count == 0 ? 0 : deals_file(call->world, call->script->map, &deal, &why);
    call_spend(call, 100 * deal.squad_count + (deal.clears.text[0] ? call->world->flags.used : 0));
    spend_on_claims(call, deal.once.text[0] ? call->world->flag_claims : (Span){0});
    spend_on_claims(call, deal.shared.count ? call->world->note_claims : (Span){0});
    for (int i = 0; i < deal.squad_count; i++) {
        spend_on_claims(call, deals_span(call->world, squads[i]));
    }
    if (!number && (strcmp(why, "busy") == 0 || strcmp(why, refusal_name(REFUSAL_FULL)) == 0)) {
        Error line;
        error_format(&line, "%s.lua: a deal was turned down as %s", call->script->file->name, why);
        script_complain(call->script, line.text);
    }
    call->result = number ? json_integer(number) : json_string(why);
    return true;
}

// So that a slip in a button's deal shows before anyone presses it.
static bool check_deal(Call *call) {
    const json_t *desc = json_object_get(call->args, "deal");
    Deal deal = {0};
    return json_check_keys(desc, DEAL_KEYS, call->error) && read_deal(call, desc, &deal);
}

static bool ask_flag(Call *call) {
    FlagKey flag;
    bool ok = read_flag(call, call->args, "name", false, &flag);
    call->result = json_boolean(ok && deals_flag(call->world, flag.text));
    spend_on_claims(call, call->world->flag_claims);
    return ok;
}

// Flags' names may have spaces in them, so these are no error.
static void review_words(const Call *call, const char *condition) {
    if (strstr(condition, " and ") || strstr(condition, " or ") ||
        strncmp(condition, "not ", 4) == 0) {
        world_warn_once(call->world,
                        "%s.lua: the condition '%.60s' takes and, or and not for parts of a flag's "
                        "name; write &, | and !",
                        call->script->file->name, condition);
    }
}

static bool holds_for(const Call *call, const char *condition, int squad) {
    static const Inventory NOTHING = {0};
    call_spend(call, 10 * (int)strlen(condition) + (strchr(condition, '(') ? 5000 : 0));
    return condition_holds(&call->world->flags,
                           squad == NO_SQUAD ? &NOTHING : &call->world->members[squad].inventory,
                           map_name(call), condition);
}

static bool holds(Call *call) {
    const char *condition = "";
    int squad = NO_SQUAD;
    if (!json_read_text(call->args, "condition", &condition, call->error) ||
        !(strlen(condition) <= MAX_PROSE_BYTES ||
          FAIL(call->error, "a condition has at most %d bytes", MAX_PROSE_BYTES)) ||
        !condition_check(condition, call->error) ||
        !call_read_player(call, call->args, "squad", &squad)) {
        return false;
    }
    review_words(call, condition);
    int count = 0;
    const int *squads =
        squad == NO_SQUAD && strchr(condition, '[') ? sim_squad_numbers(call->sim, &count) : NULL;
    int players = 0;
    bool does = false;
    for (; !does && players < count && sim_squad_is_a_players(call->sim, squads[players]);
         players++) {
        call_attend_to(call, squads[players]);
        does = holds_for(call, condition, squads[players]);
    }
    call->result = json_boolean(players > 0 ? does : holds_for(call, condition, squad));
    return true;
}

static bool read_saved(Call *call) {
    const char *name = "";
    int squad = NO_SQUAD;
    if (!json_read_text(call->args, "name", &name, call->error) ||
        !check_note_name(name, call->error) ||
        !call_read_player(call, call->args, "squad", &squad)) {
        return false;
    }
    Note note = deals_note(call->world, squad, name);
    call->result = json_from_note(&note);
    call_spend(call, note.table ? (int)strlen(note.table) : 0);
    spend_on_claims(call, deals_span(call->world, squad));
    return true;
}

static bool count_items(Call *call) {
    const char *item = "";
    int squad = 0;
    bool ok = call_read_player(call, call->args, "squad", &squad) &&
              json_read_text(call->args, "item", &item, call->error) &&
              item_name_check(item, call->error);
    call_review_item(call, item);
    call->result = ok ? json_integer(deals_item_count(call->world, squad, item)) : NULL;
    spend_on_claims(call, deals_span(call->world, ok ? squad : NO_SQUAD));
    return ok;
}

static bool roll(Call *call) {
    const char *table = "";
    Goods goods;
    Rng rng = {(uint64_t)json_integer_value(json_object_get(call->args, "luck"))};
    if (!json_read_text(call->args, "table", &table, call->error) ||
        !atlas_roll_loot(call->world->desc.atlas, table, rng, &goods, call->error)) {
        return false;
    }
    call->result = json_from_inventory(&(Inventory){goods.stocks, goods.count});
    return true;
}

static const ApiRow ROWS[] = {
    {"deal", "deal:Deal done?:fun(saved:boolean)", "boolean,string?",
     .about = "Pays, charges and saves, all in one piece or not at all. If it is accepted, `done` "
              "hears later whether it reached the disk. If not, it gives false and why: `already`, "
              "`no_item`, `full`, `guest`, `nobody` or `busy`."},
    {"give", "to:integer|integer[] goods:Goods", "boolean,string?",
     .about = "A deal that only gives."},
    {"take", "from:integer|integer[] goods:Goods", "boolean,string?",
     .about = "A deal that only takes, if all of it is there."},
    {"set", "flag:string", "boolean,string?", .about = "A deal that only sets a flag."},
    {"clear", "flag:string", "boolean,string?",
     .about = "A deal that only clears a flag or, with a `*` at the end, all that start so."},
    {"save", "name:string value:Data squad?:integer", "boolean,string?",
     .about = "A deal that only saves a value, for a player or for the world. Zero forgets it."},
    {"add", "name:string amount:integer squad?:integer", "boolean,string?",
     .about = "A deal that only adds to one."},
    {"saved", "name:string squad?:integer", "Data",
     "A saved value, or zero. This and the next two count deals that are still on their way to the "
     "disk.",
     .handle = read_saved},
    {"flag", "name:string", "boolean", "Whether a flag is set.", .handle = ask_flag},
    {"items", "squad:integer item:string", "integer", "How many of an item a player has.",
     .handle = count_items},
    {"holds", "condition:string squad?:integer", "boolean",
     "Whether a condition holds by what is on the disk, as it would for a door. With no squad, "
     "goods count if any one player on the map has them.",
     .handle = holds},
    {"roll", "table:string", "table<string,integer>",
     .about = "Rolls one of the world's loot tables. Nobody is given anything."},
    {"deal", "deal:Deal saves?:Data world_saves?:Data", .handle = file_deal, .steps = 500},
    {"check_deal", "deal:Deal saves?:Data world_saves?:Data", .handle = check_deal},
    {"roll", "table:string luck:integer", .handle = roll, .steps = 2000},
    {0},
};

const ApiSection API_SAVING = {"Paying and saving", ROWS};
