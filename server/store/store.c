#include "server/store/store.h"

#include "server/store/postgres/postgres.h"
#include "server/store/sqlite/save_file.h"

#include <string.h>

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool store_is_url(const char *where) {
    return starts_with(where, "postgresql://") || starts_with(where, "postgres://");
}

static const Backend *backend_of(const char *where) {
    return store_is_url(where) ? postgres_backend() : save_file_backend();
}

Path store_describe(const char *where) {
    return backend_of(where)->describe(where);
}

void store_hide_passwords(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        char *url = strstr(argv[i], "postgres");
        if (url && store_is_url(url) && strpbrk(url, "@?")) {
            char *rest = strchr(url, '/') + 2;
            memset(rest, '*', strlen(rest));
        }
    }
}

Store *store_open(const char *where, uint32_t seed, Saved *saved, Error *error) {
    *saved = (Saved){0};
    Store *store = backend_of(where)->open(where, seed, saved, error);
    if (store) {
        store->backend = backend_of(where);
    } else {
        saved_free(saved);
    }
    return store;
}

void store_close(Store *store) {
    if (store) {
        store->backend->close(store);
    }
}

bool store_is_shared(const Store *store) {
    return store && store->backend->enlist;
}

bool store_register(Store *store, Registration *who, Error *error) {
    return store->backend->enlist(store, who, error);
}

bool store_rename(Store *store, const Atlas *atlas, Saved *saved, Error *error) {
    return store->backend->rename(store, atlas, saved, error);
}

bool store_write(Store *store, const Batch *batch, Error *error) {
    return store->backend->write(store, batch, error);
}

bool store_edit(Store *store, const Edit *edit, Error *error) {
    return store->backend->edit(store, edit, error);
}

const char *store_warning(const Store *store) {
    return store->warning.text[0] ? store->warning.text : NULL;
}

const char *store_remark(const Store *store) {
    return store->remark.text[0] ? store->remark.text : NULL;
}

bool store_rescue(Store *store, Path *new_path, Error *error) {
    new_path->text[0] = '\0';
    return !store->backend->rescue || store->backend->rescue(store, new_path, error);
}

bool store_peek(const char *where, Saved *saved, Error *error) {
    *saved = (Saved){0};
    return backend_of(where)->peek(where, saved, error);
}

bool store_set_aside(const char *where, Path *new_name, Error *error) {
    new_name->text[0] = '\0';
    return backend_of(where)->set_aside(where, new_name, error);
}

// With `old_name`, a save that is in the way is set aside.
static bool copy(const char *from, const char *to, Path *old_name, Error *error) {
    Saved saved;
    bool ok = store_peek(from, &saved, error) &&
              (!old_name || store_set_aside(to, old_name, error)) &&
              backend_of(to)->create(to, &saved, error);
    saved_free(&saved);
    return ok;
}

bool store_copy(const char *from, const char *to, Error *error) {
    return copy(from, to, NULL, error);
}

bool store_restore(const char *backup, const char *where, Path *old_name, Error *error) {
    return store_is_url(backup) || store_is_url(where)
               ? copy(backup, where, old_name, error)
               : save_file_restore(backup, where, old_name, error);
}
