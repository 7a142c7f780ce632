#include "server/script/hooks.h"

#include "protocol/codec/json_lines.h"

// Those that were dropped in this tick still take room, so there is twice as much.
bool hooks_add(Script *script, Hook hook, int *id, Error *error) {
    int waiting = 0;
    for (int topic = 0; topic < TOPIC_COUNT; topic++) {
        waiting += script->listeners[topic];
    }
    if (waiting == script->most_hooks || script->hook_count == 2 * script->most_hooks) {
        return FAIL(error, "over the limit of %d handlers and timers are waiting",
                    script->most_hooks);
    }
    *id = hook.id = (int)(script->last_serial % INT32_MAX) + 1;
    hook.serial = ++script->last_serial;
    script->hooks[script->hook_count++] = hook;
    script->listeners[hook.topic]++;
    return true;
}

// Removing a key allocates nothing, so it cannot raise an error.
void hooks_drop(Script *script, Hook *hook) {
    if (hook->id) {
        lua_getfield(script->lua, LUA_REGISTRYINDEX, CALLBACKS);
        lua_pushnil(script->lua);
        lua_rawseti(script->lua, -2, hook->id);
        lua_pop(script->lua, 1);
        script->listeners[hook->topic]--;
        hook->id = 0;
    }
}

Hook *hooks_after(const Script *script, int64_t serial) {
    int low = 0;
    for (int high = script->hook_count; low < high;) {
        int middle = (low + high) / 2;
        *(script->hooks[middle].serial > serial ? &high : &low) =
            middle + (script->hooks[middle].serial <= serial);
    }
    return script->hooks + low;
}

void hooks_tidy(Script *script) {
    int kept = 0;
    for (int i = 0; i < script->hook_count; i++) {
        script->hooks[kept] = script->hooks[i];
        kept += script->hooks[i].id != 0;
    }
    script->hook_count = kept;
}

const char *hooks_topic_name(int topic) {
    static const char *const NAMES[TOPIC_COUNT - FIRST_SCRIPT_TOPIC] = {
        [SCRIPT_ENTERED] = "entered", [SCRIPT_LEFT] = "left", [SCRIPT_CHOSE] = "chose"};
    return topic < FIRST_SCRIPT_TOPIC ? EVENT_NAMES[topic] : NAMES[topic - FIRST_SCRIPT_TOPIC];
}
