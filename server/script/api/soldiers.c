// Who is in a squad, and what they are.
#include "common/base/guess.h"
#include "common/base/text.h"
#include "protocol/codec/json_read.h"
#include "server/script/api/call.h"
#include "server/world/members.h"

#include <string.h>

#define LONGEST_CHANGE 1e6 // seconds

static bool read_recruit(const Call *call, const json_t *item, SoldierDesc *soldier, Prose *name) {
    int unit = 0;
    bool ok = json_is_object(item)
                  ? json_check_keys(item, "unit name", call->error) &&
                        call_read_unit(call, json_object_get(item, "unit"), &unit) &&
                        call_read_phrase(call, item, "name", MAX_LABEL_BYTES, name)
                  : call_read_unit(call, item, &unit);
    TEXT_COPY(soldier->unit, armoury_unit(&call->world->armoury, (uint32_t)unit)->name);
    return ok;
}

static bool equip(Call *call) {
    int squad = 0;
    const json_t *list = NULL;
    if (!call_read_owned(call, true, &squad) ||
        !json_read_list(call->args, "soldiers", MAX_SQUAD_SOLDIERS, &list, call->error)) {
        return false;
    }
    SquadDesc desc = {.soldier_count = (int)json_array_size(list)};
    Prose names[MAX_SQUAD_SOLDIERS] = {0};
    const char *given[MAX_SQUAD_SOLDIERS];
    for (int i = 0; i < desc.soldier_count; i++) {
        if (!read_recruit(call, json_array_get(list, (size_t)i), &desc.soldiers[i], &names[i])) {
            return FAIL_AT(call->error, "soldier %d", i + 1);
        }
        given[i] = names[i].text[0] ? names[i].text : NULL;
    }
    return members_equip(call->world, squad, desc, given) || FAIL(call->error, "the map is full");
}

static Member *owner_of(const Call *call, int squad) {
    return sim_squad_is_a_players(call->sim, squad) ? &call->world->members[squad] : NULL;
}

static bool enlist(Call *call) {
    int squad = 0;
    SoldierDesc soldier = {0};
    Prose name = {""};
    if (!call_read_squad(call, call->args, "squad", &squad) ||
        !read_recruit(call, json_object_get(call->args, "soldier"), &soldier, &name)) {
        return false;
    }
    int rank = sim_describe_squad(call->sim, squad).soldier_count;
    EntityId id = sim_add_soldier(call->sim, squad, &soldier);
    if (id && owner_of(call, squad)) {
        members_name_soldier(owner_of(call, squad), rank, name.text[0] ? name.text : NULL);
    }
    call->result = id ? json_integer(id) : NULL;
    return true;
}

static bool find_soldier(const Call *call, BodyReport *body, int *rank) {
    int id = 0;
    if (!json_read_int(call->args, "id", 0, INT32_MAX, &id, call->error) ||
        !((sim_report_body(call->sim, (EntityId)id, body) && body->unit) ||
          FAIL(call->error, "no soldier on this map has the id %d", id))) {
        return false;
    }
    BodyReport other;
    for (*rank = 0;
         sim_report_soldier(call->sim, body->squad, *rank, &other) && other.id != body->id;
         ++*rank) {
    }
    call_attend_to(call, body->squad);
    return true;
}

static bool discharge(Call *call) {
    BodyReport body;
    int rank;
    if (!find_soldier(call, &body, &rank)) {
        return false;
    }
    if (sim_describe_squad(call->sim, body.squad).soldier_count == 1) {
        return FAIL(call->error, "it is the last of its squad");
    }
    sim_remove_soldier(call->sim, body.squad, rank);
    for (Member *owner = owner_of(call, body.squad); owner && rank < MAX_SQUAD_SOLDIERS; rank++) {
        members_name_soldier(owner, rank,
                             rank + 1 < MAX_SQUAD_SOLDIERS ? owner->names[rank + 1] : NULL);
    }
    return true;
}

static bool read_modifier(const Call *call, const json_t *changes, const char *key,
                          Modifier *modifier) {
    const Armoury *armoury = &call->world->armoury;
    Guess guess = {.typed = key};
    for (; modifier_name(modifier->kind) && (modifier->kind == MODIFIES_READINESS ||
                                             strcmp(modifier_name(modifier->kind), key) != 0);
         modifier->kind++) {
        guess_consider(&guess, modifier_name(modifier->kind));
    }
    if (!modifier_name(modifier->kind)) {
        return FAIL(call->error, "a soldier has no \"%.60s\"%s", key, guess_hint(&guess).text);
    }
    if (modifier->kind >= MODIFIES_FIGURE) {
        const Figure *figure = &unit_figures().rows[modifier->kind - MODIFIES_FIGURE];
        double value = 0;
        bool ok = json_read_number(changes, key, figure->least * (1 - 1e-7), figure->most, &value,
                                   call->error);
        modifier->figure = figure->is_whole ? (float)round_to_int((float)value) : (float)value;
        return ok;
    }
    const char *name = "";
    bool ok = json_read_text(changes, key, &name, call->error) &&
              (modifier->kind == MODIFIES_LOOK
                   ? armoury_need_unit(armoury, name, &(int){0}, call->error)
                   : armoury_find_gear(armoury, name, WEAPONS) != NO_GEAR ||
                         FAIL(call->error, "there is no weapon '%.60s'", name));
    TEXT_COPY(modifier->name, name);
    return ok;
}

static bool modify(Call *call) {
    json_t *changes = json_object_get(call->args, "changes");
    const json_t *unit = json_object_get(changes, "unit");
    BodyReport body;
    int rank;
    double seconds = 0;
    Prose name = {""};
    bool ok =
        find_soldier(call, &body, &rank) &&
        json_read_number(call->args, "seconds", 1.0 / TICKS_PER_SECOND, LONGEST_CHANGE, &seconds,
                         call->error) &&
        (json_is_object(changes) || FAIL(call->error, "\"changes\" must be {figure = value}")) &&
        (!unit || call_read_unit(call, unit, &(int){0})) &&
        call_read_phrase(call, changes, "name", MAX_LABEL_BYTES, &name) &&
        (seconds == 0 || !(unit || name.text[0]) ||
         FAIL(call->error, "a unit or a name is changed for good, and not for a time"));
    Modifiers modifiers = {0};
    const char *key;
    json_t *value;
    json_object_foreach(changes, key, value) {
        if (ok && strcmp(key, "unit") != 0 && strcmp(key, "name") != 0) {
            Modifier *modifier = &modifiers.all[modifiers.count++];
            modifier->ticks_left = (int32_t)(seconds * TICKS_PER_SECOND + 0.5);
            ok = read_modifier(call, changes, key, modifier);
        }
    }
    ok = ok && sim_modify(call->sim, body.id, json_string_value(unit), &modifiers, call->error);
    if (ok && name.text[0] && owner_of(call, body.squad)) {
        members_name_soldier(owner_of(call, body.squad), rank, name.text);
    }
    return ok;
}

static json_t *describe_figures(const void *owner, FigureTable table, uint32_t kind) {
    json_t *figures = json_object();
    for (const Figure *row = table.rows; row < table.rows + table.count; row++) {
        float value = figure_of(owner, row);
        if (!row->kinds || row->kinds >> kind & 1) {
            json_object_set_new(figures, row->name,
                                row->is_whole ? json_integer((int)value) : json_from_float(value));
        }
    }
    return figures;
}

static bool describe_unit(Call *call) {
    const Armoury *armoury = &call->world->armoury;
    int number = 0;
    if (!call_read_unit(call, json_object_get(call->args, "name"), &number)) {
        return false;
    }
    const Unit *unit = armoury_unit(armoury, (uint32_t)number);
    call->result = describe_figures(unit, unit_figures(), 0);
    json_object_set_new(call->result, "weapon", json_string(armoury->gear[unit->weapon].name));
    return true;
}

static bool describe_gear(Call *call) {
    const Armoury *armoury = &call->world->armoury;
    const char *name = "";
    bool ok = json_read_text(call->args, "name", &name, call->error);
    int number = armoury_find_gear(armoury, name, ~0u);
    if (ok && number != NO_GEAR) {
        const Gear *gear = &armoury->gear[number];
        call->result = describe_figures(gear, gear_figures(), gear->kind);
        json_object_set_new(call->result, "kind", json_string(GEAR_KIND_NAMES[gear->kind]));
    }
    return ok;
}

static const ApiRow ROWS[] = {
    {"unit", "name:string", "table",
     "A unit's `weapon` and [figures](units.md#units), with the defaults filled in.",
     .handle = describe_unit},
    {"gear", "name:string", "table?",
     "Likewise the `kind` and figures of a weapon or an item; or nil, if it has no row.",
     .handle = describe_gear},
    {"modify", "id:integer changes:Changes seconds?:number", NULL,
     "Changes one soldier, for good or for that long. It keeps its id, its wounds and its orders.",
     modify, 2000},
    {"enlist", "squad:integer soldier:string|Recruit", "integer?",
     "Adds a soldier beside a squad's leader, and gives its id; or nil, if the squad has 16.",
     enlist, 3000},
    {"discharge", "id:integer", NULL, "Takes a soldier out of its squad, and off the map.",
     discharge, 2000},
    {"equip", "squad:integer soldiers:(string|Recruit)[]", NULL,
     "Gives a player new soldiers in place of all those they have. The units are saved with the "
     "squad's place; the names last until the player leaves.",
     equip, 5000},
    {0},
};

const ApiSection API_SOLDIERS = {"Soldiers", ROWS};
