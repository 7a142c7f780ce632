#include "client/ui/settings/actions.h"

#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

static const ActionRow ROWS[] = {
#define X(upper, name, keys, button) {#name, keys, button},
    ACTIONS(X)
#undef X
};

const ActionRow *action_row(Action action) {
    return &ROWS[action];
}

static bool read_key(Bytes name, SDL_Scancode *key) {
    char *text = alloc_text_from(text_trim(name));
    *key = text_equal_folded(text, "Enter")       ? SDL_SCANCODE_RETURN
           : text_equal_folded(text, "Semicolon") ? SDL_SCANCODE_SEMICOLON
                                                  : SDL_GetScancodeFromName(text);
    bool ok = *key != SDL_SCANCODE_UNKNOWN || !text[0];
    free(text);
    return ok;
}

// A key does one thing, so binding it takes it from whatever had it.
bool bindings_set(Bindings *bindings, Action action, const char *names) {
    // A key's own name may be a comma, or end in one.
    const char *comma = names[0] && !SDL_GetScancodeFromName(names) ? strchr(names + 1, ',') : NULL;
    SDL_Scancode keys[KEYS_AN_ACTION];
    if (!read_key((Bytes){(const uint8_t *)names, comma ? (size_t)(comma - names) : strlen(names)},
                  &keys[0]) ||
        !read_key(text_bytes(comma ? comma + 1 : ""), &keys[1])) {
        return false;
    }
    for (int other = 0; other < ACTION_COUNT; other++) {
        for (SDL_Scancode *key = bindings->keys[other];
             key < bindings->keys[other] + KEYS_AN_ACTION; key++) {
            *key = *key == keys[0] || *key == keys[1] ? SDL_SCANCODE_UNKNOWN : *key;
        }
    }
    memcpy(bindings->keys[action], keys, sizeof keys);
    return true;
}

Bindings bindings_default(void) {
    Bindings bindings = {0};
    for (int action = 0; action < ACTION_COUNT; action++) {
        bindings_set(&bindings, (Action)action, ROWS[action].keys);
    }
    return bindings;
}

KeyNames bindings_names(const Bindings *bindings, Action action) {
    const SDL_Scancode *keys = bindings->keys[action];
    KeyNames names;
    snprintf(names.text, sizeof names.text, "%s%s%s", SDL_GetScancodeName(keys[0]),
             keys[0] && keys[1] ? ", " : "", SDL_GetScancodeName(keys[1]));
    return names;
}

Action bindings_find(const Bindings *bindings, SDL_Scancode key) {
    for (int action = 0; key != SDL_SCANCODE_UNKNOWN && action < ACTION_COUNT; action++) {
        if (bindings->keys[action][0] == key || bindings->keys[action][1] == key) {
            return (Action)action;
        }
    }
    return ACTION_COUNT;
}

bool bindings_is_held(const Bindings *bindings, Action action) {
    const bool *held = bindings->is_down;
    const SDL_Scancode *keys = bindings->keys[action];
    return bindings->is_latched[action] || (keys[0] && held[keys[0]]) || (keys[1] && held[keys[1]]);
}
