// What the player has set in client.ini, and what the client remembers by itself.
#pragma once

#include "client/ui/settings/actions.h"
#include "common/base/error.h"
#include "protocol/codec/discovery.h"
#include "protocol/types/limits.h"

enum {
    RECENT_SERVERS = 5,
    MAX_ADDRESS_BYTES = 271
};

// The settings that are percentages.
typedef enum Dial {
    DIAL_VOLUME,
    DIAL_SIZE, // of the interface
    DIAL_SHAKE,
    DIAL_COUNT,
} Dial;

typedef struct Settings {
    Bindings bindings;
    int dials[DIAL_COUNT];
    char language[MAX_LANGUAGE_BYTES + 1]; // empty for the locale's
    char host_bind[64], host_port[8];

    char name[MAX_NAME_BYTES + 1];
    char recent[RECENT_SERVERS][MAX_ADDRESS_BYTES + 1]; // the latest first
    char world[MAX_LABEL_BYTES + 1];                    // that was last started here
    char game_name[MAX_GAME_NAME_BYTES + 1];            // as others on the network see it
    bool is_muted, is_fullscreen;
    bool announces, looks_for_games; // on the local network
} Settings;

Settings settings_default(void);

// Writes a commented file if there is none. Fails only for a mistake in the file.
bool settings_load(Settings *settings, Error *error);

// Saves what is remembered. Failing to is not worth troubling a player with.
void settings_remember(const Settings *settings);

// Each of these is remembered at once.
void settings_add_recent(Settings *settings, const char *address);
void settings_toggle(Settings *settings, bool *flag); // one of its own

// Each of these changes client.ini too. If it cannot, it fails, and the change holds for this run.
bool settings_turn_dial(Settings *settings, Dial dial, int step, Error *error);
bool settings_set_language(Settings *settings, const char *language, Error *error);
bool settings_set_bindings(Settings *settings, const Bindings *bindings, Error *error);

// With 1 for the usual.
static inline float settings_dial(const Settings *settings, Dial dial) {
    return (float)settings->dials[dial] / 100;
}

// From 0 to 1.
static inline float settings_loudness(const Settings *settings) {
    return settings->is_muted ? 0 : settings_dial(settings, DIAL_VOLUME);
}
