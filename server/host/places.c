#include "server/host/places.h"

#include "common/base/text.h"

#include <string.h>

void places_note(Roster *roster, const HostCore *core, int seat) {
    const Site *site = site_of_seat(core, seat);
    uint32_t account = core->seats.players[seat].account;
    if (site && account != GUEST) {
        SquadDesc squad = sim_describe_squad(site->sim, seat);
        roster_note_place(roster, account, core->game.atlas->maps[site->map].name, &squad);
    }
}

void places_note_all(Roster *roster, const HostCore *core) {
    for (int seat = 0; seat < core->seats.top; seat++) {
        if (core->seats.players[seat].present) {
            places_note(roster, core, seat);
        }
    }
}

void places_note_travellers(Roster *roster, const HostCore *core) {
    int count;
    const Event *events = world_events(core->game.world, &count);
    for (const Event *event = events; event != END_OF(events, count); event++) {
        if (event->type == EVENT_TRAVELLED) {
            places_note(roster, core, (int)event->squad);
        }
    }
}

SavedPlayer places_describe(const Roster *roster, const HostCore *core, int seat) {
    const SavedPlayer *saved = saved_find(&roster->saved, core->seats.players[seat].account);
    const Site *site = site_of_seat(core, seat);
    SavedPlayer place = saved ? *saved : (SavedPlayer){0};
    if (site) {
        TEXT_COPY(place.map, core->game.atlas->maps[site->map].name);
        place.squad = sim_describe_squad(site->sim, seat);
        place.is_arriving = false;
    }
    return place;
}

static void restore_squad(HostCore *core, uint32_t seat, const SquadDesc *squad) {
    for (const SoldierDesc *soldier = squad->soldiers;
         soldier < squad->soldiers + squad->soldier_count; soldier++) {
        game_apply(&core->game,
                   (Input){INPUT_SOLDIER, seat,
                           .soldier = {soldier->at, soldier->unit, (uint32_t)soldier->wounds}});
    }
    game_apply(&core->game, (Input){INPUT_STANCE, seat,
                                    .stance = {squad->shape, squad->facing, squad->holding_fire}});
    game_apply(&core->game, (Input){INPUT_HOME, seat, .home = {squad->at}});
}

void places_note_team(HostCore *core, int seat) {
    const Atlas *atlas = core->game.atlas;
    int team = world_team_of(core->game.world, seat);
    seats_note_team(&core->seats, seat, atlas->team_count > 0 ? atlas->teams[team].name : "");
}

// One whose map is no longer in the world starts afresh, with what they carried. One who changes
// teams starts at its spawn, with the same soldiers and wounds.
void places_restore(const Roster *roster, HostCore *core, int number, const SavedPlayer *place) {
    const Atlas *atlas = core->game.atlas;
    const Player *player = &core->seats.players[number];
    const SavedPlayer *saved = saved_find(&roster->saved, player->account);
    const Note *old_team = saved ? notes_find(&saved->notes, TEAM_NOTE) : NULL;
    const char *team = player->team[0] || !old_team ? player->team : old_team->text;
    uint32_t seat = (uint32_t)number;
    int map = atlas_find_map(atlas, place->map);
    bool has_map = map != NO_MAP && strcmp(atlas->maps[map].name, place->map) == 0;
    bool changes_teams =
        old_team && atlas_find_team(atlas, old_team->text) != atlas_find_team(atlas, team);
    game_apply(&core->game,
               (Input){INPUT_JOIN, seat,
                       .join = {player->account, has_map && !changes_teams ? place->map : "",
                                player->is_spectator, team}});
    if (has_map) {
        restore_squad(core, seat, &place->squad);
    }
    if (has_map && changes_teams) {
        game_apply(&core->game, (Input){INPUT_ARRIVAL, seat, .arrival = ""});
    } else if (has_map && place->is_arriving) {
        game_apply(&core->game, (Input){INPUT_ARRIVAL, seat, .arrival = place->arrival});
    }
    for (int i = 0; saved && i < saved->inventory.count; i++) {
        const Stock *stock = &saved->inventory.stocks[i];
        game_apply(&core->game,
                   (Input){INPUT_ITEM, seat, .item = {stock->item, (uint32_t)stock->count}});
    }
    if (saved) {
        game_restore_notes(&core->game, number, &saved->notes);
    }
    if (atlas->script_count > 0) {
        game_apply(&core->game,
                   (Input){INPUT_NOTE, seat, .note = {NAME_NOTE, .text = player->name}});
    }
}
