#include "common/net/router.h"

#include "common/base/scalar.h"
#include "common/net/sockets.h"
#include "common/os/worker.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <natpmp.h>
#include <stdio.h>

#define RENEWAL (60 * SECOND)
#define PMP_PATIENCE SECOND // which is three tries
#define PMP_PAUSE (10 * MILLISECOND)

enum {
    LEASE_SECONDS = 600,
    SEARCH_MILLISECONDS = 1000,
    PORTS_TRIED = 4, // one after another, if the first is another machine's
    UPNP_CONFLICT = 718,
    UPNP_ONLY_PERMANENT_LEASES = 725,
};

typedef struct Mapping {
    bool is_tcp;
    uint16_t inner, outer; // the second is zero until the router has given one
} Mapping;

// All below `due` is the worker's while it is busy.
struct Router {
    Job job;
    Worker *worker;
    bool is_busy;
    RouterStatus status;
    Micros due;

    Mapping mappings[2];
    int count;
    RouterStatus found;
    int renew_within; // seconds
    bool uses_upnp;
    struct UPNPUrls urls;
    struct IGDdatas gateway;
    char own_address[64];
};

// Not one that is kept for homes, carriers or a machine itself.
static bool is_public(uint32_t host) {
    uint32_t number = ntohl(host);
    uint32_t first = number >> 24;
    return first != 0 && first != 10 && first != 127 && number >> 20 != 0xac1 &&
           number >> 16 != 0xc0a8 && number >> 16 != 0xa9fe && number >> 22 != 0x191;
}

// For the request that has just been sent.
static RouterState pmp_await(natpmp_t *line, natpmpresp_t *answer) {
    Micros end = clock_now() + PMP_PATIENCE;
    int result;
    do {
        clock_sleep_until(clock_now() + PMP_PAUSE);
        result = readnatpmpresponseorretry(line, answer);
    } while (result == NATPMP_TRYAGAIN && clock_now() < end);
    return result == 0                           ? ROUTER_OPEN
           : result == NATPMP_ERR_NETWORKFAILURE ? ROUTER_NOT_PUBLIC
           : result == NATPMP_ERR_NOTAUTHORIZED || result == NATPMP_ERR_OUTOFRESOURCES
               ? ROUTER_REFUSED
               : ROUTER_SILENT;
}

// For no seconds, it is removed. Returns the seconds that were granted.
static int pmp_map(natpmp_t *line, Mapping *mapping, uint32_t seconds) {
    natpmpresp_t answer;
    uint16_t wanted = mapping->outer ? mapping->outer : mapping->inner;
    sendnewportmappingrequest(line, mapping->is_tcp ? NATPMP_PROTOCOL_TCP : NATPMP_PROTOCOL_UDP,
                              mapping->inner, seconds ? wanted : 0, seconds);
    if (pmp_await(line, &answer) != ROUTER_OPEN || answer.type == NATPMP_RESPTYPE_PUBLICADDRESS) {
        return 0;
    }
    mapping->outer = answer.pnu.newportmapping.mappedpublicport;
    return (int)(answer.pnu.newportmapping.lifetime & INT32_MAX);
}

static RouterState ask_by_pmp(Router *router) {
    natpmp_t line;
    natpmpresp_t answer;
    RouterState state = initnatpmp(&line, 0, 0) == 0 && sendpublicaddressrequest(&line) > 0
                            ? pmp_await(&line, &answer)
                            : ROUTER_SILENT;
    if (state == ROUTER_OPEN) {
        router->found.host = answer.pnu.publicaddress.addr.s_addr;
        state = is_public(router->found.host) ? state : ROUTER_NOT_PUBLIC;
    }
    for (int i = 0; state == ROUTER_OPEN && i < router->count; i++) {
        int granted = pmp_map(&line, &router->mappings[i], LEASE_SECONDS);
        state = granted > 0 ? state : ROUTER_REFUSED;
        router->renew_within = granted > 0 ? int_min(router->renew_within, granted) : LEASE_SECONDS;
    }
    closenatpmp(&line);
    return state;
}

typedef struct NumberText {
    char text[12];
} NumberText;

static NumberText number_text(int number) {
    NumberText text;
    snprintf(text.text, sizeof text.text, "%d", number);
    return text;
}

static int upnp_add(const Router *router, const Mapping *mapping, int outer, int seconds) {
    return UPNP_AddPortMapping(router->urls.controlURL, router->gateway.first.servicetype,
                               number_text(outer).text, number_text(mapping->inner).text,
                               router->own_address, "Sortie", mapping->is_tcp ? "TCP" : "UDP", NULL,
                               number_text(seconds).text);
}

static bool upnp_map(const Router *router, Mapping *mapping) {
    int first = mapping->outer ? mapping->outer : mapping->inner;
    int result = UPNP_CONFLICT;
    for (int port = first; result == UPNP_CONFLICT && port < first + PORTS_TRIED; port++) {
        result = upnp_add(router, mapping, port, LEASE_SECONDS);
        result = result == UPNP_ONLY_PERMANENT_LEASES ? upnp_add(router, mapping, port, 0) : result;
        mapping->outer = result == 0 ? (uint16_t)port : mapping->outer;
    }
    return result == 0;
}

// It is looked for each time, since one that has restarted may answer on another port.
static bool upnp_find(Router *router) {
    struct UPNPDev *devices =
        upnpDiscover(SEARCH_MILLISECONDS, NULL, "", UPNP_LOCAL_PORT_ANY, 0, 2, &(int){0});
    struct UPNPUrls urls = {0};
    struct IGDdatas gateway = {0};
#if MINIUPNPC_API_VERSION >= 18
    UPNP_GetValidIGD(devices, &urls, &gateway, router->own_address, sizeof router->own_address,
                     NULL, 0);
#else
    UPNP_GetValidIGD(devices, &urls, &gateway, router->own_address, sizeof router->own_address);
#endif
    freeUPNPDevlist(devices);
    bool is_router = urls.controlURL && gateway.first.servicetype[0];
    FreeUPNPUrls(is_router ? &router->urls : &urls);
    if (is_router) {
        router->urls = urls;
        router->gateway = gateway;
    }
    return is_router;
}

static RouterState ask_by_upnp(Router *router) {
    char outside[64] = "";
    if (!upnp_find(router)) {
        return ROUTER_SILENT;
    }
    UPNP_GetExternalIPAddress(router->urls.controlURL, router->gateway.first.servicetype, outside);
    if (inet_pton(AF_INET, outside, &router->found.host) != 1 || !is_public(router->found.host)) {
        return ROUTER_NOT_PUBLIC;
    }
    for (int i = 0; i < router->count; i++) {
        if (!upnp_map(router, &router->mappings[i])) {
            return ROUTER_REFUSED;
        }
        router->uses_upnp = true;
    }
    return ROUTER_OPEN;
}

static void ask(Job *job) {
    Router *router = (Router *)job;
    router->renew_within = LEASE_SECONDS;
    RouterState state = router->uses_upnp ? ROUTER_SILENT : ask_by_pmp(router);
    if (state != ROUTER_OPEN) {
        RouterState second = ask_by_upnp(router);
        state = second == ROUTER_SILENT ? state : second;
    }
    router->found.state = state;
    router->found.ports = (RouterPorts){router->mappings[0].outer, router->mappings[1].outer};
}

Router *router_open(RouterPorts ports) {
    Router *router = ALLOC(Router, 1);
    *router = (Router){.job.run = ask,
                       .worker = worker_start(true),
                       .status.state = ROUTER_ASKING,
                       .mappings = {{.inner = ports.game}, {.is_tcp = true, .inner = ports.page}},
                       .count = ports.page ? 2 : 1};
    return router;
}

RouterStatus router_update(Router *router, Micros now) {
    if (router->is_busy && worker_take(router->worker, false)) {
        Micros half = int_max(1, router->renew_within / 2) * SECOND;
        router->is_busy = false;
        router->due = now + (half < RENEWAL ? half : RENEWAL);
        router->status = router->found.state == ROUTER_OPEN
                             ? router->found
                             : (RouterStatus){.state = router->found.state};
    } else if (!router->is_busy && now >= router->due) {
        router->is_busy = true;
        worker_give(router->worker, &router->job);
    }
    return router->status;
}

static void unmap(const Router *router, Mapping *mapping) {
    natpmp_t line;
    if (router->uses_upnp) {
        UPNP_DeletePortMapping(router->urls.controlURL, router->gateway.first.servicetype,
                               number_text(mapping->outer).text, mapping->is_tcp ? "TCP" : "UDP",
                               NULL);
    } else if (initnatpmp(&line, 0, 0) == 0) {
        pmp_map(&line, mapping, 0);
        closenatpmp(&line);
    }
}

void router_close(Router *router) {
    if (!router) {
        return;
    }
    worker_take(router->worker, true);
    worker_stop(router->worker);
    for (int i = 0; i < router->count; i++) {
        if (router->mappings[i].outer) {
            unmap(router, &router->mappings[i]);
        }
    }
    FreeUPNPUrls(&router->urls);
    free(router);
}
