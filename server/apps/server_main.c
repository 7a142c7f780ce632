// sortie-server: the dedicated server.
#include "common/base/text.h"
#include "common/os/process.h"
#include "common/os/threads.h"
#include "server/service/server.h"

enum {
    MAX_LOG_BACKLOG = 1 << 20 // bytes that nobody has read; after that, lines are dropped
};

#define PATIENCE_WITH_THE_LOG (SECOND / 2) // before the first tick and after the last

// Whoever waits for this line may then look for what was logged before it.
static Spool *announce(Address bound, const Log *log) {
    char line[64];
    snprintf(line, sizeof line, "listening on %s\n", address_text(bound).text);
    spool_drain(log->spool, PATIENCE_WITH_THE_LOG, &(Error){0});
    Spool *output = spool_to_stdout(sizeof line);
    spool_add(output, text_bytes(line), &(Error){0});
    return output;
}

static void serve(Server *server, Micros end) {
    process_tell_supervisor("READY=1");
    do {
        server_sleep(server);
        if (process_should_stop() || clock_now() >= end) {
            server_stop(server);
        }
    } while (server_tick(server, clock_now()));
    process_tell_supervisor("STOPPING=1");
}

static int run(ServerSettings *settings) {
    const Log *log = &settings->host.log;
    Error error;
    Server *server = server_load(settings, &error);
    if (!server) {
        return log_exit(log, &error, EXIT_BAD_INPUT);
    }
    process_defer_signals(); // no sooner, so that a slow load can be interrupted
    Address bound;
    int status = server_listen(server, &bound, &error);
    if (status == EXIT_OK) {
        Spool *output = announce(bound, log);
        serve(server, clock_deadline(settings->seconds));
        spool_close(output);
    } else {
        status = log_exit(log, &error, status);
    }
    return !server_close(server) && status == EXIT_OK ? EXIT_FAILED : status;
}

int main(int argc, char **argv) {
    ServerSettings settings;
    int status;
    if (server_settings_read(&settings, argc, argv, &status)) {
        HostDesc *host = &settings.host;
        host->crew = threads_start(settings.threads ? settings.threads : process_count_cores());
        pages_return_when_freed();
        host->log.spool = spool_to_stderr(MAX_LOG_BACKLOG);
        status = run(&settings);
        threads_stop(host->crew);
        spool_drain(host->log.spool, PATIENCE_WITH_THE_LOG, &(Error){0});
        spool_close(host->log.spool);
    }
    server_settings_free(&settings);
    return status;
}
