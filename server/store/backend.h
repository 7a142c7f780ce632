// What SQLite and PostgreSQL each offer to store.c. store.h says what the functions do.
#pragma once

#include "server/store/batch.h"

typedef struct Backend {
    Store *(*open)(const char *where, uint32_t seed, Saved *saved, Error *error);
    void (*close)(Store *store);
    bool (*enlist)(Store *store, Registration *who, Error *error); // NULL if it is never shared
    bool (*rename)(Store *store, const Atlas *atlas, Saved *saved, Error *error);
    bool (*write)(Store *store, const Batch *batch, Error *error);
    bool (*edit)(Store *store, const Edit *edit, Error *error);
    bool (*rescue)(Store *store, Path *new_path, Error *error); // NULL if there is never a need
    bool (*peek)(const char *where, Saved *saved, Error *error);
    bool (*create)(const char *where, const Saved *saved, Error *error); // where there is none
    bool (*set_aside)(const char *where, Path *new_name, Error *error);
    Path (*describe)(const char *where);
} Backend;

// The first member of each one's own struct.
struct Store {
    const Backend *backend;
    Error warning, remark;
};
