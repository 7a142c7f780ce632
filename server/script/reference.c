#include "server/script/reference.h"

#include <string.h>

#include "server/script/api.h"

// A field of the last type that has a name. A type with a `type` is another name for that.
typedef struct TypeRow {
    const char *name, *field, *type, *about;
} TypeRow;

#define FIELD(field, type, about) \
    { NULL, field, type, about }

static const TypeRow TYPES[] = {
    {"Place", NULL, "number[]|string|integer",
     "A point `{x, y}`, the name of an object, or the id of an object or a soldier."},
    {"Handle", NULL, "integer|string", "An object's id, or a name, which means all that have it."},
    {"Data", NULL, "integer|string|table",
     "A whole number, a line of text, or a table of plain data."},
    {"Team", NULL, "integer|string",
     "A team's number or name, or `\"hostile\"`. A spawn and a filter also take `\"neutral\"`."},
    {"Goods", NULL, "string|table<string,integer>",
     "`\"gold:10, medkit:1\"` or `{gold = 10, medkit = 1}`."},
    {"Text", NULL, "string|number|table",
     "Words, or a list of words and the values for their `{1}` to `{9}`. The words are looked up "
     "in the world's translations, and so is a value that is in a list of its own."},
    {"Event", NULL, "table<string,any>", "An event's fields, as in a trace."},
    {"Filter", NULL, NULL, "Which soldiers. All that is given must hold."},
    FIELD("team?", "Team", "of this team"),
    FIELD("enemy_of?", "Team", "of any team that is not this one or its ally"),
    FIELD("squad?", "integer", "of this squad"),
    FIELD("unit?", "string", "of this unit"),
    FIELD("players?", "boolean", "only players' soldiers, or only the server's"),
    FIELD("fallen?", "boolean", "count the fallen too"),
    FIELD("inside?", "string",
          "in the room, trigger, portal, door or object of your own type that has this name, or in "
          "the cell of any other"),
    FIELD("near?", "Place", "near here,"),
    FIELD("within?", "number", "by at most this far"),
    {"Soldier", NULL, NULL, "A soldier as it was when you asked."},
    FIELD("id", "integer", "as in events"),
    FIELD("squad", "integer", "its squad"),
    FIELD("team", "integer", "its team"),
    FIELD("unit", "string", "its unit"),
    FIELD("hp", "integer", "zero if it has fallen"),
    FIELD("max_hp", "integer", "its full health"),
    FIELD("at", "number[]", "where it is"),
    FIELD("speed", "number", "in units a second"),
    FIELD("dead", "boolean", "whether it has bled out"),
    FIELD("bleeding?", "number", "the seconds until it does"),
    FIELD("carrier?", "integer", "the soldier who is carrying it"),
    {"Squad", NULL, NULL, "A squad as it was when you asked."},
    FIELD("team", "integer", "its team"),
    FIELD("player", "boolean", "whether it is a player's"),
    FIELD("guest", "boolean", "whether that player is a guest, of whom nothing is saved"),
    FIELD("name?", "string", "the player's name; empty in a scenario"),
    FIELD("at", "number[]", "where its leader is"),
    FIELD("mood?", "string",
          "for one of the server's: `calm`, `searching`, `watching`, `fighting` or `cleared`"),
    FIELD("standing", "integer", "how many have not fallen"),
    FIELD("soldiers", "Soldier[]", "all of them"),
    {"Spawn", NULL, NULL, "A squad to add."},
    FIELD("at", "Place", "it takes free floor round here"),
    FIELD("units", "string[]|string", "up to 16: `{\"rifle\", \"blade\"}` or `\"rifle:3, blade\"`"),
    FIELD("team?", "Team", "by default, the hostiles'"),
    FIELD("goal?", "Place", "as for `sortie.send`"),
    FIELD("facing?", "string", "as for a `hostile` object, such as `\"west\"`"),
    FIELD("carries?", "Goods", "grenades or keys"),
    FIELD("returns?", "boolean", "it comes back after a wipe, as a player's does"),
    {"Recruit", NULL, NULL, "A soldier with a name."},
    FIELD("unit", "string", "its unit"),
    FIELD("name?", "Text", "shown to its player"),
    {"Changes", NULL, "table<string,any>",
     "Any figure of a unit, such as `speed` or `hp`; a `weapon`; a `look`, which is the unit that "
     "it is drawn as; or, for good, a `unit` or a `name`."},

    {"NewObject", NULL, NULL, "An object to add. Any other field is one of its properties."},
    FIELD("type", "string", "one of the game's, or of your own making"),
    FIELD("name?", "string", "to find it by"),
    FIELD("at?", "Place", "its centre"),
    FIELD("size?", "number[]", "its width and height, for a door, a trigger or another area"),
    FIELD("carrier?", "integer", "in place of `at`: the soldier with whom it goes"),

    {"Object", NULL, NULL, "An object as it was when you asked."},
    FIELD("id", "integer", "as in events"),
    FIELD("hp?", "integer", "if it can be hurt"),
    FIELD("max_hp?", "integer", "likewise"),
    FIELD("team?", "integer", "if it has one"),
    FIELD("carrier?", "integer", "the soldier who has it"),
    FIELD("name", "string", "empty if it has none"),
    FIELD("type", "string", "in lower case"),
    FIELD("key", "string", "as in events"),
    FIELD("at", "number[]", "its centre"),
    FIELD("size", "number[]", "the width and height of the area that `inside` means"),
    FIELD("state", "string",
          "`ready`, `used`, `locked` or `open`; a shut door is ready, and a blown one used"),
    FIELD("properties", "table<string,string>", "all that the map gives it, your own too"),
    {"Deal", NULL, NULL, "What to pay and save."},
    FIELD("to?", "integer|integer[]", "players' squads; guests are passed over"),
    FIELD("once?", "string", "a flag that it sets, and that must not be set yet"),
    FIELD("gives?", "Goods", "to each"),
    FIELD("takes?", "Goods", "from each"),
    FIELD("sets?", "string", "a flag"),
    FIELD("clears?", "string",
          "a flag, or with `*` at its end all that start so; this comes first"),
    FIELD("saves?", "table<string,Data>", "values of each, or with no `to` of the world"),
    FIELD("adds?", "table<string,integer>", "likewise, amounts to add"),
    FIELD("world_saves?", "table<string,Data>", "values of the world"),
    FIELD("world_adds?", "table<string,integer>", "amounts to add to those"),
    {"Menu", NULL, NULL, "A page of dialogue."},
    FIELD("text", "Text", "what is said"),
    FIELD("speaker?", "Text", "who says it"),
    FIELD("answers?", "Answer[]", "up to 8, or any number in a shop"),
    {"Answer", NULL, NULL, "One answer. If the player cannot afford it, it is greyed."},
    FIELD("text", "Text", "what it says"),
    FIELD("deal?", "Deal", "made with that player; what it takes is shown as the price"),
    FIELD("run?", "fun(squad:integer)", "called once any deal has been saved"),
    {"Objective", NULL, NULL, "What players are to do."},
    FIELD("text?", "Text", "what it says"),
    FIELD("at?", "Place", "its marker"),
    FIELD("progress?", "integer", "how much is done,"),
    FIELD("goal?", "integer", "out of this"),
    FIELD("team?", "Team", "for this team alone"),
    FIELD("radius?", "number", "makes the marker an area"),
    FIELD("id?", "string", "makes it one of several, which may have the rest of these"),
    FIELD("optional?", "boolean", "it need not be done"),
    FIELD("done?", "boolean", "it is ticked off"),
    FIELD("failed?", "boolean", "it is crossed out"),

    {"Audience", NULL, NULL, "Who sees or hears something. With none, everyone on the map does."},
    FIELD("squad?", "integer", "this player"),
    FIELD("team?", "Team", "this team and its allies"),

    {"Colour", NULL, "string",
     "`\"#rrggbb\"`, a team's name, or red, orange, yellow, green, blue, purple, white or grey."},

    {"Clock", NULL, NULL, "A clock. It only shows the time: use `sortie.after` to act on it."},
    FIELD("text?", "Text", "its caption"),
    FIELD("seconds?", "number", "what it shows now, up to a day"),
    FIELD("up?", "boolean", "it counts up, and not down to zero"),
    FIELD("stopped?", "boolean", "it stands still"),
    FIELD("colour?", "Colour", "of its figures"),
    FIELD("team?", "Team", "for this team alone"),

    {"Meter", NULL, NULL, "A counter or a meter."},
    FIELD("text?", "Text", "its caption"),
    FIELD("value?", "number", "within 16,000,000 of zero,"),
    FIELD("most?", "number", "out of this; for a meter, 1 if left out"),
    FIELD("colour?", "Colour", "of its figure or bar"),
    FIELD("team?", "Team", "for this team alone"),

    {"Panel", NULL, NULL, "A list of [widgets](panels.md#widgets), top to bottom, and these."},
    FIELD("title?", "Text", "its heading"),
    FIELD("width?", "number", "in lines of text; 36 if left out"),
    FIELD("colour?", "Colour", "of its heading"),
    FIELD("required?", "boolean", "the player cannot close it"),
    FIELD("stays?", "boolean", "it stays open when the squad walks away"),
    FIELD("closed?", "fun(squad:integer)", "called when the player closes it, or walks away"),

    {"Lobby", NULL, NULL, "What players settle before a game."},
    FIELD("start", "fun(chosen:table<string,Text>)",
          "called as it closes, with the winner of each vote"),
    FIELD("title?", "Text", "its heading"),
    FIELD("text?", "Text", "a line under that"),
    FIELD("least?", "integer", "how many players it needs; 1 if left out"),
    FIELD("votes?", "table<string,Text[]>", "by name, each a list of choices with a `title`"),
};

static void write_signature(FILE *out, const ApiRow *row, bool marks_optional) {
    fprintf(out, "sortie.%s(", row->name);
    const char *rest = row->parameters;
    for (Parameter parameter; api_next_parameter(&rest, &parameter);) {
        fprintf(out, "%s%s%s", parameter.name, marks_optional && parameter.is_optional ? "?" : "",
                rest[0] ? ", " : "");
    }
    fputc(')', out);
}

// In a table's cell, a | must be escaped.
static void write_type(FILE *out, const char *type) {
    fputc('`', out);
    for (; *type; type++) {
        fprintf(out, "%s%c", *type == '|' ? "\\" : "", *type);
    }
    fputc('`', out);
}

static void write_row(FILE *out, const ApiRow *row) {
    fputs("| `", out);
    write_signature(out, row, true);
    fputs("` |", out);
    const char *rest = row->parameters;
    for (Parameter parameter; api_next_parameter(&rest, &parameter);) {
        fputc(' ', out);
        write_type(out, parameter.type);
        fputs(rest[0] ? "," : "", out);
    }
    if (row->returns) {
        fputs(" → ", out);
        write_type(out, row->returns);
    }
    fprintf(out, " | %s |\n", row->about);
}

void reference_write_manual(FILE *out) {
    fputs("# Script reference\n\n[Scripting](scripting.md) explains the ideas. An argument or a "
          "field with a `?` may be left out.\n"
          "This page is the output of `sortie-sim api markdown`.\n",
          out);
    for (int i = 0; api_section(i); i++) {
        fprintf(out, "\n## %s\n\n| Function | Types | What it does |\n|---|---|---|\n",
                api_section(i)->title);
        for (const ApiRow *row = api_section(i)->rows; row->name; row++) {
            if (row->about) {
                write_row(out, row);
            }
        }
    }
    fputs("\n## Types\n", out);
    for (const TypeRow *row = TYPES; row < TYPES + COUNT_OF(TYPES); row++) {
        if (row->name) {
            fprintf(out, "\n**%s.** %s\n%s", row->name, row->about,
                    row->type ? "" : "\n| Field | Type | Is |\n|---|---|---|\n");
        } else {
            fprintf(out, "| `%s` | ", row->field);
            write_type(out, row->type);
            fprintf(out, " | %s |\n", row->about);
        }
    }
}

static void define_function(FILE *out, const ApiRow *row) {
    fprintf(out, "\n---%s\n", row->about);
    const char *rest = row->parameters;
    for (Parameter parameter; api_next_parameter(&rest, &parameter);) {
        fprintf(out, "---@param %s%s %s\n", parameter.name, parameter.is_optional ? "?" : "",
                parameter.type);
    }
    if (row->returns) {
        fprintf(out, "---@return %s\n", row->returns);
    }
    fputs("function ", out);
    write_signature(out, row, false);
    fputs(" end\n", out);
}

void reference_write_definitions(FILE *out) {
    fputs("---@meta\n-- Sortie's API, for the Lua language server. This is the output of "
          "`sortie-sim api lua`.\n",
          out);
    for (const TypeRow *row = TYPES; row < TYPES + COUNT_OF(TYPES); row++) {
        if (!row->name) {
            fprintf(out, "---@field %s %s # %s\n", row->field, row->type, row->about);
        } else if (row->type) {
            fprintf(out, "\n---%s\n---@alias %s %s\n", row->about, row->name, row->type);
        } else {
            fprintf(out, "\n---%s\n---@class %s\n", row->about, row->name);
        }
    }
    fputs("\nsortie = {}\n\n---Plain data, which is saved with the map.\nsortie.state = {}\n", out);
    fputs("\n---What makes each kind of widget, for a panel.\nsortie.ui = {}\n", out);
    for (uint32_t kind = WIDGET_COLUMN; kind < WIDGET_KIND_COUNT; kind++) {
        if (widget_form(kind)->stands_in >= NEST_BOX) {
            fprintf(out,
                    "\n---@param widget table|string|number\n---@return table\nfunction "
                    "sortie.ui.%s(widget) end\n",
                    widget_form(kind)->name);
        }
    }
    fputs("\n---A list of what `make` gives for each item.\n---@param items table\n---@param make "
          "fun(item:any,index:integer):any\n"
          "---@return table\nfunction sortie.ui.each(items, make) end\n",
          out);
    for (int i = 0; api_section(i); i++) {
        for (const ApiRow *row = api_section(i)->rows; row->name; row++) {
            if (row->about) {
                define_function(out, row);
            }
        }
    }
    fputs("\n---The pieces of the text between separators, which are plain text.\n---@param text "
          "string\n---@param separator string\n"
          "---@return string[]\nfunction string.split(text, separator) end\n",
          out);
}
