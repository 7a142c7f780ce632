#include "server/host/admin/reload.h"

#include "server/formats/world/slips.h"
#include "server/host/cluster/cluster.h"
#include "server/host/save/places.h"
#include "server/host/save/strays.h"
#include "server/loader/loader.h"
#include "server/runner/sandbox.h"

#include <string.h>

#define LONGEST_SETTLING (5 * SECOND)

struct Reload {
    Job job;
    Worker *worker;
    char *path;
    Rules rules;
    Atlas *atlas; // until the host takes it
    Findings findings;
    bool is_read, is_good;
    Micros answers_by; // once the world has been replaced
    Error error;
};

// Loot on its way to the disk would still have the old names.
static bool check_renames(const Atlas *old, const Atlas *new, Error *error) {
    for (const Rename *rename = new->renames; rename != END_OF(new->renames, new->rename_count);
         rename++) {
        bool is_known = rename->is_correction;
        for (int i = 0; !is_known && i < old->rename_count; i++) {
            is_known = strcmp(old->renames[i].from, rename->from) == 0 &&
                       strcmp(old->renames[i].to, rename->to) == 0;
        }
        if (!is_known) {
            return FAIL(error, "\"renamed\" now has '%.60s', which takes a restart", rename->from);
        }
    }
    return true;
}

static void read_and_try(Job *job) {
    Reload *reload = (Reload *)job;
    reload->is_good =
        atlas_load_path(reload->path, &(Log){0}, reload->atlas, &reload->findings, &reload->error);
    for (int i = 0; i < reload->atlas->slip_count; i++) {
        findings_add(&reload->findings, "%s", slip_text(&reload->atlas->slips[i]).text);
    }
    for (int i = 0; reload->is_good && i < reload->atlas->script_count; i++) {
        const char *fault = reload->atlas->scripts[i].fault;
        reload->is_good = !fault || FAIL(&reload->error, "%s", fault);
    }
    WorldDesc trial = {reload->atlas, reload->rules, .max_squads = 1};
    for (int map = 0; reload->is_good && map < reload->atlas->map_count; map++) {
        Sim *sim = sandbox_build_map(&trial, map, &(Commission){0}, NULL, &reload->error);
        reload->is_good = sim != NULL;
        sim_destroy(sim);
    }
}

Reload *reload_begin(const Game *game, bool has_thread) {
    Reload *reload = ALLOC(Reload, 1);
    *reload = (Reload){{.run = read_and_try},
                       worker_start(has_thread),
                       alloc_text(game->path),
                       world_desc(game->world)->rules,
                       .atlas = ALLOC(Atlas, 1)};
    worker_give(reload->worker, &reload->job);
    return reload;
}

static void replace_world(Host *host, Atlas *atlas) {
    HostCore *core = &host->core;
    SavedPlayer *places = ALLOC(SavedPlayer, core->seats.top);
    bool *was_talking = ALLOC(bool, core->seats.top);
    for (int seat = 0; seat < core->seats.top; seat++) {
        if (core->seats.players[seat].present) {
            places_note(&host->roster, core, seat);
            places[seat] = places_describe(&host->roster, core, seat);
        }
        was_talking[seat] = world_talk(core->game.world, seat).text != NULL;
    }
    uint64_t old_looks = game_hash_looks(&core->game);
    game_hand_maps_on(&core->game, atlas);
    instances_reset(&core->instances, atlas->map_count);
    game_replace_atlas(&core->game, atlas, &core->logbook.log);
    bool looks_different = game_hash_looks(&core->game) != old_looks;
    for (int seat = 0; seat < core->seats.top; seat++) {
        if (core->seats.players[seat].present) {
            places_restore(&host->roster, core, seat, &places[seat]);
            places_note_team(core, seat);
        }
        if (player_is_connected(&core->seats.players[seat]) && looks_different) {
            updates_send_welcome(core, seat, host->load.snapshot_rate);
        }
        if (was_talking[seat] && player_is_connected(&core->seats.players[seat])) {
            updates_send_talk(core, seat);
        }
    }
    FREE_ALL(places, was_talking);
}

// A claim belongs to the old world, so the change waits for a tick with none.
bool reload_step(Host *host, Reload *reload) {
    const HostCore *core = &host->core;
    if (reload->answers_by) { // so that the answer can say how the new scripts have fared
        return !world_is_catching_up(core->game.world) || core->now >= reload->answers_by;
    }
    reload->is_read = reload->is_read || worker_take(reload->worker, false);
    if (!reload->is_read || (reload->is_good && world_claim(core->game.world, 0))) {
        return false;
    }
    reload->is_good =
        reload->is_good && check_renames(core->game.atlas, reload->atlas, &reload->error);
    reload->is_good =
        reload->is_good &&
        (!host->cluster ||
         cluster_change_world(
             host->cluster, cluster_digest_of(reload->atlas, &reload->rules, host->cluster->terms),
             &reload->error));
    if (reload->is_good) {
        Findings strays = {0};
        strays_find(&host->roster.saved, world_flags(core->game.world), reload->atlas, &strays);
        findings_log(&strays, &core->logbook.log);
        for (int i = 0; i < strays.count; i++) {
            findings_add(&reload->findings, "%s", strays.lines[i].text);
        }
        findings_free(&strays);
        replace_world(host, reload->atlas);
        reload->atlas = NULL;
        reload->answers_by = core->now + LONGEST_SETTLING;
    }
    return !reload->is_good || core->game.atlas->script_count == 0;
}

bool reload_end(Reload *reload, Findings *findings, Error *error) {
    worker_stop(reload->worker);
    bool is_good = reload->is_good;
    *findings = reload->findings;
    *error = reload->error;
    atlas_free(reload->atlas);
    FREE_ALL(reload->path, reload->atlas, reload);
    return is_good;
}

void reload_abandon(Reload *reload) {
    if (reload->is_read || worker_take(reload->worker, false)) {
        Findings unheard;
        reload_end(reload, &unheard, &(Error){0});
        findings_free(&unheard);
    }
}
