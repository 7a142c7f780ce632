#include "server/host/site/site.h"

#include "common/base/scalar.h"
#include "common/net/rate.h"
#include "common/net/sockets.h"
#include "common/net/udp.h"
#include "common/net/websocket.h"
#include "common/os/file.h"
#include "common/os/process.h"
#include "common/os/waiting.h"
#include "server/host/site/pages.h"
#include "server/host/site/request.h"

#include <errno.h>
#include <microhttpd.h>
#include <string.h>

#define REQUEST_TIME (5 * SECOND) // for all of it, however it trickles
#define DOWNLOAD_TIME (300 * SECOND)

enum {
    MAX_VISITS = 256,
    MAX_VISITS_AN_ADDRESS = 32,
    MAX_REQUEST_BYTES = 16 << 10,
    MAX_PEM_BYTES = 1 << 20,
    MAX_WAITING_CALLERS = 64, // for the next tick
    IDLE_SECONDS = 10,
    PASS_MILLISECONDS = 100,
    OTHER_FILES = 256, // that a server has open
};

// A connection that has not become a WebSocket. Each carries one request. Zeroed is none.
typedef struct Visit {
    struct MHD_Connection *connection;
    Ip ip;
    uint16_t port;
    Micros deadline;
} Visit;

struct Site {
    SiteDesc desc;
    Transport *transport;
    pthread_t thread;

    // The thread's own.
    struct MHD_Daemon *daemon;
    Buffer certificate, key;
    Pages pages;
    Proxies proxies;
    Visit visits[MAX_VISITS];
    AddressBuckets connects;
    bool has_told_of_proxy;

    pthread_mutex_t lock; // guards the rest
    WebCaller callers[MAX_WAITING_CALLERS];
    int caller_count;
    void **released;
    int released_count;
    bool is_closing;
};

static MHD_socket socket_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static Visit *find_visit(Site *site, const struct MHD_Connection *connection) {
    for (Visit *visit = site->visits; visit < site->visits + MAX_VISITS; visit++) {
        if (visit->connection == connection) {
            return visit;
        }
    }
    return NULL;
}

// The library then finds the connection ended, and closes it.
static void cut_off(Visit *visit) {
    shutdown(socket_of(visit->connection), SHUT_RDWR);
    *visit = (Visit){0};
}

static bool is_limited(const Site *site, Ip ip) {
    return site->desc.limits_loopback || !address_is_loopback(ip_as_address(ip, 0));
}

// With no place free, it takes that of the one whose time is nearest to being up.
static void begin_visit(Site *site, struct MHD_Connection *connection) {
    Visit newcomer = {connection, .deadline = clock_now() + REQUEST_TIME};
    newcomer.ip = ip_of_socket(
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr,
        &newcomer.port);
    uint32_t host = ip_as_address(newcomer.ip, 0).host;
    Visit *place = site->visits;
    int count = 0;
    for (Visit *visit = site->visits; visit < site->visits + MAX_VISITS; visit++) {
        count += visit->connection && ip_as_address(visit->ip, 0).host == host;
        place = visit->deadline < place->deadline ? visit : place;
    }
    if (count >= MAX_VISITS_AN_ADDRESS && is_limited(site, newcomer.ip) &&
        !proxies_have(&site->proxies, newcomer.ip)) {
        cut_off(&newcomer);
        return;
    }
    if (place->connection) {
        cut_off(place);
    }
    *place = newcomer;
}

static void on_connection(void *site, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode what) {
    (void)state;
    Visit *visit = find_visit(site, connection);
    if (what == MHD_CONNECTION_NOTIFY_STARTED) {
        begin_visit(site, connection);
    } else if (visit) {
        *visit = (Visit){0};
    }
}

static enum MHD_Result keep_if_wanted(void *context, enum MHD_ValueKind kind, const char *name,
                                      const char *value) {
    (void)kind;
    const char **wanted = context;
    wanted[1] = value && text_equal_folded(name, wanted[0]) ? value : wanted[1];
    return MHD_YES;
}

// The last of that name, since a proxy may add its own after the caller's. Empty if there is none.
static const char *header_of(const Visit *visit, const char *name) {
    const char *wanted[] = {name, ""};
    MHD_get_connection_values(visit->connection, MHD_HEADER_KIND, keep_if_wanted, wanted);
    return wanted[1];
}

// `headers` are names and values by turns, up to a NULL.
static enum MHD_Result respond(const Visit *visit, unsigned status, struct MHD_Response *response,
                               const char *const *headers) {
    for (; headers[0]; headers += 2) {
        MHD_add_response_header(response, headers[0], headers[1]);
    }
    enum MHD_Result result = MHD_queue_response(visit->connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static struct MHD_Response *response_of(Bytes body) {
    return MHD_create_response_from_buffer(body.size, (void *)body.data, MHD_RESPMEM_PERSISTENT);
}

static enum MHD_Result refuse(const Visit *visit, unsigned status, const char *why) {
    return respond(visit, status, response_of(text_bytes(why)),
                   (const char *[]){"Content-Type", "text/plain", "Connection", "close", "Allow",
                                    "GET, HEAD", "Sec-WebSocket-Version", "13", NULL});
}

// A browser keeps a file but asks each time whether it has changed. Sortie-Server is how the page
// knows that there is a game to join where it came from.
static enum MHD_Result serve_file(Visit *visit, const PageFile *file) {
    bool is_packed = file->packed.size && header_has(header_of(visit, "Accept-Encoding"), "gzip");
    bool is_known = header_has(header_of(visit, "If-None-Match"), file->tag);
    visit->deadline = clock_now() + DOWNLOAD_TIME;
    return respond(visit, is_known ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK,
                   response_of(buffer_bytes(is_packed ? &file->packed : &file->plain)),
                   (const char *[]){"Content-Type", file->type, "ETag", file->tag, "Cache-Control",
                                    "no-cache", "Vary", "Accept-Encoding", "X-Content-Type-Options",
                                    "nosniff", "Sortie-Server", SORTIE_VERSION, "Connection",
                                    "close", is_packed ? "Content-Encoding" : NULL, "gzip", NULL});
}

// A caller may send nothing until it has been answered.
static void on_upgrade(void *context, struct MHD_Connection *connection, void *state,
                       const char *early, size_t early_size, MHD_socket socket,
                       struct MHD_UpgradeResponseHandle *handle) {
    (void)state, (void)early;
    Site *site = context;
    Visit *visit = find_visit(site, connection);
    setsockopt(socket_of(connection), IPPROTO_TCP, TCP_NODELAY, (const char *)&(int){1},
               sizeof(int));
    pthread_mutex_lock(&site->lock);
    if (visit && early_size == 0 && site->caller_count < MAX_WAITING_CALLERS) {
        site->callers[site->caller_count++] =
            (WebCaller){(uintptr_t)socket, visit->ip, visit->port, handle};
    } else {
        *APPEND(site->released, site->released_count) = handle;
    }
    pthread_mutex_unlock(&site->lock);
    if (visit) {
        *visit = (Visit){0};
    }
}

// Behind a proxy, the caller's own port is not known.
static bool look_past_proxy(Site *site, Visit *visit, bool is_proxy) {
    const char *forwarded = header_of(visit, "X-Forwarded-For");
    if (forwarded[0] && !is_proxy && !site->has_told_of_proxy) {
        site->has_told_of_proxy = true;
        log_line(&site->desc.log, LOG_WARNING,
                 "%s says that it is a proxy; if it is yours, give its address to --web-proxy",
                 ip_text(visit->ip, visit->port).text);
    }
    if (!forwarded[0] || !is_proxy) {
        return true;
    }
    visit->port = 0;
    return proxies_find_caller(&site->proxies, forwarded, &visit->ip);
}

// Any site that a player visits could otherwise call a server on their own network.
static enum MHD_Result serve_game(Site *site, Visit *visit) {
    WebSocketAccept accept;
    const char *origin = header_of(visit, "Origin");
    bool is_proxy = proxies_have(&site->proxies, visit->ip);
    if (!header_has(header_of(visit, "Upgrade"), "websocket") ||
        !header_has(header_of(visit, "Connection"), "upgrade") ||
        !header_has(header_of(visit, "Sec-WebSocket-Version"), "13") ||
        !websocket_accept(header_of(visit, "Sec-WebSocket-Key"), &accept)) {
        return refuse(visit, MHD_HTTP_BAD_REQUEST, "this is for a WebSocket, of version 13\n");
    }
    if (!look_past_proxy(site, visit, is_proxy)) {
        return refuse(visit, MHD_HTTP_BAD_REQUEST, "X-Forwarded-For does not end in an address\n");
    }
    if (origin[0] && !is_proxy && !site->desc.takes_any_origin &&
        !origin_is(origin, header_of(visit, "Host"))) {
        return refuse(visit, MHD_HTTP_FORBIDDEN, "the page must be this server's own\n");
    }
    if (is_limited(site, visit->ip) &&
        !bucket_take(bucket_of_address(&site->connects, ip_as_address(visit->ip, 0)),
                     RATE_PER_SECOND(CONNECT_BURST, CONNECTS_PER_SECOND), clock_now())) {
        return refuse(visit, MHD_HTTP_TOO_MANY_REQUESTS, "too many attempts from this address\n");
    }
    return respond(
        visit, MHD_HTTP_SWITCHING_PROTOCOLS, MHD_create_response_for_upgrade(on_upgrade, site),
        (const char *[]){"Upgrade", "websocket", "Sec-WebSocket-Accept", accept.text, NULL});
}

// It answers as soon as the headers are in, so no body is ever read.
static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **state) {
    (void)version, (void)upload, (void)upload_size, (void)state;
    Site *site = context;
    Visit *visit = find_visit(site, connection);
    const PageFile *file = pages_find(&site->pages, path);
    bool gets = strcmp(method, "GET") == 0;
    if (!visit) {
        return MHD_NO;
    }
    if (!gets && strcmp(method, "HEAD") != 0) {
        return refuse(visit, MHD_HTTP_METHOD_NOT_ALLOWED, "there is only GET and HEAD\n");
    }
    if (gets && strcmp(path, "/" WEBSOCKET_PATH) == 0) {
        return serve_game(site, visit);
    }
    return file                ? serve_file(visit, file)
           : site->pages.count ? refuse(visit, MHD_HTTP_NOT_FOUND, "there is no such file\n")
                               : refuse(visit, MHD_HTTP_SERVICE_UNAVAILABLE, NO_PAGE_TEXT "\n");
}

static bool take_caller(void *context, WebCaller *caller) {
    Site *site = context;
    pthread_mutex_lock(&site->lock);
    bool has_one = site->caller_count > 0;
    if (has_one) {
        *caller = site->callers[--site->caller_count];
    }
    pthread_mutex_unlock(&site->lock);
    return has_one;
}

static void release_caller(void *context, void *handle) {
    Site *site = context;
    pthread_mutex_lock(&site->lock);
    *APPEND(site->released, site->released_count) = handle;
    pthread_mutex_unlock(&site->lock);
}

// Returns whether the site is to go on.
static bool close_released(Site *site) {
    pthread_mutex_lock(&site->lock);
    void **handles = site->released;
    int count = site->released_count;
    bool goes_on = !site->is_closing;
    site->released = NULL;
    site->released_count = 0;
    pthread_mutex_unlock(&site->lock);
    for (int i = 0; i < count; i++) {
        MHD_upgrade_action(handles[i], MHD_UPGRADE_ACTION_CLOSE);
    }
    free(handles);
    return goes_on;
}

static void *keep_serving(void *context) {
    Site *site = context;
    while (close_released(site)) {
        MHD_run_wait(site->daemon, PASS_MILLISECONDS);
        Micros now = clock_now();
        for (Visit *visit = site->visits; visit < site->visits + MAX_VISITS; visit++) {
            if (visit->connection && now > visit->deadline) {
                cut_off(visit);
            }
        }
    }
    return NULL;
}

static struct MHD_Daemon *start_daemon(Site *site, bool is_v6) {
    const SiteDesc *desc = &site->desc;
    bool is_any = ip_is_any(desc->ip);
    struct sockaddr_in four = {.sin_family = AF_INET,
                               .sin_port = htons(desc->port),
                               .sin_addr.s_addr = ip_as_address(desc->ip, 0).host};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6, .sin6_port = four.sin_port};
    memcpy(&six.sin6_addr, desc->ip.bytes, is_any ? 0 : sizeof desc->ip);
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_SOCK_ADDR, 0, is_v6 ? (void *)&six : &four},
        {MHD_OPTION_CONNECTION_LIMIT, desc->max_peers + 2 * MAX_VISITS, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, MAX_REQUEST_BYTES, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, NULL},
        {desc->certificate ? MHD_OPTION_HTTPS_MEM_CERT : MHD_OPTION_END, 0,
         site->certificate.bytes},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, site->key.bytes},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"},
        {MHD_OPTION_END, 0, NULL}};
    unsigned flags = MHD_USE_AUTO | MHD_ALLOW_UPGRADE | (desc->certificate ? MHD_USE_TLS : 0);
    flags |= !is_v6 ? 0 : is_any ? MHD_USE_DUAL_STACK : MHD_USE_IPv6;
    sockets_take_error();
    return MHD_start_daemon(flags, desc->port, NULL, NULL, answer, site,
                            MHD_OPTION_NOTIFY_CONNECTION, on_connection, site, MHD_OPTION_ARRAY,
                            options, MHD_OPTION_END);
}

// A system may have no IPv6 at all.
static bool start_listening(Site *site, Error *error) {
    const SiteDesc *desc = &site->desc;
    site->daemon = start_daemon(site, ip_is_any(desc->ip) || !ip_is_v4(desc->ip));
    if (!site->daemon && ip_is_any(desc->ip) && ip_is_v4(desc->ip)) {
        site->daemon = start_daemon(site, false);
    }
    if (site->daemon) {
        return true;
    }
    int cause = sockets_take_error();
    if (desc->certificate && cause != EADDRINUSE && cause != EADDRNOTAVAIL && cause != EACCES) {
        return FAIL(error, "%s and %s are not a certificate and its key, in PEM with no password",
                    desc->certificate, desc->key);
    }
    error_format(error, "cannot serve the page on %s: %s", ip_text(desc->ip, desc->port).text,
                 strerror(cause));
    error->may_pass = true;
    return false;
}

// Under TLS, a WebSocket is passed on through a pair of sockets more.
static bool prepare(Site *site, Error *error) {
    const SiteDesc *desc = &site->desc;
    int files = (desc->certificate ? 3 : 1) * desc->max_peers + MAX_VISITS + OTHER_FILES;
    if (desc->proxies && !proxies_parse(desc->proxies, &site->proxies, error)) {
        return FAIL_AT(error, "--web-proxy");
    }
    if (desc->certificate && MHD_is_feature_supported(MHD_FEATURE_TLS) != MHD_YES) {
        return FAIL(error, "this build has no https of its own; put a proxy in front of it");
    }
    return process_allow_open_files(files, error) &&
           (!desc->certificate ||
            (file_read(desc->certificate, MAX_PEM_BYTES, &site->certificate, error) &&
             file_read(desc->key, MAX_PEM_BYTES, &site->key, error)));
}

Site *site_open(SiteDesc *desc, Error *error) {
    Site *site = ALLOC(Site, 1);
    site->desc = *desc;
    pthread_mutex_init(&site->lock, NULL);
    if (!prepare(site, error) || !start_listening(site, error)) {
        site_close(site);
        return NULL;
    }
    if (!pages_load(&site->pages, desc->folder, error)) {
        log_line(&desc->log, LOG_WARNING, NO_PAGE_TEXT " (%s)", error->text);
    }
    desc->port = MHD_get_daemon_info(site->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    site->transport =
        websocket_listen((WebDoor){take_caller, release_caller, site}, desc->max_peers);
    if (!waiting_start_thread(&site->thread, keep_serving, site)) {
        abort(); // it is out of memory
    }
    return site;
}

Transport *site_transport(const Site *site) {
    return site->transport;
}

void site_close(Site *site) {
    if (!site) {
        return;
    }
    if (site->daemon) {
        pthread_mutex_lock(&site->lock);
        site->is_closing = true;
        pthread_mutex_unlock(&site->lock);
        pthread_join(site->thread, NULL);
        for (WebCaller caller; take_caller(site, &caller);) {
            release_caller(site, caller.handle);
        }
        close_released(site);
        MHD_stop_daemon(site->daemon);
    }
    pthread_mutex_destroy(&site->lock);
    pages_free(&site->pages);
    FREE_ALL(site->certificate.bytes, site->key.bytes, site);
}
