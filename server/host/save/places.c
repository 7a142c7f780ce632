#include "server/host/save/places.h"

#include "common/base/text.h"

#include <string.h>

void places_note(Roster *roster, const HostCore *core, int seat) {
    if (instance_of_seat(core, seat) && core->seats.players[seat].account != GUEST) {
        SavedPlayer place = places_describe(roster, core, seat);
        roster_note_place(roster, &place);
    }
}

void places_note_all(Roster *roster, const HostCore *core, Slices slices) {
    for (int seat = 0; seat < core->seats.top; seat++) {
        const Instance *instance =
            core->seats.players[seat].present ? instance_of_seat(core, seat) : NULL;
        if (instance && slices_have(slices, instance->map)) {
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
    const Instance *instance = instance_of_seat(core, seat);
    SavedPlayer place = saved ? *saved : (SavedPlayer){0};
    if (instance) {
        TEXT_COPY(place.map, core->game.atlas->maps[instance->map].name);
        place.squad = (SavedSquad){.desc = sim_describe_squad(instance->sim, seat)};
        TEXT_COPY(place.squad.team, core->seats.players[seat].team);
    }
    return place;
}

void places_note_team(HostCore *core, int seat) {
    const Atlas *atlas = core->game.atlas;
    int team = world_team_of(core->game.world, seat);
    seats_note_team(&core->seats, seat, atlas->team_count > 0 ? atlas->teams[team].name : "");
}

void places_restore(const Roster *roster, HostCore *core, int seat, const SavedPlayer *place) {
    const Player *player = &core->seats.players[seat];
    const SavedPlayer *saved = saved_find(&roster->saved, player->account);
    JoinInput join = {player->account, place->map,   player->is_spectator,
                      player->team,    player->name, &place->squad};
    game_apply(&core->game, (Input){INPUT_JOIN, (uint32_t)seat, .join = join});
    for (int i = 0; saved && i < saved->inventory.count; i++) {
        const Stock *stock = &saved->inventory.stocks[i];
        game_apply(&core->game, (Input){INPUT_ITEM, (uint32_t)seat,
                                        .item = {stock->item, (uint32_t)stock->count}});
    }
    if (saved) {
        game_restore_notes(&core->game, seat, &saved->notes);
    }
}
