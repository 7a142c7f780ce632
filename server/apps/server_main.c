// sortie-server: the dedicated server.
#include "common/base/text.h"
#include "common/os/process.h"
#include "common/os/threads.h"
#include "server/service/server.h"

enum {
    MAX_LOG_BACKLOG = 1 << 20 // bytes that nobody has read; after that, lines are dropped
};

#define PATIENCE_WITH_THE_LOG (SECOND / 2) // before the first tick and after the last

// Whoever waits for these lines may then look for what was logged before them.
static Spool *announce(const Server *server, const Log *log) {
    Buffer lines = {0};
    server_describe_ports(server, &lines);
    spool_drain(log->spool, PATIENCE_WITH_THE_LOG, &(Error){0});
    Spool *output = spool_to_stdout(lines.size);
    spool_add(output, buffer_bytes(&lines), &(Error){0});
    buffer_free(&lines);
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
    int status = EXIT_OK;
    if (server_listen(server, &error)) {
        Spool *output = announce(server, log);
        serve(server, clock_deadline(settings->seconds));
        spool_close(output);
    } else {
        status = log_exit(log, &error, EXIT_BAD_INPUT);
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
