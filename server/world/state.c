#include "server/world/state.h"

#include <stdarg.h>
#include <stdio.h>

void world_tell_script(World *world, int map, ScriptEvent told) {
    Board *board = map == NO_MAP ? NULL : world->places[map].board;
    if (!board) {
        return;
    }
    if (board->script_event_count == board->script_event_capacity) {
        board->script_event_capacity = int_max(16, 2 * board->script_event_capacity);
        RESIZE(board->script_events, board->script_event_count, board->script_event_capacity);
    }
    board->script_events[board->script_event_count++] = told;
}

void world_warn_once(World *world, const char *format, ...) {
    Error line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    if (world->warned_of.used < MAX_FINDINGS_KEPT && flags_set(&world->warned_of, line.text)) {
        findings_add(&world->complaints, "%s", line.text);
    }
}

const char *world_keep_text(World *world, const char *text) {
    return text ? *APPEND(world->texts, world->text_count) = alloc_text(text) : NULL;
}

void world_emit(World *world, int squad, Event event) {
    if (world->event_count == world->max_events) { // only a script can cause so many
        world->max_events *= 2;
        RESIZE(world->events, world->event_count, world->max_events);
    }
    event.tick = world->tick + 1;
    event.squad = (uint32_t)squad;
    world->events[world->event_count++] = event;
}

void world_refuse(World *world, int squad, Refusal refusal, const char *subject, const char *text) {
    world_emit(world, squad,
               (Event){EVENT_REFUSED, .amount = refusal, .subject = world_keep_text(world, subject),
                       .text = world_keep_text(world, text)});
}
