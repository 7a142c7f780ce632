// What stands in for the rest of this folder in a build without libpq.
#include "server/store/postgres/postgres.h"

static bool refuse(Error *error) {
    return FAIL(error, "this Sortie was built without PostgreSQL; see SORTIE_POSTGRESQL");
}

static Store *open_nothing(const char *url, uint32_t seed, Saved *saved, Error *error) {
    (void)url, (void)seed, (void)saved;
    refuse(error);
    return NULL;
}

static bool peek(const char *url, Saved *saved, Error *error) {
    (void)url, (void)saved;
    return refuse(error);
}

static bool create(const char *url, const Saved *saved, Error *error) {
    (void)url, (void)saved;
    return refuse(error);
}

static bool set_aside(const char *url, Path *new_name, Error *error) {
    (void)url, (void)new_name;
    return refuse(error);
}

static Path describe(const char *url) {
    (void)url;
    return (Path){"postgresql://"};
}

const Backend *postgres_backend(void) {
    static const Backend BACKEND = {.open = open_nothing,
                                    .peek = peek,
                                    .create = create,
                                    .set_aside = set_aside,
                                    .describe = describe};
    return &BACKEND;
}
