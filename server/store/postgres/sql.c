#include "server/store/postgres/sql.h"

#include "common/base/text.h"
#include "common/os/waiting.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define USUAL_PATIENCE (3 * SECOND)
#define LONG_PATIENCE (120 * SECOND)
#define READ_ONLY "25006"
#define LOCK_NOT_AVAILABLE "55P03"

enum {
    MAX_VALUES = 10,
    FLOAT_DIGITS = 9,
};

// A server that stalls in a transaction is cut off before the others tire of waiting for its locks.
static const char SETTINGS[] = "SET search_path = sortie; SET synchronous_commit = on;"
                               "SET default_transaction_isolation = 'read committed';"
                               "SET idle_in_transaction_session_timeout = '2s'; SET jit = off;"
                               "SET lock_timeout = '2500ms'";

// That timeout does not cover one that is cut off in the middle of a statement, or of its answer.
static const char EVICT[] =
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database()"
    " AND usename = session_user AND application_name = current_setting('application_name')"
    " AND wait_event_type = 'Client' AND state_change < clock_timestamp() - interval '2 s'"
    " AND pid <> pg_backend_pid() AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory'"
    "  OR (relation = to_regclass('sortie.servers') AND mode <> 'AccessShareLock'))";

Sql sql_make(const char *url) {
    return (Sql){alloc_text(url), .patience = USUAL_PATIENCE};
}

static void hang_up(Sql *sql) {
    PQfinish(sql->connection);
    sql->connection = NULL;
}

void sql_free(Sql *sql) {
    hang_up(sql);
    PQclear(sql->result);
    free(sql->url);
}

static const char *option_of(const PQconninfoOption *options, const char *keyword) {
    while (options && options->keyword && strcmp(options->keyword, keyword) != 0) {
        options++;
    }
    return options && options->val ? options->val : "";
}

// libpq would take part of a password with a bare @ or / in it for the host or the database, and
// name that in its errors; and its own word on a URL that it cannot read quotes all of it.
static PQconninfoOption *parse(const char *url) {
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    if (strchr(option_of(options, "host"), '@') || strchr(option_of(options, "port"), '@') ||
        strchr(option_of(options, "dbname"), '@')) {
        PQconninfoFree(options);
        return NULL;
    }
    return options;
}

Path sql_describe(const char *url) {
    PQconninfoOption *options = parse(url);
    const char *user = option_of(options, "user");
    const char *port = option_of(options, "port");
    Path name;
    snprintf(name.text, sizeof name.text, "postgresql://%s%s%s%s%s/%s", user, user[0] ? "@" : "",
             option_of(options, "host"), port[0] ? ":" : "", port, option_of(options, "dbname"));
    PQconninfoFree(options);
    return name;
}

// libpq's messages have several lines, of which the first names the cause.
static bool fail_with(const char *message, Error *error) {
    error_format(error, "%.*s", (int)strcspn(message, "\n"), message);
    error->may_pass = true;
    return false;
}

static bool lose_connection(Sql *sql, const char *message, Error *error) {
    fail_with(message, error);
    hang_up(sql);
    return false;
}

static void ignore_notice(void *context, const char *message) {
    (void)context, (void)message;
}

static bool is_this_machine(const char *hosts) {
    bool is = true;
    for (Bytes rest = text_bytes(hosts), host; text_next_field(&rest, ',', &host);) {
        char *name = alloc_text_from(host);
        is &= strchr("/@", name[0]) || strcmp(name, "localhost") == 0 || strcmp(name, "::1") == 0 ||
              (strncmp(name, "127.", 4) == 0 && !name[strspn(name, "0123456789.")]);
        free(name);
    }
    return is;
}

// Left to itself, libpq tries again in plain text whenever TLS fails. NULL leaves it to the URL or
// the environment, if they say.
static const char *tls_for(const PQconninfoOption *given) {
    PQconninfoOption *usual = PQconndefaults();
    bool is_near = !option_of(given, "service")[0];
    static const char *const PLACES[] = {"host", "hostaddr"};
    for (int i = 0; i < COUNT_OF(PLACES); i++) {
        is_near &=
            is_this_machine(option_of(option_of(given, PLACES[i])[0] ? given : usual, PLACES[i]));
    }
    bool is_said = option_of(given, "sslmode")[0] || getenv("PGSSLMODE") ||
                   (usual && strcmp(option_of(usual, "sslmode"), "prefer") != 0);
    PQconninfoFree(usual);
    return is_near || is_said ? NULL : "require";
}

bool sql_connect(Sql *sql, Error *error) {
    static const char *const KEYWORDS[] = {"connect_timeout",
                                           "fallback_application_name",
                                           "target_session_attrs",
                                           "sslmode",
                                           "dbname",
                                           "client_encoding",
                                           NULL};
    if (sql->connection) {
        return true;
    }
    PQconninfoOption *options = parse(sql->url);
    if (!options) {
        return FAIL(error, "the URL cannot be read; in a password, write @ as %%40, / as %%2F and "
                           "%% as %%25");
    }
    const char *tls = tls_for(options);
    PQconninfoFree(options);
    sql->connection =
        PQconnectdbParams(KEYWORDS,
                          (const char *[]){"2", "sortie", sql->only_reads ? NULL : "read-write",
                                           tls, sql->url, "UTF8", NULL},
                          true);
    if (PQstatus(sql->connection) != CONNECTION_OK || PQsetnonblocking(sql->connection, 1) != 0) {
        lose_connection(sql, PQerrorMessage(sql->connection), error);
        return tls && strstr(error->text, "SSL")
                   ? FAIL_AT(error, "another machine is reached only by TLS, unless the URL has "
                                    "?sslmode=disable")
                   : false;
    }
    PQsetNoticeProcessor(sql->connection, ignore_notice, NULL);
    return sql_exec(sql, SETTINGS, error) && (sql->only_reads || sql_evict_the_stalled(sql, error));
}

bool sql_evict_the_stalled(Sql *sql, Error *error) {
    return sql_exec(sql, EVICT, error);
}

static bool wait_for_result(Sql *sql, Micros until, Error *error) {
    for (int unsent; (unsent = PQflush(sql->connection)) != 0 || PQisBusy(sql->connection);) {
        if (unsent >= 0 && !readiness_wait(PQsocket(sql->connection), unsent > 0, until)) {
            return lose_connection(sql, "the database does not answer", error);
        }
        if (unsent < 0 || !PQconsumeInput(sql->connection)) {
            return lose_connection(sql, PQerrorMessage(sql->connection), error);
        }
    }
    return true;
}

// Keeps the last result. After an error there are no more.
static bool collect(Sql *sql, bool was_sent, Error *error) {
    Micros until = clock_now() + sql->patience;
    if (!was_sent) {
        return lose_connection(sql, PQerrorMessage(sql->connection), error);
    }
    PGresult *result = NULL;
    while (wait_for_result(sql, until, error) && (result = PQgetResult(sql->connection))) {
        PQclear(sql->result);
        sql->result = result;
    }
    if (sql->connection && PQstatus(sql->connection) != CONNECTION_OK) {
        return lose_connection(sql, PQerrorMessage(sql->connection), error);
    }
    // Connecting again finds the primary, and evicts whoever is sitting on the lock.
    static const char *const CURED_BY_CONNECTING[] = {READ_ONLY, LOCK_NOT_AVAILABLE};
    const char *state = sql->connection ? PQresultErrorField(sql->result, PG_DIAG_SQLSTATE) : NULL;
    if (state && text_find(state, CURED_BY_CONNECTING, COUNT_OF(CURED_BY_CONNECTING)) >= 0) {
        return lose_connection(sql, PQresultErrorMessage(sql->result), error);
    }
    return sql->connection && (PQresultStatus(sql->result) != PGRES_FATAL_ERROR ||
                               fail_with(PQresultErrorMessage(sql->result), error));
}

bool sql_exec(Sql *sql, const char *script, Error *error) {
    return collect(sql, PQsendQuery(sql->connection, script), error);
}

// Release with free().
static char *write_value(char type, va_list *values) {
    if (type == 't') {
        return alloc_text(va_arg(*values, const char *));
    }
    if (type == 'j' || type == 'k') {
        json_t *json = type == 'j' ? va_arg(*values, json_t *)
                                   : sql_json_from_key(va_arg(*values, const uint8_t *));
        char *text = type == 'j'
                         ? json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(FLOAT_DIGITS))
                         : alloc_text(json_string_value(json));
        json_decref(json);
        return text;
    }
    char digits[24];
    snprintf(digits, sizeof digits, "%lld",
             type == 'l'   ? (long long)va_arg(*values, int64_t)
             : type == 'u' ? (long long)va_arg(*values, uint32_t) // NOLINT(bugprone-branch-clone)
                           : (long long)va_arg(*values, int));
    return alloc_text(digits);
}

bool sql_run(Sql *sql, Error *error, const char *statement, const char *types, ...) {
    char *texts[MAX_VALUES];
    int count = (int)strlen(types);
    assert(count <= MAX_VALUES);
    va_list values;
    va_start(values, types);
    for (int i = 0; i < count; i++) {
        texts[i] = write_value(types[i], &values);
    }
    va_end(values);
    bool was_sent = PQsendQueryParams(sql->connection, statement, count, NULL,
                                      (const char *const *)texts, NULL, NULL, 0);
    free_all((void *const *)texts, (size_t)count);
    return collect(sql, was_sent, error);
}

bool sql_begin_long(Sql *sql, const char *begin, Error *error) {
    bool ok = sql_connect(sql, error) && sql_exec(sql, begin, error) &&
              sql_exec(sql,
                       "SET LOCAL idle_in_transaction_session_timeout = '120s'; SET LOCAL "
                       "application_name = 'sortie, copying'",
                       error);
    sql->patience = LONG_PATIENCE;
    return ok;
}

bool sql_end(Sql *sql, bool ok, Error *error) {
    if (!ok && sql->connection) {
        sql_exec(sql, "ROLLBACK", &(Error){0});
    }
    ok = ok && sql_exec(sql, "COMMIT", error);
    sql->patience = USUAL_PATIENCE;
    return ok;
}

int sql_rows(const Sql *sql) {
    return PQntuples(sql->result);
}

int64_t sql_rows_changed(const Sql *sql) {
    return strtoll(PQcmdTuples(sql->result), NULL, 10);
}

const char *sql_text(const Sql *sql, int row, int column) {
    return row < sql_rows(sql) ? PQgetvalue(sql->result, row, column) : "";
}

int64_t sql_number(const Sql *sql, int row, int column) {
    return strtoll(sql_text(sql, row, column), NULL, 10);
}

bool sql_is_true(const Sql *sql, int row, int column) {
    return sql_text(sql, row, column)[0] == 't';
}

void sql_key(const Sql *sql, int row, int column, uint8_t key[SAVED_KEY_BYTES]) {
    size_t size = 0;
    uint8_t *bytes = PQunescapeBytea((const uint8_t *)sql_text(sql, row, column), &size);
    memset(key, 0, SAVED_KEY_BYTES);
    if (bytes && size == SAVED_KEY_BYTES) {
        memcpy(key, bytes, size);
    }
    PQfreemem(bytes);
}

void sql_copy_text(const Sql *sql, int row, int column, char *to, size_t capacity) {
    text_copy(to, capacity, sql_text(sql, row, column));
    text_make_plain(to);
}

json_t *sql_json_from_key(const uint8_t key[SAVED_KEY_BYTES]) {
    char text[2 + 2 * SAVED_KEY_BYTES + 1] = "\\x";
    for (int i = 0; i < SAVED_KEY_BYTES; i++) {
        snprintf(&text[2 + 2 * i], 3, "%02x", key[i]);
    }
    return json_string(text);
}
