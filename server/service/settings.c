#include "server/service/settings.h"

#include "common/base/guess.h"
#include "common/base/text.h"
#include "common/os/ini.h"
#include "common/os/installed.h"
#include "common/os/threads.h"
#include "server/formats/map/arena.h"

#include <string.h>

enum {
    FLAGS_ONLY = 3 // the last options, which make no sense in a file
};

typedef struct SettingsReading {
    ServerSettings *settings;
    const Command *command;
    const Operands *operands;
} SettingsReading;

typedef struct SettingKey {
    char text[32];
} SettingKey;

static SettingKey key_of(const Option *option) {
    SettingKey key;
    TEXT_COPY(key.text, option->name);
    for (char *dash = key.text; (dash = strchr(dash, '-'));) {
        *dash = '_';
    }
    return key;
}

static bool is_the_arena(const Option *option, const char *value) {
    return strcmp(option->argument, "MAP") == 0 && text_equal_folded(value, ARENA_NAME);
}

// `path` is what it would mean as one, which comes before a world's name.
static bool names_a_file(const Option *option, const char *value, const char *path) {
    if (strcmp(option->argument, "WORLD") == 0) {
        return file_exists(path) || installed_find(value, &(Path){""}, &(Error){0}) < WORLD_SHIPPED;
    }
    return strstr("FILE PATH MAP", option->argument) && !is_the_arena(option, value) &&
           !store_is_url(value);
}

static bool is_overridden(const SettingsReading *reading, int index) {
    const Option *options = reading->command->options;
    const ServerSettings *settings = reading->settings;
    bool is_what_to_play =
        options[index].text == &settings->map || options[index].text == &settings->world;
    for (int i = 0; is_what_to_play && i < reading->command->option_count; i++) {
        if ((options[i].text == &settings->map || options[i].text == &settings->world) &&
            reading->operands->given[i]) {
            return true;
        }
    }
    return reading->operands->given[index];
}

// One that a flag overrides is still checked. A path is from the file's own folder.
static bool set_option(const SettingsReading *reading, int index, const char *key,
                       const char *value, Error *error) {
    Option option = reading->command->options[index];
    bool applies = !is_overridden(reading, index) && value[0];
    if (option.flag) {
        return ini_read_bool(key, value, applies ? option.flag : &(bool){false}, error);
    }
    if (!option.text) {
        double number;
        bool ok = options_check_number(&option, key, value, &number, error);
        if (ok && applies) {
            options_put_number(&option, number);
        }
        return ok;
    }
    bool is_arena = is_the_arena(&option, value);
    Path path;
    if (!path_beside(&path, reading->settings->config_path, value, error) ||
        (!names_a_file(&option, value, path.text) &&
         !path_format(&path, error, "%s", is_arena ? ARENA_NAME : value))) {
        return false;
    }
    if (applies) {
        free(reading->settings->copies[index]);
        *option.text = reading->settings->copies[index] = alloc_text(path.text);
    }
    return true;
}

static bool set_rule(Rules *rules, const char *key, const char *value, Error *error) {
    double number;
    return (options_read_number(value, -1e30, 1e30, &number) ||
            FAIL(error, "%s takes a number such as 7.2, not '%s'", key, value)) &&
           rules_set(rules, key, number, error);
}

static bool choose_log(const ServerSettings *settings, Log *log, Error *error) {
    static const char *const FORMATS[] = {"text", "json"};
    int level = text_find(settings->log_level, LOG_LEVEL_NAMES, COUNT_OF(LOG_LEVEL_NAMES));
    int format = text_find(settings->log_format, FORMATS, COUNT_OF(FORMATS));
    if (level < 0 || format < 0) {
        return level < 0 ? FAIL(error, "the log's level is info, warning or error, not '%s'",
                                settings->log_level)
                         : FAIL(error, "the log's format is text or json, not '%s'",
                                settings->log_format);
    }
    log->least = (LogLevel)level;
    log->form = format ? LOG_JSON : LOG_TIMED;
    return true;
}

// No rule has an option's name, so either may stand in either section.
static bool read_setting(void *context, const char *section, const char *key, const char *value,
                         Error *error) {
    const SettingsReading *reading = context;
    if (section[0] && strcmp(section, "server") != 0 && strcmp(section, "rules") != 0) {
        return FAIL(error, "it is under [%s], but the sections are [server] and [rules]", section);
    }
    SettingKey keys[MAX_OPTIONS];
    Guess guess = {.typed = key};
    for (int i = 0; i < reading->command->option_count; i++) {
        keys[i] = key_of(&reading->command->options[i]);
        if (strcmp(key, keys[i].text) == 0) {
            return i < reading->command->option_count - FLAGS_ONLY
                       ? set_option(reading, i, key, value, error) &&
                             choose_log(reading->settings, &(Log){0}, error)
                       : FAIL(error, "%s is for the command line only", key);
        }
        guess_consider(&guess, keys[i].text);
    }
    for (int i = 0; rules_row(i); i++) {
        if (strcmp(key, rules_row(i)->name) == 0) {
            return set_rule(&reading->settings->host.rules, key, value, error);
        }
        guess_consider(&guess, rules_row(i)->name);
    }
    return FAIL(error, "there is no setting '%s'; did you mean %s?", key, guess.best);
}

// A path is made absolute, since nobody knows where the file will be kept.
static bool print_text(const Option *option, Error *error) {
    const char *value = *option->text;
    Path here;
    Path whole;
    bool is_relative = !path_is_absolute(value) && names_a_file(option, value, value);
    Buffer line = {0};
    bool ok = (!is_relative || (path_resolve(&here, ".", error) &&
                                path_format(&whole, error, "%s/%s", here.text, value))) &&
              ini_write_text(&line, key_of(option).text, is_relative ? whole.text : value, error);
    if (ok) {
        fwrite(line.bytes, 1, line.size, stdout);
    }
    buffer_free(&line);
    return ok;
}

static bool print_option(const Option *option, Error *error) {
    double number = option->integer ? *option->integer : option->number ? *option->number : -1;
    printf("\n; %s\n", option->help);
    if (option->flag) {
        printf("%s = %s\n", key_of(option).text, *option->flag ? "yes" : "no");
    } else if (option->text && *option->text) {
        return print_text(option, error);
    } else if (number >= option->min) {
        printf("%s = %.10g\n", key_of(option).text, number);
    } else {
        printf(";%s = %s\n", key_of(option).text, option->argument);
    }
    return true;
}

static int print_config(const Command *command, const Rules *rules, const Log *log) {
    Error error;
    printf("; Settings for sortie-server --config FILE. Flags override them.\n; A relative path is "
           "from this file's folder.\n\n[server]\n");
    for (int i = 0; i < command->option_count - FLAGS_ONLY; i++) {
        if (!print_option(&command->options[i], &error)) {
            return log_exit(log, &error, EXIT_BAD_INPUT);
        }
    }
    printf("\n[rules]\n");
    for (int i = 0; rules_row(i); i++) {
        const RuleRow *row = rules_row(i);
        printf("\n; %s (%s, from %g to %.0f)\n%s = %.7g\n", row->meaning, row->unit, row->least,
               row->most, row->name, rules_value(rules, i));
    }
    return fflush(stdout) == 0 ? EXIT_OK : EXIT_FAILED;
}

static bool read_all(ServerSettings *settings, const Option *options, int count, int argc,
                     char **argv, int *status) {
    const Command *command = &(Command){"sortie-server",
                                        "[OPTIONS]",
                                        "Runs the game for clients and bots to join.",
                                        "sortie-server --bind 127.0.0.1 --port 27750 --map arena",
                                        options,
                                        count,
                                        0};
    Operands operands;
    if (!options_parse(command, argc, argv, &operands, status)) {
        return false;
    }
    if (settings->save_path && store_is_url(settings->save_path)) {
        settings->save_path = settings->url = alloc_text(settings->save_path);
    }
    store_hide_passwords(argc, argv);
    Error error;
    if (!choose_log(settings, &(Log){0}, &error) ||
        (settings->config_path &&
         !ini_read(settings->config_path, read_setting,
                   &(SettingsReading){settings, command, &operands}, &error)) ||
        !choose_log(settings, &settings->host.log, &error)) {
        *status = log_exit(&settings->host.log, &error, EXIT_BAD_INPUT);
        return false;
    }
    *status = settings->prints_config
                  ? print_config(command, &settings->host.rules, &settings->host.log)
                  : EXIT_OK;
    return !settings->prints_config;
}

ServerSettings server_settings_default(void) {
    return (ServerSettings){.bind = "0.0.0.0",
                            .log_level = "info",
                            .log_format = "text",
                            .port = DEFAULT_PORT,
                            .seed = -1,
                            .host = {.rules = rules_default(),
                                     .max_clients = DEFAULT_MAX_CLIENTS,
                                     .max_per_address = DEFAULT_MAX_PER_ADDRESS,
                                     .snapshot_rate = TICKS_PER_SECOND,
                                     .log = log_to_stderr("sortie-server")}};
}

bool server_settings_read(ServerSettings *settings, int argc, char **argv, int *status) {
    *settings = server_settings_default();
    HostDesc *host = &settings->host;
    const Option options[] = {
        {"bind", "ADDR", "listen on this IPv4 address (0.0.0.0)", .text = &settings->bind},
        {"port", "N", "UDP port; 0 takes a free one (27750)", .integer = &settings->port,
         .max = UINT16_MAX},
        {"world", "WORLD", "play a folder, a zip or an installed world's name (the campaign)",
         .text = &settings->world},
        {"map", "MAP", "play one map: a file, or the word arena", .text = &settings->map},
        {"watch", NULL, "reload when one of the world's files is saved",
         .flag = &settings->watches},
        {"problems", "FILE", "the same, and keep in this file what is wrong with it",
         .text = &settings->problems_path},
        {"save", "FILE", "the save or a postgresql:// URL (one for each world)",
         .text = &settings->save_path},
        {"advertise", "HOST:PORT", "with such a URL: where players can reach this server",
         .text = &settings->advertised},
        {"prefer-maps", "A,B", "and the maps to give it rather than another",
         .text = &settings->preferred_maps},
        {"max-clients", "N", "players at once (128)", .integer = &host->max_clients, .min = 1,
         .max = MAX_CLIENTS},
        {"max-per-address", "N", "players from one address (16)", .integer = &host->max_per_address,
         .min = 1, .max = MAX_CLIENTS},
        {"limit-loopback", NULL, "apply the limits by address to loopback too",
         .flag = &host->limits_loopback},
        {"snapshot-rate", "HZ", "snapshots a second (30)", .integer = &host->snapshot_rate,
         .min = 1, .max = TICKS_PER_SECOND},
        {"threads", "N", "that share the tick (one for each core)", .integer = &settings->threads,
         .min = 1, .max = MAX_THREADS},
        {"password-file", "FILE", "ask for the password on this file's first line",
         .text = &settings->password_path},
        {"trust-spectators", NULL, "let them see what a team sees, though they may be its rivals",
         .flag = &host->trusts_spectators},
        {"announce", NULL, "answer those who look for games on the local network",
         .flag = &settings->announces},
        {"name", "NAME", "what they see it called (the world's name)", .text = &settings->name},
        {"web", "ADDR:PORT", "serve the page, and the game to browsers, on this TCP port",
         .text = &settings->web},
        {"web-certificate", "FILE", "with https, by this certificate and its chain",
         .text = &settings->web_certificate},
        {"web-key", "FILE", "and its key (in the same file)", .text = &settings->web_key},
        {"web-proxy", "A,B", "take these proxies' word for a player's address",
         .text = &settings->web_proxies},
        {"web-url", "URL", "where browsers find the page, if not where it listens",
         .text = &settings->web_url},
        {"open-port", NULL, "ask the router to let in friends from the internet",
         .flag = &settings->opens_port},
        {"ban-file", "FILE", "also turn away the keys listed in this file",
         .text = &settings->bans_path},
        {"record", "FILE", "write a recording", .text = &host->record_path},
        {"metrics", "ADDR:PORT", "serve /metrics and /healthz over HTTP",
         .text = &settings->metrics},
        {"admin-socket", "PATH", "for sortie-admin (in the data folder)",
         .text = &settings->admin_path},
        {"log-level", "LEVEL", "info, warning or error (info)", .text = &settings->log_level},
        {"log-format", "FORMAT", "text or json (text)", .text = &settings->log_format},
        {"seed", "N", "seed the run, and a new save's loot (at random)", .integer = &settings->seed,
         .max = INT32_MAX},
        {"seconds", "N", "stop after this long", .number = &settings->seconds, .min = 0.001,
         .max = 1e9},
        {"new-game", NULL, "set the save aside and start afresh", .flag = &settings->new_game},
        {"config", "FILE", "read these options, and the rules, from a file",
         .text = &settings->config_path},
        {"print-config", NULL, "print such a file", .flag = &settings->prints_config},
    };
    return read_all(settings, options, COUNT_OF(options), argc, argv, status);
}

void server_settings_free(ServerSettings *settings) {
    free(settings->url);
    free_all((void *const *)settings->copies, MAX_OPTIONS);
}
