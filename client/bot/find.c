#include "client/bot/find.h"

#include "client/core/finder.h"
#include "common/os/process.h"

#include <jansson.h>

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

int find_run(double seconds, const Log *log) {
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
