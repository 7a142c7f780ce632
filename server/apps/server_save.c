#include "server/apps/server_save.h"

#include "common/base/guess.h"
#include "common/base/text.h"
#include "common/net/invitation.h"
#include "server/apps/usual_save.h"
#include "server/formats/atlas_file.h"
#include "server/host/cluster/cluster.h"
#include "server/host/strays.h"

#include <string.h>

static bool find_own_address(const char *given, const SaveUser *user, AddressText *text,
                             Error *error) {
    Invitations invitations = invitations_list(user->bound, &user->identity->public_key);
    Endpoint endpoint = {.port = user->bound.port};
    Address address = user->bound.host ? user->bound : address_loopback(user->bound.port);
    if (given && !(endpoint_parse(given, &endpoint, error) &&
                   address_resolve(endpoint.host, endpoint.port, &address, error) &&
                   (address.host || FAIL(error, "no player could reach %s", endpoint.host)))) {
        return FAIL_AT(error, "--advertise");
    }
    *text = !given && !user->bound.host && invitations.count > 0 ? invitations.all[0].address
                                                                 : address_text(address);
    return true;
}

// As the world spells them.
static bool list_preferred_maps(const char *given, const Atlas *atlas, Path *list, Error *error) {
    Bytes rest = text_bytes(given ? given : "");
    bool ok = true;
    for (Bytes field; ok && rest.size > 0 && text_next_field(&rest, ',', &field);) {
        char *name = alloc_text_from(field);
        Guess guess = {.typed = name};
        int map = atlas_find_map(atlas, name);
        for (int i = 0; map == NO_MAP && i < atlas->map_count; i++) {
            guess_consider(&guess, atlas->maps[i].name);
        }
        Path before = *list;
        ok = map == NO_MAP ? FAIL(error, "--prefer-maps: there is no map '%s'; did you mean %s?",
                                  name, guess.best)
                           : path_format(list, error, "%s%s%s", before.text,
                                         before.text[0] ? "," : "", atlas->maps[map].name);
        free(name);
    }
    return ok;
}

static bool enlist(const ServerSave *save, const HostDesc *host, KeyPair *identity, Error *error) {
    Enlistment who = {save->address.text, save->preferred_maps.text,
                      .world =
                          cluster_digest_of(host->atlas, &host->rules, cluster_terms_of(host))};
    memcpy(who.secret, identity->secret, sizeof who.secret);
    if (!store_enlist(host->store, &who, error)) {
        return false;
    }
    *identity = key_pair_from_secret(who.secret);
    log_line(&host->log, LOG_INFO, "other servers will send players to %s", save->address.text);
    return true;
}

static bool prepare_to_share(ServerSave *save, const ServerSettings *settings, const SaveUser *user,
                             Error *error) {
    if (!settings->save_path || !store_is_url(settings->save_path)) {
        return !(settings->advertised || settings->preferred_maps) ||
               FAIL(error, "--advertise and --prefer-maps are for a save in postgresql://");
    }
    return find_own_address(settings->advertised, user, &save->address, error) &&
           list_preferred_maps(settings->preferred_maps, settings->host.atlas,
                               &save->preferred_maps, error);
}

bool server_save_open(ServerSave *save, ServerSettings *settings, const SaveUser *user,
                      Error *error) {
    HostDesc *host = &settings->host;
    Path usual;
    Path old = {""};
    const char *where = settings->save_path ? settings->save_path : usual.text;
    if (!prepare_to_share(save, settings, user, error) ||
        (!settings->save_path &&
         !usual_save_find(host, user->shipped, settings->new_game, &usual, error)) ||
        (settings->new_game && !store_set_aside(where, &old, error)) ||
        !(host->store = store_open(where, host->seed, &save->saved, error)) ||
        (store_is_shared(host->store) && !enlist(save, host, user->identity, error)) ||
        !store_rename(host->store, host->atlas, &save->saved, error)) {
        return false;
    }
    Findings strays = {0};
    strays_find(&save->saved, &save->saved.flags, host->atlas, &strays);
    findings_log(&strays, &host->log);
    findings_free(&strays);
    if (old.text[0]) {
        log_line(&host->log, LOG_INFO, "the old save is kept as %s", old.text);
    }
    if (store_remark(host->store)) {
        log_line(&host->log, LOG_INFO, "%s", store_remark(host->store));
    }
    if (store_warning(host->store)) {
        log_line(&host->log, LOG_WARNING, "%s", store_warning(host->store));
    }
    log_line(&host->log, LOG_INFO, "the save is %s", store_describe(where).text);
    host->saved = &save->saved;
    return true;
}

bool server_save_close(ServerSave *save, const ServerSettings *settings) {
    const HostDesc *host = &settings->host;
    Path rescued = {""};
    Error error;
    bool ok = !host->store || store_rescue(host->store, &rescued, &error);
    if (!ok) {
        log_line(&host->log, LOG_ERROR, "the save was deleted, and cannot be copied: %s",
                 error.text);
    } else if (rescued.text[0]) {
        log_line(&host->log, LOG_WARNING, "the save was deleted; it is kept as %s", rescued.text);
    }
    store_close(host->store);
    saved_free(&save->saved);
    return ok;
}
