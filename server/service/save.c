#include "server/service/save.h"

#include "common/base/guess.h"
#include "common/base/hash.h"
#include "common/base/text.h"
#include "common/net/invitation.h"
#include "common/os/os.h"
#include "server/formats/map/arena.h"
#include "server/host/cluster/cluster.h"
#include "server/host/save/strays.h"
#include "server/loader/loader.h"

#include <stdio.h>
#include <string.h>

#define LABEL_ENDING ".world"

enum {
    HASH_DIGITS = 12
};

// A line each.
typedef struct SaveLabel {
    Path files, start, place;
} SaveLabel;

// How well a save fits a world, from worst to best.
typedef enum Fit {
    FIT_NONE,
    FIT_UNKNOWN, // its world may have been this one: the name is the same, or the start
    FIT_MOVED,
    FIT_EXACT,
} Fit;

static bool read_label(const char *save, SaveLabel *label) {
    Path path;
    Buffer text = {0};
    bool ok = path_format(&path, &(Error){0}, "%s" LABEL_ENDING, save) &&
              file_read(path.text, sizeof *label, &text, &(Error){0});
    Path *const fields[] = {&label->files, &label->start, &label->place};
    Bytes rest = buffer_bytes(&text);
    for (int i = 0; ok && i < COUNT_OF(fields); i++) {
        Bytes line;
        ok = text_next_line(&rest, &line) &&
             path_format(fields[i], &(Error){0}, "%.*s", (int)line.size, line.data);
    }
    buffer_free(&text);
    return ok;
}

static bool write_label(const char *save, const SaveLabel *label, Error *error) {
    Path path;
    Buffer text = {0};
    buffer_format(&text, "%s\n%s\n%s\n", label->files.text, label->start.text, label->place.text);
    bool ok = path_format(&path, error, "%s" LABEL_ENDING, save) &&
              file_replace(path.text, buffer_bytes(&text), error);
    buffer_free(&text);
    return ok;
}

static bool name_save(const SaveLabel *world, int attempt, Path *path, Error *error) {
    Path name;
    return path_format(
               &name, error, "saves/%.64s-%0*llx.sqlite", path_file_name(world->place.text),
               HASH_DIGITS,
               (unsigned long long)(hash_text(HASH_START + (uint64_t)attempt, world->place.text) >>
                                    16)) &&
           path_in_data_folder(path, name.text, error);
}

static Fit fit_of(const char *save, const char *usual, const SaveLabel *world) {
    SaveLabel label;
    if (!read_label(save, &label)) {
        size_t length = strlen(usual);
        bool is_namesake = strlen(save) == length &&
                           strncmp(save, usual, length - HASH_DIGITS - strlen(".sqlite")) == 0;
        return strcmp(save, usual) == 0 ? FIT_EXACT : is_namesake ? FIT_UNKNOWN : FIT_NONE;
    }
    Path place; // the old path may now be a link to the new
    if (path_resolve(&place, label.place.text, &(Error){0}) &&
        strcmp(place.text, world->place.text) == 0) {
        return FIT_EXACT;
    }
    if (file_exists(label.place.text) || folder_exists(label.place.text)) {
        return FIT_NONE;
    }
    bool is_alike =
        strcmp(path_file_name(label.place.text), path_file_name(world->place.text)) == 0 ||
        strcmp(label.start.text, world->start.text) == 0;
    return strcmp(label.files.text, world->files.text) == 0 ? FIT_MOVED
           : is_alike                                       ? FIT_UNKNOWN
                                                            : FIT_NONE;
}

// Of those that fit equally well, it gives the first and counts them.
static Fit find_best(const char *usual, const SaveLabel *world, Path *best, int *count) {
    Path folder;
    Folder files = {0};
    Fit most = FIT_NONE;
    if (path_beside(&folder, usual, ".", &(Error){0})) {
        folder_list(folder.text, &files, &(Error){0});
    }
    for (int i = 0; i < files.count; i++) {
        Path save;
        const char *ending = strrchr(files.names[i], '.');
        Fit fit = ending && strcmp(ending, ".sqlite") == 0 &&
                          path_beside(&save, usual, files.names[i], &(Error){0})
                      ? fit_of(save.text, usual, world)
                      : FIT_NONE;
        *count = fit > most ? 1 : *count + (fit == most);
        if (fit > most) {
            most = fit;
            *best = save;
        }
    }
    folder_free(&files);
    return most;
}

// A shipped world's save is known by its name. Any other has a label beside it that says where the
// world was, and what it was like; so two of one name have a save each, and one that is moved is
// found again. If that cannot be told for sure it fails, unless the game is to be new.
bool usual_save_find(const HostDesc *host, const char *shipped, bool is_new_game, Path *path,
                     Error *error) {
    if (shipped || arena_is_meant(host->world_path)) {
        Path name;
        return path_format(&name, error, "saves/%s.sqlite", shipped ? shipped : ARENA_NAME) &&
               path_in_data_folder(path, name.text, error);
    }
    SaveLabel world;
    Path best;
    int count = 0;
    TEXT_COPY(world.start.text, host->atlas->maps[host->atlas->start].name);
    snprintf(world.files.text, sizeof world.files.text, "%016llx",
             (unsigned long long)cluster_digest_of(host->atlas, &(Rules){0}, HASH_START));
    if (!path_resolve(&world.place, host->world_path, error) ||
        !name_save(&world, 0, path, error)) {
        return false;
    }
    Fit fit = find_best(path->text, &world, &best, &count);
    bool is_sure = fit == FIT_EXACT || (fit == FIT_MOVED && count == 1);
    if (fit != FIT_NONE && !is_sure && !is_new_game) {
        return FAIL(error,
                    "this world has no save, but may be one that was moved: to go on with that, "
                    "give --save %s; to start afresh, give --new-game",
                    best.text);
    }
    if (is_sure && fit == FIT_MOVED) {
        log_line(&host->log, LOG_INFO, "this world has been moved, and keeps its save");
    }
    bool ok = true;
    for (int attempt = 1; ok && !is_sure && file_exists(path->text); attempt++) {
        ok = name_save(&world, attempt, path, error); // that one went with a world that has moved
    }
    *path = is_sure ? best : *path;
    return ok && write_label(path->text, &world, error);
}

// The page is on the same host as the game, unless it has a URL of its own.
static bool find_own_address(const char *given, const Reach *reach, ServerSave *save,
                             Error *error) {
    Invitations invitations = invitations_list(reach);
    Endpoint endpoint = {.port = reach->bound.port};
    Address address = reach->bound.host ? reach->bound : address_loopback(reach->bound.port);
    if (given && !(endpoint_parse(given, &endpoint, error) &&
                   address_resolve(endpoint.host, endpoint.port, &address, error) &&
                   (address.host || FAIL(error, "no player could reach %s", endpoint.host)))) {
        return FAIL_AT(error, "--advertise");
    }
    if (!given && !reach->bound.host && invitations.count > 0) {
        address_parse_exact(invitations.all[0].address.text, &address);
    }
    save->address = address_text(address);
    if (reach->web.port) {
        save->page = reach_page_url(reach, address_text((Address){address.host, reach->web.port}));
    }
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
    Registration who = {save->address.text, save->preferred_maps.text,
                        .world =
                            cluster_digest_of(host->atlas, &host->rules, cluster_terms_of(host)),
                        .page = save->page.text};
    memcpy(who.secret, identity->secret, sizeof who.secret);
    if (!store_register(host->store, &who, error)) {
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
    return find_own_address(settings->advertised, user->reach, save, error) &&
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
