// A window's Ui that is joined to a rig's server, and worked by SDL's own events.
#pragma once

#include "client/ui/hud/panel/panel.h"
#include "client/ui/input/input.h"
#include "client/ui/play/listen.h"
#include "server/loader/loader.h"
#include "tests/support/rig.h"
#include "tests/support/screen.h"

#define PANELS_WORLD TESTS_DIR "/../docs/examples/panels"

typedef struct Desk {
    Atlas atlas;
    Findings findings;
    Rig *rig;
    Client *client;
    Screen screen;
} Desk;

static inline void desk_run(const Desk *desk, float seconds) {
    for (int tick = 0; tick < (int)(seconds * TICKS_PER_SECOND); tick++) {
        rig_step(desk->rig);
        ui_update(desk->screen.ui, desk->rig->now);
    }
    ui_draw(desk->screen.ui);
}

// On the world in that folder, in the screen's language.
static inline Desk *desk_open(Screen screen, const char *folder) {
    Desk *desk = ALLOC(Desk, 1);
    Ui *ui = screen.ui;
    Error error;
    Hello hello = {PROTOCOL_VERSION, .name = "scout"};
    TEXT_COPY(hello.language, ui->words.language);
    CHECK(atlas_load(&(AtlasDesc){.folder = folder}, &desk->atlas, &desk->findings, &error), "%s",
          error.text);
    desk->screen = screen;
    desk->rig = rig_open((Level){0}, (HostDesc){.atlas = &desk->atlas}, 1);
    desk->client = rig_connect(desk->rig, 1, hello, address_loopback(1));
    desk->client->frozen = true;
    session_free(&ui->session);
    ui->session = desk->client->session;
    ui->session.listener = ui_listener(ui);
    ui->connection.transport = desk->client->transport;
    ui->now = 0;
    desk_run(desk, 1);
    return desk;
}

// Leaves the screen open.
static inline void desk_close(Desk *desk) {
    assert_int_equal(world_script_errors(host_world(desk->rig->host)), 0);
    desk->client->session = desk->screen.ui->session;
    desk->screen.ui->session = (Session){0};
    desk->screen.ui->connection.transport = NULL;
    rig_close(desk->rig);
    atlas_free(&desk->atlas);
    findings_free(&desk->findings);
    free(desk);
}

// Walks up to someone, and waits for their panel.
static inline void desk_visit(const Desk *desk, const char *name) {
    Ui *ui = desk->screen.ui;
    const LevelObject *person = level_find_object(&ui->session.level, FAMILY_NPC, name);
    uint32_t before = ui->panel->opening;
    session_send(&ui->session,
                 &(Message){MESSAGE_ORDER, .order = {ORDER_INTERACT_AT, .vector = person->at}});
    for (int waited = 0; ui->panel->opening == before; waited++) {
        assert_in_range(waited, 0, 20);
        desk_run(desk, 1);
    }
}
