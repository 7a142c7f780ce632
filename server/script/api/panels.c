// Panels, and the lobby. lua/ui.lua turns a script's tree into the list that is read here.
#include "server/world/panels.h"
#include "protocol/codec/json_read.h"
#include "server/script/api/widgets.h"
#include "server/sim/reports.h"
#include "server/world/deals.h"
#include "server/world/members.h"

#include <string.h>

enum {
    STEPS_A_WIDGET = 150
};

static bool read_viewer(const Call *call, int *squad) {
    return call_read_squad(call, call->args, "squad", squad) &&
           call_read_player(call, call->args, "squad", squad);
}

// A control that the player cannot afford is disabled.
static bool read_price(const Call *call, const json_t *desc, int squad, WidgetDraft *draft) {
    Goods price = {0};
    if (!call_read_goods(call, desc, "takes", 1, &price)) {
        return false;
    }
    for (int i = 0, length = 0; i < price.count; i++) {
        const Stock *stock = &price.stocks[i];
        length += snprintf(draft->detail.text + length, sizeof draft->detail.text - (size_t)length,
                           "%s%s:%d", i ? "," : "", stock->item, stock->count);
        draft->widget.flags |=
            deals_item_count(call->world, squad, stock->item) < stock->count ? IS_DISABLED : 0;
        if (length > MAX_PRICE_BYTES) {
            return FAIL(call->error, "its price takes over the limit of %d bytes to write",
                        MAX_PRICE_BYTES);
        }
    }
    return true;
}

// An item is {kind, depth, description}.
static bool add_widget(const Call *call, const json_t *item, int squad, Panel *panel) {
    const char *name = json_string_value(json_array_get(item, 0));
    const json_t *desc = json_array_get(item, 2);
    uint32_t kind = 0;
    while (kind < WIDGET_KIND_COUNT && !(name && strcmp(widget_form(kind)->name, name) == 0)) {
        kind++;
    }
    WidgetDraft draft;
    bool ok = call_read_widget(call, desc, kind, "", &draft) &&
              read_price(call, desc, squad, &draft) &&
              (!(panel_find(panel, draft.widget.id) || strcmp(draft.widget.id, CLOSE_ID) == 0) ||
               FAIL(call->error, "the id '%s' is taken", draft.widget.id));
    if (!ok) {
        return FAIL_AT(call->error, "%s (widget %d)", widget_form(kind)->name, panel->count + 1);
    }
    draft.widget.depth = (uint32_t)json_integer_value(json_array_get(item, 1));
    panel_put(panel, panel->count, &draft.widget);
    return true;
}

static bool show_panel(Call *call) {
    const json_t *items = json_object_get(call->args, "panel");
    int squad = 0;
    Panel panel = {0};
    size_t bytes = 0;
    bool ok = read_viewer(call, &squad);
    for (size_t i = 0; ok && i < json_array_size(items); i++) {
        ok = add_widget(call, json_array_get(items, i), squad, &panel);
        bytes += ok ? strlen(panel.widgets[i].text) + strlen(panel.widgets[i].detail) : 0;
    }
    call_spend(call, STEPS_A_WIDGET * panel.count);
    if (!ok || !panel_check(&panel, SLOT_OF_PANEL, call->error) ||
        !(bytes <= MAX_PANEL_TEXT_BYTES ||
          FAIL(call->error, "it has over the limit of %d KiB of text",
               MAX_PANEL_TEXT_BYTES >> 10))) {
        panel_free(&panel);
        return false;
    }
    panels_show(call->world, squad, panel, json_is_true(json_object_get(call->args, "is_new")));
    return true;
}

static bool close_panel(Call *call) {
    int squad = 0;
    bool ok = read_viewer(call, &squad);
    if (ok) {
        panels_close(call->world, squad);
    }
    return ok;
}

// The panel may have changed while the press was waiting its turn.
static bool allow_press(Call *call) {
    const json_t *given = json_object_get(call->args, "press");
    Press press = {.stamp = (uint32_t)json_integer_value(json_object_get(given, "stamp"))};
    TEXT_COPY(press.id, json_string_value(json_object_get(given, "id")));
    TEXT_COPY(press.text, json_string_value(json_object_get(given, "text")));
    int squad = 0;
    bool ok = read_viewer(call, &squad);
    call->result = json_boolean(ok && panels_allow(call->world, squad, &press));
    return ok;
}

static bool find_host(Call *call) {
    const Member *members = call->world->members;
    int count;
    const int *squads = sim_squad_numbers(call->sim, &count);
    const Member *host = NULL;
    for (int i = 0; i < count && sim_squad_is_a_players(call->sim, squads[i]); i++) {
        const Member *member = &members[squads[i]];
        host = member->is_kicked || (host && ticks_between(host->joined, member->joined) >= 0)
                   ? host
                   : member;
    }
    call_spend(call, count);
    call->result = host ? json_integer(host - members) : NULL;
    return true;
}

static bool kick(Call *call) {
    int squad = 0;
    bool ok = read_viewer(call, &squad);
    if (ok) {
        call->world->members[squad].is_kicked = true;
    }
    return ok;
}

static bool set_team(Call *call) {
    const Atlas *atlas = call->world->desc.atlas;
    int squad = 0;
    int team = 0;
    bool ok = read_viewer(call, &squad) && call_read_team(call, call->args, "team", &team) &&
              ((team < atlas->team_count && !atlas->teams[team].is_closed) ||
               FAIL(call->error, "players cannot join team %d", team));
    if (ok && team != call->world->members[squad].team) {
        members_change_team(call->world, squad, team);
    }
    return ok;
}

static const ApiRow ROWS[] = {
    {"panel", "squad:integer build:Panel|fun(squad:integer):Panel?",
     .about =
         "Shows a player a [panel](panels.md), in place of any other. A function is called again "
         "after each press and whenever their goods change, and closes the panel by giving nil."},
    {"refresh", "squad?:integer",
     .about = "Has that player's panel, or everyone's, built again in the next tick."},
    {"close", "squad:integer", .about = "Closes a player's panel, if they have one."},
    {"lobby", "lobby:Lobby",
     .about =
         "Shows everyone on the map a lobby, until all are ready or the host starts the game."},
    {"host", "", "integer?", "The player on this map who has been on the server longest.",
     .handle = find_host},
    {"kick", "squad:integer", NULL, "Sends a player away from the server. They can join again.",
     .handle = kick},
    {"set_team", "squad:integer team:Team", NULL,
     "Moves a player to another team, and to its spawn, with the same soldiers and wounds.",
     set_team, 5000},
    {"panel", "squad:integer panel:table is_new:boolean", .handle = show_panel},
    {"close_panel", "squad:integer", .handle = close_panel},
    {"allow_press", "squad:integer press:table", .handle = allow_press},
    {0},
};

const ApiSection API_PANELS = {"Panels and the lobby", ROWS};
