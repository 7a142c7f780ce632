#include "server/script/api.h"

#include <lauxlib.h>
#include <stdio.h>
#include <string.h>

#include "server/script/api/call.h"
#include "server/script/data.h"
#include "server/script/values.h"

enum {
    STEPS_A_CALL = 200,
    STEPS_A_PART = 20,
};

const ApiSection *api_section(int index) {
    static const ApiSection *const SECTIONS[] = {
        &API_WAITING, &API_FINDING, &API_SQUADS,  &API_SOLDIERS, &API_MINDS,  &API_OBJECTS,
        &API_SAVING,  &API_TALKING, &API_SHOWING, &API_PANELS,   &API_STAGING};
    return index < COUNT_OF(SECTIONS) ? SECTIONS[index] : NULL;
}

bool api_next_parameter(const char **parameters, Parameter *parameter) {
    const char *text = *parameters;
    size_t name = strcspn(text, "?:");
    size_t type = strcspn(text, ":") + (text[0] != '\0');
    size_t end = strcspn(text, " ");
    *parameter = (Parameter){.is_optional = text[name] == '?'};
    memcpy(parameter->name, text, name);
    memcpy(parameter->type, text + type, end - type);
    *parameters += end + (text[end] == ' ');
    return end > 0;
}

static bool read_argument(lua_State *lua, int index, const Parameter *parameter, json_t *args,
                          Error *error) {
    if (strcmp(parameter->type, "Data") == 0) {
        Error fault;
        return json_object_set_new(args, parameter->name, data_from_lua(lua, index, &fault)) == 0 ||
               FAIL(error, "\"%s\"%s", parameter->name, fault.text);
    }
    int room = MAX_VALUE_PARTS;
    json_t *value = values_to_json(lua, index, &room);
    budget_of(lua)->steps_left -= STEPS_A_PART * (value ? MAX_VALUE_PARTS - room : MAX_VALUE_PARTS);
    return json_object_set_new(args, parameter->name, value) == 0 ||
           FAIL(error, "\"%s\" has %s", parameter->name, values_explain(lua, index));
}

static bool read_arguments(lua_State *lua, const ApiRow *row, json_t *args, Error *error) {
    const char *rest = row->parameters;
    int index = 1;
    for (Parameter parameter; api_next_parameter(&rest, &parameter); index++) {
        if (lua_isnoneornil(lua, index)) {
            if (!parameter.is_optional) {
                return FAIL(error, "\"%s\" is missing", parameter.name);
            }
            continue;
        }
        if (!read_argument(lua, index, &parameter, args, error)) {
            return false;
        }
    }
    for (int extra = index; extra <= lua_gettop(lua); extra++) {
        if (!lua_isnil(lua, extra)) {
            return FAIL(error, "it takes at most %d arguments", index - 1);
        }
    }
    return true;
}

// Lua can raise an error only before the handler and after it.
static int dispatch(lua_State *lua) {
    const ApiRow *row = lua_touserdata(lua, lua_upvalueindex(1));
    Script *script = script_of(lua);
    budget_charge(lua, STEPS_A_CALL + row->steps);
    Error error;
    json_t *args = json_object();
    Call call = {script, script->world, script_sim(script), args, .error = &error};
    bool ok = read_arguments(lua, row, args, &error) && row->handle(&call);
    json_decref(args);
    json_decref(script->held);
    script->held = call.result;
    if (!ok) {
        return luaL_error(lua, "sortie.%s: %s", row->name, error.text);
    }
    const char *type = row->returns ? row->returns : "";
    (strcmp(type, "Data") == 0 ? data_push : values_push)(lua, call.result);
    values_fill_in_soldiers(lua, type, call.sim);
    return 1;
}

void api_add_natives(lua_State *lua) {
    lua_newtable(lua);
    for (int i = 0; api_section(i); i++) {
        for (const ApiRow *row = api_section(i)->rows; row->name; row++) {
            if (row->handle) {
                lua_pushlightuserdata(lua, (void *)row);
                lua_pushcclosure(lua, dispatch, 1);
                lua_setfield(lua, row->about ? -2 : -3, row->name);
            }
        }
    }
    lua_setfield(lua, -2, "sortie");
}
