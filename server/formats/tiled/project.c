#include "server/formats/tiled/project.h"

#include "common/base/scalar.h"
#include "common/base/text.h"
#include "protocol/types/family.h"

#include <jansson.h>
#include <string.h>

typedef struct Member {
    const char *name, *type;
    double usual; // only shown: Tiled saves what an author sets, and no default
} Member;

// Any other property is text.
static const Member MEMBERS[] = {
    {"once", "bool", 0},      {"leaves", "bool", 0}, {"open", "bool", 0},
    {"hidden", "bool", 0},    {"usable", "bool", 0}, {"blowable", "bool", 1},
    {"solid", "bool", 0},     {"cover", "bool", 0},  {"size", "int", 3},
    {"blades", "int", 0},     {"hp", "float", 0},    {"radius", "float", 0},
    {"use_time", "float", 0}, {"sight", "float", 0}, {"field_of_view", "float", 0},
    {"light", "float", 0},    {"on", "bool", 1},     {"spare", "bool", 0},
};

static Member member_of(const Family *family, const char *name) {
    Member member = {name, "string", 0};
    for (int i = 0; i < COUNT_OF(MEMBERS); i++) {
        member = strcmp(MEMBERS[i].name, name) == 0 ? MEMBERS[i] : member;
    }
    member.usual = strcmp(name, "radius") == 0  ? family->radius
                   : strcmp(name, "solid") == 0 ? family->radius > 0
                                                : member.usual;
    return member;
}

static json_t *usual_value(Member member) {
    return member.type[0] == 'b'   ? json_boolean(member.usual != 0)
           : member.type[0] == 'i' ? json_integer((json_int_t)member.usual)
           : member.type[0] == 'f' ? json_real(member.usual)
                                   : json_string("");
}

static const char *colour_of(FamilyId id) {
    const Family *family = family_row(id);
    return id == FAMILY_HOSTILE || id == FAMILY_TARGET ? "#ff6b5e"
           : family->use == USE_BY_STEPPING            ? "#b388ff"
           : family->use || family->radius > 0         ? "#d9ae66"
           : family->has_shape                         ? "#93a0b3"
                                                       : "#4fc3f7";
}

static json_t *class_json(FamilyId id) {
    const Family *family = family_row(id);
    json_t *members = json_array();
    for (const char *const *name = family->properties; *name; name++) {
        Member member = member_of(family, *name);
        json_array_append_new(members, json_pack("{ss ss so}", "name", *name, "type", member.type,
                                                 "value", usual_value(member)));
    }
    return json_pack("{si ss ss ss s[ss] so}", "id", (int)id, "name", family->type, "type", "class",
                     "color", colour_of(id), "useAs", "object", "tile", "members", members);
}

static json_t *command_json(const char *name, const char *key, const char *program,
                            const char *arguments) {
    return json_pack("{ss ss ss ss ss sb sb sb}", "name", name, "shortcut", key, "command", program,
                     "arguments", arguments, "workingDirectory", "%mappath", "enabled", true,
                     "saveBeforeExecute", true, "showOutput", true);
}

// Releases the value.
static void append_json(Buffer *text, json_t *value, size_t flags) {
    char *dumped = json_dumps(value, flags | JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    buffer_format(text, "%s", dumped);
    free(dumped);
    json_decref(value);
}

Buffer project_text(void) {
    json_t *classes = json_array();
    for (int id = FAMILY_UNKNOWN + 1; id < FAMILY_COUNT; id++) {
        json_array_append_new(classes, class_json((FamilyId)id));
    }
    json_t *commands = json_pack(
        "[oooo]", command_json("Play this map", "F5", "sortie-client", "--map %mapfile"),
        command_json("Play its world", "F6", "sortie-client", "--world %mappath"),
        command_json("Check its world", "F7", "sortie-map", "check %mappath"),
        command_json("Show what Sortie makes of this map", "F8", "sortie-map", "info %mapfile"));
    Buffer text = {0};
    append_json(&text,
                json_pack("{s[s] ss so so}", "folders", ".", "objectTypesFile", OBJECT_TYPES_FILE,
                          "commands", commands, "propertyTypes", classes),
                JSON_INDENT(1));
    buffer_format(&text, "\n");
    return text;
}

Buffer project_object_types(void) {
    Buffer text = {0};
    buffer_format(&text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<objecttypes>\n");
    for (int id = FAMILY_UNKNOWN + 1; id < FAMILY_COUNT; id++) {
        const Family *family = family_row((FamilyId)id);
        buffer_format(&text, " <objecttype name=\"%s\" color=\"%s\">\n", family->type,
                      colour_of((FamilyId)id));
        for (const char *const *name = family->properties; *name; name++) {
            Member member = member_of(family, *name);
            buffer_format(&text, "  <property name=\"%s\" type=\"%s\" default=\"", *name,
                          member.type);
            if (strcmp(member.type, "string") != 0) {
                append_json(&text, usual_value(member), 0);
            }
            buffer_format(&text, "\"/>\n");
        }
        buffer_format(&text, " </objecttype>\n");
    }
    buffer_format(&text, "</objecttypes>\n");
    return text;
}
