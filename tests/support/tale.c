#include "tests/support/tale.h"

#include "common/base/text.h"
#include "server/loader/loader.h"
#include "tests/support/scratch.h"

Tale *tale_open(const char *name, ...) {
    Tale *tale = ALLOC(Tale, 1);
    TEXT_COPY(tale->folder, scratch_make().text);
    va_list files;
    va_start(files, name);
    for (; name; name = va_arg(files, const char *)) {
        scratch_write_text(tale->folder, name, va_arg(files, const char *));
    }
    va_end(files);
    Error error;
    CHECK(atlas_load(&(AtlasDesc){tale->folder}, &tale->atlas, &tale->findings, &error), "%s",
          error.text);
    tale_restart(tale, 1);
    return tale;
}

void tale_restart(Tale *tale, uint32_t seed) {
    memset(tale->events, 0, sizeof tale->events);
    tale->damage_to_players = 0;
    sandbox_close(&tale->sandbox);
    sandbox_open(&tale->sandbox,
                 &(WorldDesc){&tale->atlas, rules_default(), seed, seed, .max_squads = 16});
    tale->world = tale->sandbox.world;
}

void tale_close(Tale *tale) {
    scratch_remove(tale->folder);
    sandbox_close(&tale->sandbox);
    atlas_free(&tale->atlas);
    findings_free(&tale->findings);
    free(tale);
}

void tale_add_scout(Tale *tale, int squad, const char *map, Vec2 at) {
    int number = atlas_find_map(&tale->atlas, map);
    Error error;
    assert_true(world_sim(tale->world, number) || sandbox_load(&tale->sandbox, number, &error));
    SquadDesc scout = {.soldier_count = 1, .soldiers = {{at, "rifle"}}};
    assert_true(world_place(tale->world, squad, (uint32_t)squad + 1, number, &scout));
}

void tale_join(Tale *tale, int squad, uint32_t account, const char *map) {
    world_apply(tale->world, &(Input){INPUT_JOIN, (uint32_t)squad, .join = {account, map}});
    tale_step(tale);
}

void tale_order(Tale *tale, int squad, Order order) {
    world_apply(tale->world, &(Input){INPUT_ORDER, (uint32_t)squad, .order = order});
}

void tale_step(Tale *tale) {
    if (!tale->withholds) {
        sandbox_serve(&tale->sandbox);
    }
    world_step(tale->world);
    EventCursor cursor = {0};
    for (const Event *event; (event = world_next_event(tale->world, &cursor));) {
        tale->events[event->type]++;
        if (event->type == EVENT_HIT && (int)event->squad >= world_desc(tale->world)->max_squads) {
            tale->damage_to_players += (int)event->amount;
        }
        if (event->type == EVENT_REFUSED) {
            tale->refusals[event->amount]++;
        }
        if (event->text && event->text[0]) {
            TEXT_COPY(tale->last_text, event->text);
        }
    }
}

void tale_run(Tale *tale, float seconds) {
    for (int tick = 0; tick < ticks_from_seconds(seconds); tick++) {
        tale_step(tale);
    }
}

void tale_do(Tale *tale, int squad, Order order, float seconds) {
    tale_order(tale, squad, order);
    tale_run(tale, seconds);
}

const Sim *tale_sim(const Tale *tale, int squad) {
    return world_sim(tale->world, world_map_of(tale->world, squad));
}

const char *tale_map(const Tale *tale, int squad) {
    return tale->atlas.maps[world_map_of(tale->world, squad)].name;
}

int tale_count(const Tale *tale, int squad, const char *item) {
    return inventory_count(world_inventory(tale->world, squad), item);
}

bool tale_has_finding(const Tale *tale, const char *part) {
    for (int i = 0; i < tale->findings.count; i++) {
        if (strstr(tale->findings.lines[i].text, part)) {
            return true;
        }
    }
    return false;
}
