#include "client/bot/soak.h"

#include "client/bot/audit.h"
#include "client/bot/roam.h"
#include "common/net/udp.h"
#include "common/os/process.h"
#include "protocol/codec/json_form.h"

#include <inttypes.h>

enum {
    STARTS_A_ROUND = 16,
    VIOLATIONS_LOGGED = 10,
    MANY_BOTS = 100
};

#define PROGRESS_INTERVAL (2 * SECOND)
#define GRACE (5 * SECOND) // at the end, for those who are still on their way in

typedef struct Soak Soak;

typedef struct Bot {
    Soak *soak;
    Transport *transport;
    Session session;
    Roamer roamer;
    KeyPair identity;
    bool joined; // it, or one that had this place before
    Micros leaves_at;
} Bot;

struct Soak {
    Login *login;
    const SoakDesc *desc;
    Bot *bots;
    int started, replaced, retried;
    Micros began;
    int connected, dropped, lost;
    int64_t snapshots, kills, respawns, violations;
    uint64_t bytes;
    double bytes_per_client_s;
};

static void on_violation(void *context, const char *what) {
    Bot *bot = context;
    if (++bot->soak->violations <= VIOLATIONS_LOGGED) {
        log_line(&bot->soak->login->log, LOG_ERROR, "%s: %s", bot->session.hello.name, what);
    }
}

static void on_view(void *context) {
    Bot *bot = context;
    Error error;
    bot->soak->connected += !bot->joined;
    bot->joined = true;
    bot->soak->snapshots++;
    if (!audit_view(&bot->session, &error)) {
        on_violation(bot, error.text);
    }
}

// A kill is counted by the bot that made it, and returns by the first bot alone, so none twice.
static void on_event(void *context, const Event *event) {
    Bot *bot = context;
    bot->soak->kills += event->type == EVENT_KILLED && event->squad == bot->session.welcome.squad;
    bot->soak->respawns += event->type == EVENT_RESPAWNED && bot == bot->soak->bots;
}

static void on_drop(void *context) {
    ((Bot *)context)->soak->dropped++;
}

static bool start_bot(Soak *soak, Bot *bot, Micros now, Error *error) {
    int number = soak->started + soak->replaced + soak->retried;
    Rng seeds = {(uint64_t)soak->desc->seed << 32 | (uint64_t)number};
    Roamer roamer = {{rng_next(&seeds)}, .uses_objects = soak->desc->are_saved};
    bool is_back = soak->desc->come_back && bot->soak;
    *bot = (Bot){.soak = soak,
                 .roamer = roamer,
                 .identity = is_back ? bot->identity : key_pair_generate(),
                 .joined = bot->joined};
    Transport *line = udp_client(soak->login->address, soak->desc->faults, rng_next(&seeds), error);
    if (!line) {
        return false;
    }
    bot->transport = login_secure_as(soak->login, line, &bot->identity);
    number = soak->desc->come_back ? (int)(bot - soak->bots) : number;
    Hello hello = soak->login->hello;
    snprintf(hello.name, sizeof hello.name, "bot-%d", number + 1);
    if (soak->desc->are_saved) {
        snprintf(hello.name, sizeof hello.name, "bot-%d-%d", soak->desc->seed, number + 1);
        hello.guest = false;
    }
    bot->leaves_at = clock_deadline(soak->desc->stay * rng_between(&seeds, 0.01f, 2));
    SessionListener listener = {bot, .on_view = on_view, .on_event = on_event, .on_drop = on_drop,
                                .on_violation = on_violation};
    session_start(&bot->session, bot->transport, &hello, soak->login->password, listener, now);
    return true;
}

static void free_bot(Bot *bot) {
    session_free(&bot->session);
    transport_destroy(bot->transport);
}

// One that was told why it may not join would only be told again.
static bool should_try_again(const Soak *soak, const Bot *bot) {
    const Session *session = &bot->session;
    return session->phase == SESSION_FAILED && !session->has_played && !session->goodbye &&
           !soak->login->distrusts && (session->answered || soak->connected > 0);
}

static bool renew_bots(Soak *soak, Micros now, Error *error) {
    for (Bot *bot = soak->bots; bot < soak->bots + soak->started; bot++) {
        if (bot->session.phase == SESSION_PLAYING && now >= bot->leaves_at) {
            session_leave(&bot->session);
        } else if (bot->session.phase == SESSION_LEFT || should_try_again(soak, bot)) {
            Bot old = *bot;
            if (!start_bot(soak, bot, now, error)) {
                *bot = old;
                return false;
            }
            *(old.session.phase == SESSION_LEFT ? &soak->replaced : &soak->retried) += 1;
            soak->bytes += transport_status(old.transport, 0).bytes_received;
            free_bot(&old);
        }
    }
    return true;
}

static int count_in_phase(const Soak *soak, SessionPhase first, SessionPhase last) {
    int count = 0;
    for (int i = 0; i < soak->started; i++) {
        count += soak->bots[i].session.phase >= first && soak->bots[i].session.phase <= last;
    }
    return count;
}

// Updates every bot once, and sleeps until the next round.
static void run_round(Soak *soak) {
    Micros now = clock_now();
    for (Bot *bot = soak->bots; bot < soak->bots + soak->started; bot++) {
        roam(&bot->roamer, &bot->session);
        login_update_session(soak->login, &bot->session, clock_now());
    }
    clock_sleep_until(now + (soak->desc->count > MANY_BOTS ? 33 : 8) * MILLISECOND);
}

static void show_progress(const Soak *soak, Micros now) {
    log_line(&soak->login->log, LOG_INFO,
             "%3.0f s: %d of %d playing, %" PRId64 " snapshots, %" PRId64
             " kills, %d drops, %" PRId64 " violations",
             micros_to_seconds(now - soak->began),
             count_in_phase(soak, SESSION_PLAYING, SESSION_PLAYING), soak->desc->count,
             soak->snapshots, soak->kills, soak->dropped, soak->violations);
}

static bool is_time_to_stop(const Soak *soak, Micros now, Micros end) {
    bool all_started = soak->started == soak->desc->count;
    bool settled = all_started && count_in_phase(soak, SESSION_CONNECTING, SESSION_LOADING) == 0;
    return process_should_stop() || now - end >= (settled ? 0 : GRACE) ||
           (all_started && count_in_phase(soak, SESSION_FAILED, SESSION_FAILED) == soak->started &&
            !should_try_again(soak, soak->bots));
}

static bool play(Soak *soak, Error *error) {
    Micros end = clock_deadline(soak->desc->seconds);
    Micros next_progress = soak->began + PROGRESS_INTERVAL;
    for (Micros now = soak->began; !is_time_to_stop(soak, now, end); now = clock_now()) {
        for (int i = 0; i < STARTS_A_ROUND && soak->started < soak->desc->count; i++) {
            if (!start_bot(soak, &soak->bots[soak->started], now, error)) {
                return false;
            }
            soak->started++;
        }
        if (now < end && !renew_bots(soak, now, error)) {
            return false;
        }
        run_round(soak);
        if (now >= next_progress && soak->connected > 0) {
            show_progress(soak, now);
            next_progress = now + PROGRESS_INTERVAL;
        }
    }
    return true;
}

// Says why the first bot that is not playing is not, since the rest are likely the same.
static void take_stock(Soak *soak) {
    bool explained = false;
    for (Bot *bot = soak->bots; bot < soak->bots + soak->started; bot++) {
        soak->bytes += transport_status(bot->transport, 0).bytes_received;
        // A signal gives no grace, and may come while a bot is on its way to another map.
        bool is_excused =
            !bot->session.has_played || (process_should_stop() && !bot->session.reconnecting);
        bool is_arriving = bot->joined && is_excused && !session_is_over(&bot->session);
        if (is_arriving ||
            (bot->session.phase >= SESSION_PLAYING && bot->session.phase <= SESSION_LEFT)) {
            continue;
        }
        Error why;
        error_format(&why, bot->joined ? "the connection was lost, and the server has not come back"
                                       : "no answer in time; is a server running there?");
        session_fail(&bot->session, &why);
        soak->lost += bot->joined;
        if (!explained) {
            login_report_failure(soak->login, &bot->session);
        }
        explained = true;
    }
    double seconds = micros_to_seconds(clock_now() - soak->began);
    soak->bytes_per_client_s =
        soak->connected ? round((double)soak->bytes / soak->connected / seconds) : 0;
}

static void print_report(const Soak *soak) {
    if (soak->desc->json) {
        json_write_line(json_pack("{si si si si sI sI sI sI sf}", "connected", soak->connected,
                                  "replaced", soak->replaced, "dropped", soak->dropped, "lost",
                                  soak->lost, "snapshots", (json_int_t)soak->snapshots, "kills",
                                  (json_int_t)soak->kills, "respawns", (json_int_t)soak->respawns,
                                  "violations", (json_int_t)soak->violations, "bytes_per_client_s",
                                  soak->bytes_per_client_s),
                        stdout);
        return;
    }
    printf("connected   %d of %d\ndropped     %d (%d for good)\nsnapshots   %" PRId64
           "\nkills       %" PRId64 "\nviolations  %" PRId64
           "\nreceived    %.0f bytes a client a second\n",
           soak->connected, soak->desc->count, soak->dropped, soak->lost, soak->snapshots,
           soak->kills, soak->violations, soak->bytes_per_client_s);
}

static void leave_and_free(Soak *soak) {
    for (int i = 0; i < soak->started; i++) {
        session_leave(&soak->bots[i].session);
    }
    while (count_in_phase(soak, SESSION_LEAVING, SESSION_LEAVING) > 0) {
        run_round(soak);
    }
    for (int i = 0; i < soak->started; i++) {
        free_bot(&soak->bots[i]);
    }
    free(soak->bots);
}

int soak_run(Login *login, const SoakDesc *desc) {
    Error error;
    int sockets_each = faults_any(&desc->faults) ? 3 : 1;
    if (!process_allow_open_files(desc->count * sockets_each + 32, &error)) {
        return log_exit(&login->log, &error, EXIT_FAILED);
    }
    Soak soak = {
        .login = login, .desc = desc, .bots = ALLOC(Bot, desc->count), .began = clock_now()};
    bool has_played = play(&soak, &error);
    if (has_played) {
        take_stock(&soak);
    } else {
        log_line(&login->log, LOG_ERROR, "%s", error.text);
    }
    leave_and_free(&soak);
    print_report(&soak);
    return has_played && soak.connected == desc->count && soak.lost == 0 && soak.violations == 0
               ? EXIT_OK
               : EXIT_FAILED;
}
