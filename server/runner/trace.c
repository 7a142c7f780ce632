#include "server/runner/trace.h"

#include <string.h>

#include "server/runner/changes.h"
#include "server/runner/scenario.h"
#include "server/sim/views.h"

// An author's text stays as it is written, unless a script has values to put in it, or it is
// for a player.
static const char *filled_in(const World *world, const char *phrase, bool translates, Prose *room) {
    if (!phrase || !(translates || strpbrk(phrase, PHRASE_VALUE PHRASE_KEY))) {
        return phrase;
    }
    *room = phrase_render(world_desc(world)->atlas, TRACE_LANGUAGE, phrase);
    return room->text;
}

static void trace_talk(Buffer *out, const World *world, uint32_t squad, bool translates) {
    Talk talk = world_talk(world, (int)squad);
    Prose speaker;
    Prose text;
    Prose answers[COUNT_OF(talk.answers)];
    talk.speaker = filled_in(world, talk.speaker, translates, &speaker);
    talk.text = filled_in(world, talk.text, translates, &text);
    for (int i = 0; i < talk.answer_count + talk.barred_count; i++) {
        talk.answers[i] = filled_in(world, talk.answers[i], translates, &answers[i]);
    }
    out_talk(out, squad, &talk);
}

void trace_events(Buffer *out, const World *world) {
    const Event *event;
    for (EventCursor cursor = {0}; (event = world_next_event(world, &cursor));) {
        out_open(out, NULL, '{');
        if (event->type == EVENT_DIALOGUE) {
            trace_talk(out, world, event->squad, false);
        } else if (event_is_a_scripts(event)) {
            Prose text = phrase_render(world_desc(world)->atlas, TRACE_LANGUAGE, event->text);
            Event said = *event;
            said.text = text.text;
            out_event(out, &said, world_armoury(world));
        } else {
            out_event(out, event, world_armoury(world));
        }
        out_close(out, '}');
    }
}

// Leaves in it only what that squad's player may know. `map` is where it happened, and is past the
// last for one of the world's own.
static bool reaches(Event *event, const World *world, int map, const Sight *sight) {
    int squad = (int)sight->squad;
    if (map == world_desc(world)->atlas->map_count) {
        bool is_a_friends_find =
            event->type == EVENT_GAINED && event->number && event->squad != sight->squad &&
            world_side_of(world, (int)event->squad) == world_side_of(world, squad);
        event->type = is_a_friends_find ? EVENT_FOUND : event->type;
        return is_a_friends_find || event->squad == sight->squad;
    }
    if (map != world_map_of(world, squad)) {
        return false;
    }
    if (event_is_a_scripts(event)) {
        return (event->squad == EVERYONE || event->squad == sight->squad) &&
               !(event->hidden_from >> sight->side & 1);
    }
    return sight_shows_event(sight, event) && event_pass_through_fog(event, sight->side);
}

void trace_events_for(Buffer *out, const World *world, int squad) {
    Sight sight = sight_of_squad(world_sim(world, world_map_of(world, squad)), (uint32_t)squad);
    const Event *event;
    for (EventCursor cursor = {0}; (event = world_next_event(world, &cursor));) {
        Event told = *event;
        if (!reaches(&told, world, cursor.map, &sight)) {
            continue;
        }
        out_open(out, NULL, '{');
        if (told.type == EVENT_DIALOGUE) {
            trace_talk(out, world, told.squad, true);
        } else {
            Prose text;
            told.text = filled_in(world, told.text, true, &text);
            out_event_for_bot(out, &told, world_armoury(world));
        }
        out_close(out, '}');
        out_close(out, '\n');
    }
}

static Listing list_body(const Sim *sim, const BodyReport *body, const char *other_map) {
    return (Listing){sim_entity_of(sim, body->id), body->at, body->facing, true, other_map};
}

// Squads stay in the scenario's order wherever they go; one that is on another map says so.
static void trace_entities(Buffer *out, const World *world, const Sim *scene) {
    int squads = world_desc(world)->max_squads;
    Listing *listings = NULL;
    int count = 0;
    BodyReport body;
    for (int squad = 0; squad < squads; squad++) {
        const Sim *sim = world_sim(world, world_map_of(world, squad));
        for (int rank = 0; sim_report_soldier(sim, squad, rank, &body); rank++) {
            Listing *listing = APPEND(listings, count);
            *listing = list_body(sim, &body, sim == scene ? NULL : sim_level(sim)->name);
            listing->entity.sort = sim == scene
                                       ? listing->entity.sort
                                       : (uint8_t)body.unit->base; // a variant is its map's own
        }
    }
    for (int cursor = 0; sim_next_body(scene, &cursor, &body);) {
        if (body.squad < 0 || body.squad >= squads) {
            *APPEND(listings, count) = list_body(scene, &body, NULL);
        }
    }
    ViewEntity grenade;
    for (int cursor = 0; sim_next_grenade(scene, &cursor, &grenade);) {
        *APPEND(listings, count) = listing_of_entity(&grenade, 0);
    }
    out_listings(out, listings, count, sim_armoury(scene));
    free(listings);
}

// The objects that are not as the map has them, and the tiles that have just changed.
static void trace_changes(Buffer *out, const Sim *scene) {
    bool is_open = false;
    for (int i = 0; i < sim_level(scene)->object_count; i++) {
        ObjectView view = sim_object_is_news(scene, i, ALL_SEEING)
                              ? sim_object_view(scene, i, ALL_SEEING)
                              : (ObjectView){0};
        if (view.id && !is_open) {
            out_open(out, "objects", '[');
            is_open = true;
        }
        if (view.id) {
            out_object(out, sim_level(scene), i, &view, (uint8_t)sim_object_state(scene, i));
        }
    }
    if (is_open) {
        out_close(out, ']');
    }
    TileChange *tiles = NULL;
    int count = 0;
    MapUpdate update;
    for (int cursor = 0; changes_next_new(scene, ALL_SEEING, &cursor, &update);) {
        if (update.kind == UPDATE_TILE) {
            *APPEND(tiles, count) =
                changes_describe(scene, ALL_SEEING, update, 0, NULL).change.tile;
        }
    }
    out_ground(out, tiles, count);
    free(tiles);
}

void trace_tick(Buffer *out, const World *world) {
    const Sim *scene = scenario_scene(world);
    out_open(out, NULL, '{');
    out_int(out, "tick", world_tick(world));
    out_text(out, "map", sim_level(scene)->name);
    trace_entities(out, world, scene);
    trace_changes(out, scene);
    out_open(out, "events", '[');
    trace_events(out, world);
    out_close(out, ']');
    out_close(out, '}');
}
