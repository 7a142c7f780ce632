#include "server/service/ports.h"

#include "common/net/joined.h"
#include "common/net/local.h"
#include "common/net/udp.h"
#include "common/net/websocket.h"
#include "common/os/file.h"
#include "common/os/installed.h"
#include "server/host/admin/beacon.h"
#include "server/host/admin/console.h"
#include "server/host/admin/monitor.h"
#include "server/host/site/site.h"

#include <string.h>

#define PAGE_FOLDER "../share/sortie-web" // from the program's

enum {
    PUBLISH_TICKS = 3
};

// Each part is NULL until it has been opened.
struct Ports {
    ServerSettings *settings;
    const Log *log;
    Reach *reach;
    AddressText web; // where the site listens
    Site *site;
    Router *router;
    Beacon *beacon;
    Monitor *monitor;
    Console *console;
    Buffer pages; // scratch
};

static bool is_page_url(const char *url) {
    size_t size = strlen(url);
    const char *host = strstr(url, "://");
    return (strncmp(url, "http://", 7) == 0 || strncmp(url, "https://", 8) == 0) && host[3] &&
           size < MAX_PAGE_URL_BYTES && text_is_plain(url, size) && !strpbrk(url, " ?#");
}

static bool check_web_settings(const ServerSettings *settings, Error *error) {
    if (!settings->web &&
        (settings->web_url || settings->web_certificate || settings->web_proxies)) {
        return FAIL(error, "--web-url, --web-certificate and --web-proxy need --web");
    }
    if (settings->web_key && !settings->web_certificate) {
        return FAIL(error, "--web-key needs --web-certificate");
    }
    return !settings->web_url || is_page_url(settings->web_url) ||
           FAIL(error,
                "--web-url is like https://example.org/sortie/, in under %d bytes with no ? or #",
                MAX_PAGE_URL_BYTES);
}

static bool open_site(Ports *ports, Error *error) {
    ServerSettings *settings = ports->settings;
    Transport **transport = &settings->host.transport;
    Path folder;
    SiteDesc desc = {.folder = folder.text,
                     .certificate = settings->web_certificate,
                     .key = settings->web_key ? settings->web_key : settings->web_certificate,
                     .proxies = settings->web_proxies,
                     .max_peers = (*transport)->max_peers,
                     .limits_loopback = settings->host.limits_loopback,
                     .takes_any_origin = settings->save_path && store_is_url(settings->save_path),
                     .log = *ports->log};
    if (!ip_parse_listening(settings->web, &desc.ip, &desc.port, error)) {
        return FAIL_AT(error, "--web");
    }
    if (!path_beside_program(&folder, PAGE_FOLDER, error) ||
        !(ports->site = site_open(&desc, error))) {
        return false;
    }
    *transport = transport_join((Transport *[]){*transport, site_transport(ports->site)}, 2);
    ports->web = ip_text(desc.ip, desc.port);
    ports->reach->web =
        ip_is_any(desc.ip) ? (Address){0, desc.port} : ip_as_address(desc.ip, desc.port);
    ports->reach->is_https = desc.certificate != NULL;
    ports->reach->web_url = settings->web_url;
    return true;
}

static bool open_beacon(Ports *ports, Error *error) {
    const ServerSettings *settings = ports->settings;
    Path place;
    if (!path_resolve(&place, settings->host.world_path, error)) {
        TEXT_COPY(place.text, settings->host.world_path);
    }
    if (path_ends_with(place.text, ARCHIVE_ENDING)) {
        *strrchr(place.text, '.') = '\0';
    }
    const char *world = path_file_name(place.text)[0] ? path_file_name(place.text) : "/";
    BeaconDesc desc = {ports->reach->bound, settings->name ? settings->name : world, world,
                       settings->host.max_clients, settings->host.password[0] != '\0'};
    return (ports->beacon = beacon_open(&desc, &(uint16_t){DISCOVERY_PORT}, error)) != NULL;
}

static bool check_name(const char *name, Error *error) {
    size_t size = name ? strlen(name) : 0;
    return !name || (size > 0 && size <= MAX_GAME_NAME_BYTES && text_is_plain(name, size)) ||
           FAIL(error, "the game's name must be one line of 1 to %d bytes of UTF-8",
                MAX_GAME_NAME_BYTES);
}

static bool open_sockets(Ports *ports, Error *error) {
    ServerSettings *settings = ports->settings;
    ListenDesc listen = {.max_clients = settings->host.max_clients,
                         .limits_loopback = settings->host.limits_loopback,
                         .log = *ports->log,
                         .inlets = crew_size(settings->host.crew)};
    Address metrics = {0};
    if (!check_name(settings->name, error) || !check_web_settings(settings, error) ||
        !address_resolve(settings->bind, settings->port, &listen.address, error) ||
        (settings->metrics && !address_parse_listening(settings->metrics, &metrics, error))) {
        return false;
    }
    if (settings->opens_port && address_is_loopback(listen.address)) {
        return FAIL(error, "--open-port is of no use with --bind %s, which no router can reach",
                    settings->bind);
    }
    settings->host.transport = udp_listen(&listen, &ports->reach->bound, error);
    if (!settings->host.transport ||
        (settings->metrics && !(ports->monitor = monitor_open(&metrics, error))) ||
        (settings->announces && !open_beacon(ports, error))) {
        error->may_pass = true;
        return false;
    }
    if (ports->monitor) {
        log_line(ports->log, LOG_INFO, "metrics are at http://%s/metrics",
                 address_text(metrics).text);
    }
    return !settings->web || open_site(ports, error);
}

Ports *ports_open(ServerSettings *settings, Reach *reach, Error *error) {
    Ports *ports = ALLOC(Ports, 1);
    *ports = (Ports){settings, &settings->host.log, .reach = reach};
    if (!open_sockets(ports, error)) {
        ports_close(ports);
        return NULL;
    }
    return ports;
}

// A second server of the same user does without, unless it is given a socket of its own.
static bool open_console(Ports *ports, Error *error) {
    const char *given = ports->settings->admin_path;
    Path usual;
    if (given || path_in_data_folder(&usual, ADMIN_SOCKET, error)) {
        ports->console = console_open(given ? given : usual.text, ports->reach, error);
    }
    if (!ports->console && !given) {
        log_line(ports->log, LOG_WARNING,
                 "%s; give --admin-socket to use sortie-admin with this one", error->text);
    }
    return ports->console || !given;
}

static void log_invitation(const Log *log, const Invitation *invitation) {
    const char *who = invitation->is_public ? "friends anywhere" : "friends";
    log_line(log, LOG_INFO, "%s can join by %s", who, invitation->link);
    if (invitation->page[0]) {
        log_line(log, LOG_INFO, "%s can play in a browser at %s%s", who, invitation->page,
                 strncmp(invitation->page, "https", 5) == 0
                     ? ""
                     : " (plain http, so the page could be altered on its way)");
    }
}

bool ports_go_live(Ports *ports, Error *error) {
    Reach *reach = ports->reach;
    if (!open_console(ports, error)) {
        return false;
    }
    Invitations invitations = invitations_list(reach);
    for (int i = 0; i < invitations.count; i++) {
        log_invitation(ports->log, &invitations.all[i]);
    }
    if (ports->settings->opens_port) {
        bool has_page = !address_is_loopback(reach->web); // or else it is for a proxy
        ports->router =
            router_open((RouterPorts){reach->bound.port, has_page ? reach->web.port : 0});
    }
    return true;
}

Path ports_page_link(const Ports *ports) {
    Path link = {""};
    if (ports->site) {
        path_format(&link, &(Error){0}, "http%s://%s/#%s", ports->reach->is_https ? "s" : "",
                    ports->web.text, key_text(&ports->reach->key).text);
    }
    return link;
}

static void tell_of_router(const Ports *ports) {
    const Reach *reach = ports->reach;
    RouterState state = reach->router.state;
    char page[32] = "";
    snprintf(page, reach->web.port ? sizeof page : 0, " and TCP port %d", reach->web.port);
    if (state == ROUTER_OPEN) {
        Invitations invitations = invitations_list(reach);
        log_invitation(ports->log, &invitations.all[0]);
    } else if (state == ROUTER_NOT_PUBLIC) {
        log_line(ports->log, LOG_WARNING,
                 "the router has no public address, so opening a port on it would not help: it is "
                 "behind another router, or your provider's. Let a friend host, ask the provider "
                 "for a public address, or share a VPN");
    } else if (state != ROUTER_ASKING) {
        log_line(ports->log, LOG_WARNING,
                 "%s: allow UPnP or NAT-PMP in its settings, or have it forward UDP port %d%s to "
                 "this machine",
                 state == ROUTER_REFUSED ? "the router refuses to open a port"
                                         : "no router answers",
                 reach->bound.port, page);
    }
}

bool ports_before_tick(Ports *ports, Host *host, Micros now) {
    if (ports && ports->router) {
        RouterStatus was = ports->reach->router;
        RouterStatus is = ports->reach->router = router_update(ports->router, now);
        if (is.state != was.state || is.host != was.host || is.ports.game != was.ports.game ||
            is.ports.page != was.ports.page) {
            tell_of_router(ports);
        }
    }
    if (ports) {
        console_attend(ports->console, host, now);
    }
    return ports && console_wants_stop(ports->console);
}

// A browser that is sent on to another server has to know where that one's WebSocket is.
void ports_after_tick(Ports *ports, Host *host, Micros now) {
    if (!ports) {
        return;
    }
    beacon_attend(ports->beacon, host, now);
    if (world_tick(host_world(host)) % PUBLISH_TICKS != 0) {
        return;
    }
    if (ports->monitor) {
        Figures figures = host_figures(host);
        monitor_publish(ports->monitor, &figures);
    }
    ports->pages.size = 0;
    host_list_pages(host, &ports->pages);
    if (ports->site && ports->pages.size > 0) {
        websocket_post_notice(site_transport(ports->site), (const char *)ports->pages.bytes);
    }
}

void ports_sleep_until(Ports *ports, Micros time) {
    console_sleep_until(ports ? ports->console : NULL, time);
}

void ports_close_console(Ports *ports) {
    if (ports) {
        console_close(ports->console);
        ports->console = NULL;
    }
}

void ports_close(Ports *ports) {
    if (ports) {
        site_close(ports->site);
        monitor_close(ports->monitor);
        beacon_close(ports->beacon);
        router_close(ports->router);
        buffer_free(&ports->pages);
        free(ports);
    }
}
