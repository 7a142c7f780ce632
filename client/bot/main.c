// sortie-bot: a soak test, or a bridge for a program that plays.
#include "client/bot/bridge.h"
#include "client/bot/soak.h"
#include "client/core/finder.h"
#include "common/os/log.h"
#include "common/os/options.h"
#include "common/os/process.h"

#include <jansson.h>

#define DEFAULT_SOAK_SECONDS 30
#define DEFAULT_FIND_SECONDS 1.5

static void print_game(const FoundGame *game) {
    const Announcement *about = &game->about;
    json_t *line =
        json_pack("{ss ss ss si si sb si si}", "address", address_text(game->address).text, "name",
                  about->name, "world", about->world, "players", about->players, "max_players",
                  about->max_players, "password", about->has_password, "ping_ms",
                  (int)(game->ping / MILLISECOND), "version", about->version);
    json_dumpf(line, stdout, 0);
    putchar('\n');
    json_decref(line);
}

// Lists the games on the local network, a JSON object a line. Returns the status to exit with.
static int find_run(double seconds, const Log *log) {
    Error error;
    Finder *finder = finder_open(NULL, &error);
    if (!finder) {
        return log_exit(log, &error, EXIT_FAILED);
    }
    const FoundGames *games = finder_update(finder, clock_now());
    for (Micros end = clock_deadline(seconds); clock_now() < end && !process_should_stop();) {
        clock_sleep_until(clock_now() + MILLISECOND);
        games = finder_update(finder, clock_now());
    }
    for (int i = 0; i < games->count; i++) {
        print_game(&games->all[i]);
    }
    finder_close(finder);
    return fflush(stdout) == 0 ? EXIT_OK : EXIT_FAILED;
}

enum {
    MAX_DELAY_MS = 5000
};

typedef struct BotSettings {
    LoginDesc login;
    SoakDesc soak;
    bool stdio, finds;
    double loss, delay_ms, jitter_ms;
} BotSettings;

static int run(BotSettings *settings) {
    SoakDesc *soak = &settings->soak;
    soak->faults = (Faults){.loss = (float)settings->loss,
                            .delay = (Micros)(settings->delay_ms * MILLISECOND),
                            .jitter = (Micros)(settings->jitter_ms * MILLISECOND)};
    if (settings->finds) {
        return find_run(soak->seconds > 0 ? soak->seconds : DEFAULT_FIND_SECONDS,
                        &settings->login.log);
    }
    if (!settings->stdio) {
        settings->login.guest = true;
        settings->login.name = "bot";
        soak->count = soak->count ? soak->count : 1;
        soak->seconds = soak->seconds > 0 ? soak->seconds : DEFAULT_SOAK_SECONDS;
    }
    Login login;
    Error error;
    if (!login_prepare(&login, &settings->login, &error)) {
        return log_exit(&settings->login.log, &error, EXIT_BAD_INPUT);
    }
    process_defer_signals();
    return settings->stdio ? bridge_run(&login, soak->faults, (uint64_t)soak->seed, soak->seconds)
                           : soak_run(&login, soak);
}

int main(int argc, char **argv) {
    BotSettings settings = {.login.log = log_to_stderr("sortie-bot"), .soak.seed = 1};
    LoginDesc *login = &settings.login;
    SoakDesc *soak = &settings.soak;
    const Option options[] = {
        {"count", "N", "how many bots (1)", .integer = &soak->count, .min = 1, .max = MAX_CLIENTS},
        {"seconds", "N", "how long to play (30; with --stdio, to the end of input)",
         .number = &soak->seconds, .min = 0.001, .max = 1e9},
        {"seed", "N", "seed the bots' choices and the faults (1)", .integer = &soak->seed,
         .max = INT32_MAX},
        {"stay", "N", "replace each bot with a new one after about N seconds",
         .number = &soak->stay, .min = 0.1, .max = 1e6},
        {"saved", NULL, "join as players, not guests, and use chests and portals",
         .flag = &soak->are_saved},
        {"come-back", NULL, "with --stay: each bot comes back as itself", .flag = &soak->come_back},
        {"json", NULL, "print the report as one JSON object", .flag = &soak->json},
        {"loss", "0..1", "lose this share of datagrams, each way", .number = &settings.loss,
         .max = 1},
        {"delay-ms", "N", "delay each datagram, each way", .number = &settings.delay_ms,
         .max = MAX_DELAY_MS},
        {"jitter-ms", "N", "and by up to this much more, at random", .number = &settings.jitter_ms,
         .max = MAX_DELAY_MS},
        {"password-file", "FILE", "the server's password is this file's first line",
         .text = &login->password_path},
        {"team", "NAME", "join this team, in a world that has teams", .text = &login->team},
        {"stdio", NULL, "play one squad by JSON Lines on stdin and stdout",
         .flag = &settings.stdio},
        {"name", "NAME", "with --stdio: the player's name (the login name)", .text = &login->name},
        {"identity", "FILE", "with --stdio: the player's key file, made if missing",
         .text = &login->identity_path},
        {"find", NULL, "list the games announced on the local network", .flag = &settings.finds},
    };
    const Command command = {
        "sortie-bot",
        "[HOST[:PORT] | LINK] [OPTIONS]",
        "Joins a server (127.0.0.1:27750) with bots that roam, fight and check every\n"
        "snapshot. Exits with 1 if one fails to join, is lost or sees a violation.",
        "sortie-bot 127.0.0.1:27750 --count 64 --seconds 60",
        options,
        COUNT_OF(options),
        1};
    Operands operands;
    int status;
    if (!options_parse(&command, argc, argv, &operands, &status)) {
        return status;
    }
    if (settings.stdio ? soak->count || soak->json || soak->stay > 0 || soak->are_saved
                       : login->name || login->identity_path) {
        return options_refuse(
            &command, settings.stdio ? "--count, --stay, --saved and --json do not go with --stdio"
                                     : "--name and --identity need --stdio");
    }
    if (soak->come_back && soak->stay == 0) {
        return options_refuse(&command, "--come-back needs --stay");
    }
    login->server = operands.at[0];
    return settings.finds && (login->server || settings.stdio || soak->count)
               ? options_refuse(&command, "--find joins nothing")
               : run(&settings);
}
