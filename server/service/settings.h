// What sortie-server has been told: its defaults, then its settings file, then its flags.
#pragma once

#include "common/os/options.h"
#include "server/host/host.h"

// Release with server_settings_free, whether or not they were read.
typedef struct ServerSettings {
    const char *bind, *map, *world, *save_path, *password_path, *bans_path;
    const char *metrics, *admin_path, *config_path, *log_level, *log_format;
    const char *name, *advertised, *preferred_maps, *problems_path;
    const char *web, *web_url, *web_certificate, *web_key, *web_proxies;
    bool new_game, prints_config, announces, watches, opens_port;
    int port, seed;
    double seconds;
    HostDesc host;
    char *url;                 // as it was on the command line
    char *copies[MAX_OPTIONS]; // of the file's values, by option
    int threads;               // zero for one for each core
} ServerSettings;

ServerSettings server_settings_default(void);

// False means that the program is done, and should return `status`.
bool server_settings_read(ServerSettings *settings, int argc, char **argv, int *status);
void server_settings_free(ServerSettings *settings);
