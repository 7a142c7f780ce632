#include "client/core/replay.h"

#include "client/core/receive.h"
#include "protocol/codec/armoury_form.h"
#include "protocol/codec/effects.h"
#include "protocol/codec/format1.h"
#include "protocol/codec/recording.h"

#include <string.h>

enum {
    NO_SQUAD_FOLLOWED = UINT16_MAX,
    PATIENCE_TICKS = 2 // for the followed squad to turn up on some map
};

#define SHOWN_RADIUS (2.0f * VIEW_RADIUS) // where there are more entities than a view holds

typedef struct Keyframe {
    int position;
    int64_t offset;
} Keyframe;

// One loading of one map.
typedef struct Scene {
    uint32_t serial;
    int map;       // among the replay's
    View view;     // it has no array while it is not in play
    Buffer states; // its `states`, scores and changes since its last keyframe, as they were written
} Scene;

struct Replay {
    RecordingReader reader;
    Session *session;
    Buffer *maps;  // packed, each once
    Scene *scenes; // in order of serial
    Keyframe *keyframes;
    int map_count, scene_count, keyframe_count;
    Tick first_tick;
    int length, position;
    Message next;
    bool has_next, is_silent;
    bool is_of_release_0_1; // which had no armoury, and in which a door did nothing
    Scene *last, *shown;    // the first is the one that the last snapshot was of
    int last_seen;          // the position at which the followed squad was
    View scratch;
};

static void add_scene(Replay *replay, uint32_t serial, Bytes packed) {
    int map = 0;
    while (map < replay->map_count &&
           (replay->maps[map].size != packed.size ||
            memcmp(replay->maps[map].bytes, packed.data, packed.size) != 0)) {
        map++;
    }
    if (map == replay->map_count) {
        buffer_append(APPEND(replay->maps, replay->map_count), packed.data, packed.size);
    }
    *APPEND(replay->scenes, replay->scene_count) = (Scene){serial, .map = map};
}

// A block is a keyframe if every snapshot of its first tick stands alone.
static void index_snapshot(Replay *replay, const Snapshot *snapshot, int64_t *block) {
    replay->first_tick = *block < 0 ? snapshot->tick : replay->first_tick;
    replay->length = int_max(replay->length, ticks_between(replay->first_tick, snapshot->tick));
    if (*block != replay->reader.block_offset) {
        *block = replay->reader.block_offset;
        *APPEND(replay->keyframes, replay->keyframe_count) = (Keyframe){replay->length, *block};
    }
    if (snapshot->baseline_age != 0 && replay->keyframe_count > 0 &&
        replay->keyframes[replay->keyframe_count - 1].position == replay->length) {
        replay->keyframes[--replay->keyframe_count] = (Keyframe){0};
    }
}

static void take_welcome(Replay *replay, const Message *message) {
    replay->session->welcome = message->welcome;
    replay->session->welcomed = true;
    replay->is_of_release_0_1 =
        replay->reader.version == 1 && !message->format_1_welcome.has_armoury;
    if (!replay->is_of_release_0_1) {
        return;
    }
    Armoury *armoury = ALLOC(Armoury, 1);
    format1_make_armoury(&message->format_1_welcome, armoury);
    for (int i = 0; i < armoury->gear_count + armoury->unit_count; i++) {
        int32_t figures[MAX_FIGURES];
        Message row = armoury_message(armoury, i, figures);
        row.row.label = "";
        status_take(&replay->session->status, &row);
    }
    free(armoury);
}

static bool read_index(Replay *replay, Error *error) {
    uint32_t serial = 0;
    int64_t block = -1;
    Message message;
    Next next;
    while ((next = recording_next(&replay->reader, &message, error)) == NEXT_FOUND) {
        if (message.type == MESSAGE_WELCOME) {
            take_welcome(replay, &message);
        } else if (message.type == MESSAGE_GEAR || message.type == MESSAGE_UNIT ||
                   message.type == MESSAGE_TEAM) {
            status_take(&replay->session->status, &message);
        } else if (message.type == MESSAGE_MAP) {
            serial = message.map.serial;
        } else if (message.type == MESSAGE_MAP_PART && message.map_part.size > 0) {
            add_scene(replay, serial, message.map_part);
        } else if (message.type == MESSAGE_SNAPSHOT) {
            index_snapshot(replay, &message.snapshot, &block);
        }
    }
    return (replay->keyframe_count > 0 && replay->session->welcomed &&
            status_has_armoury(&replay->session->status)) ||
           (next != NEXT_FAILED && FAIL(error, "nothing happens in this recording"));
}

static int compare_serial(const void *serial, const void *scene) {
    return (*(const uint32_t *)serial > ((const Scene *)scene)->serial) -
           (*(const uint32_t *)serial < ((const Scene *)scene)->serial);
}

static Scene *find_scene(const Replay *replay, uint32_t serial) {
    return replay->scene_count ? bsearch(&serial, replay->scenes, (size_t)replay->scene_count,
                                         sizeof(Scene), compare_serial)
                               : NULL;
}

static void forget(Scene *scene) {
    free(scene->view.entities);
    scene->view = (View){0};
    buffer_free(&scene->states);
}

// A scene's view stays as the file has it, since the next snapshot is a difference from that.
static ViewEntity entity_of(const Replay *replay, const View *view, int index) {
    return replay->reader.version == 1
               ? format1_entity(view->entities[index], !replay->is_of_release_0_1)
               : view->entities[index];
}

// The first soldier of a players' team whose squad has the least number from `least` on.
static const ViewEntity *find_squad(const Replay *replay, const View *view, uint32_t least) {
    int teams = int_max(1, replay->session->status.team_count);
    const ViewEntity *found = NULL;
    for (int i = 0; i < view->count; i++) {
        const ViewEntity *entity = &view->entities[i];
        if (entity_of(replay, view, i).kind == KIND_SOLDIER && entity->team < teams &&
            entity->squad >= least && (!found || entity->squad < found->squad)) {
            found = entity;
        }
    }
    return found;
}

static void take_doors_away(Session *session) {
    for (int i = 0; i < session->level.object_count; i++) {
        LevelObject *object = &session->level.objects[i];
        if (object->family == FAMILY_DOOR) {
            tilemap_set_door(&session->walls, &session->map,
                             level_door_tiles(&session->level, object), false);
            object->family = FAMILY_UNKNOWN;
        }
    }
}

static void enter(Replay *replay, Scene *scene) {
    Session *session = replay->session;
    replay->shown = scene;
    session->map_header.serial = scene->serial;
    if (!session_load_map(session, buffer_bytes(&replay->maps[scene->map]))) {
        return;
    }
    if (replay->is_of_release_0_1) {
        take_doors_away(session);
    }
    session->listener.on_map(session->listener.context);
    Reader *reader = reader_create(FROM_FILE);
    Message message;
    Error never;
    for (Bytes rest = buffer_bytes(&scene->states);
         rest.size > 0 && reader_next(reader, &rest, &message, &never);) {
        session_take_status(session, &message);
    }
    reader_destroy(reader);
}

static void show(Replay *replay, const View *view, const ViewEntity *followed, Ints effects) {
    Session *session = replay->session;
    View *shown = &session->mirror.view;
    *shown = (View){view->tick, 0, shown->entities};
    for (int i = 0; i < view->count && shown->count < MAX_VIEW_ENTITIES; i++) {
        if (view->count <= MAX_VIEW_ENTITIES || !followed ||
            vec2_within(view_entity_position(&view->entities[i]), view_entity_position(followed),
                        (float)SHOWN_RADIUS)) {
            shown->entities[shown->count++] = entity_of(replay, view, i);
        }
    }
    session->listener.on_view(session->listener.context);
    for (Event event; (replay->reader.version == 1 ? format1_read_effect
                                                   : effect_read)(&effects, view->tick, &event);) {
        session->listener.on_event(session->listener.context, &event);
    }
}

static void take_snapshot(Replay *replay, const Snapshot *snapshot) {
    Scene *scene = replay->last = find_scene(replay, snapshot->map_serial);
    Error ignored; // that map stands still until its next keyframe
    if (!scene || (snapshot->baseline_age && !scene->view.entities) ||
        !(replay->reader.version == 1 ? delta_apply : delta_read)(
            snapshot, snapshot->baseline_age ? &scene->view : NULL, &replay->scratch,
            MAX_MAP_ENTITIES, &ignored)) {
        return;
    }
    size_t size = (size_t)replay->scratch.count * sizeof(ViewEntity);
    free(scene->view.entities);
    scene->view = (View){snapshot->tick, replay->scratch.count,
                         memcpy(alloc_zeroed(size + 1, 1), replay->scratch.entities, size)};
    scene->states.size = snapshot->baseline_age ? scene->states.size : 0;
    if (replay->is_silent) {
        return;
    }
    uint32_t *squad = &replay->session->welcome.squad;
    bool is_lost =
        *squad == NO_SQUAD_FOLLOWED || replay->position > replay->last_seen + PATIENCE_TICKS;
    const ViewEntity *followed = find_squad(replay, &scene->view, is_lost ? 0 : *squad);
    followed = followed && (is_lost || followed->squad == *squad) ? followed : NULL;
    if (followed) {
        *squad = followed->squad;
        replay->session->status.team = followed->team;
        replay->last_seen = replay->position;
    }
    if (scene != replay->shown && (followed || !replay->shown)) {
        enter(replay, scene);
    }
    if (scene == replay->shown && replay->session->has_map) {
        show(replay, &scene->view, followed, snapshot->effects);
    }
}

static bool is_meant_for(const Event *event, uint32_t squad) {
    return !event_is_a_scripts(event) || event->squad == EVERYONE || event->squad == squad;
}

static void take(Replay *replay, const Message *message) {
    Session *session = replay->session;
    if (message->type == MESSAGE_SNAPSHOT) {
        take_snapshot(replay, &message->snapshot);
    } else if ((message->type == MESSAGE_STATES || message->type == MESSAGE_SCORE ||
                message_is_a_change(message->type) || message->type == MESSAGE_WIDGET ||
                message->type == MESSAGE_PANEL || message->type == MESSAGE_CONTACTS) &&
               replay->last) {
        message_write(message, &replay->last->states);
        if (replay->last == replay->shown) {
            session_take_status(session, message);
        }
    } else if (message->type == MESSAGE_EVENT && !replay->is_silent &&
               (event_is_private(&message->event)
                    ? message->event.squad == session->welcome.squad
                    : replay->last == replay->shown &&
                          is_meant_for(&message->event, session->welcome.squad))) {
        session->listener.on_event(session->listener.context, &message->event);
    }
}

static void play_until(Replay *replay, int position) {
    replay->position = position;
    for (Error ignored; replay->has_next ||
                        recording_next(&replay->reader, &replay->next, &ignored) == NEXT_FOUND;) {
        replay->has_next = replay->next.type == MESSAGE_SNAPSHOT &&
                           ticks_between(replay->first_tick, replay->next.snapshot.tick) > position;
        if (replay->has_next) {
            return;
        }
        take(replay, &replay->next);
    }
}

void replay_step(Replay *replay) {
    if (replay->position < replay->length) {
        play_until(replay, replay->position + 1);
    }
}

void replay_seek(Replay *replay, int position) {
    position = int_clamp(position, 0, replay->length);
    const Keyframe *from = replay->keyframes;
    while (from + 1 < replay->keyframes + replay->keyframe_count && from[1].position <= position) {
        from++;
    }
    for (int i = 0; i < replay->scene_count; i++) {
        forget(&replay->scenes[i]);
    }
    recording_seek(&replay->reader, from->offset);
    replay->has_next = false;
    replay->shown = replay->last = NULL;
    replay->is_silent = true;
    play_until(replay, position - 1);
    replay->is_silent = false;
    replay->last_seen = position;
    play_until(replay, position);
}

void replay_follow_next(Replay *replay) {
    uint32_t *squad = &replay->session->welcome.squad;
    uint32_t next = NO_SQUAD_FOLLOWED; // which makes it take the first that it sees
    for (const Scene *scene = replay->scenes; scene != END_OF(replay->scenes, replay->scene_count);
         scene++) {
        bool is_in_play = scene->view.tick == replay->first_tick + (Tick)replay->position;
        const ViewEntity *found = is_in_play ? find_squad(replay, &scene->view, *squad + 1) : NULL;
        next = found && found->squad < next ? found->squad : next;
    }
    *squad = next;
}

Replay *replay_open(const char *path, Session *session, SessionListener listener, Error *error) {
    *session = (Session){.listener = listener, .phase = SESSION_PLAYING};
    mirror_reset(&session->mirror);
    Replay *replay = ALLOC(Replay, 1);
    replay->session = session;
    replay->scratch.entities = ALLOC(ViewEntity, MAX_MAP_ENTITIES);
    if (!recording_open(&replay->reader, path, STREAM_EFFECTS, error) ||
        !read_index(replay, error)) {
        error_prepend(error, "%s", path);
        replay_close(replay);
        return NULL;
    }
    session->welcome.squad = NO_SQUAD_FOLLOWED;
    replay_seek(replay, 0);
    return replay;
}

void replay_close(Replay *replay) {
    if (!replay) {
        return;
    }
    for (int i = 0; i < replay->scene_count; i++) {
        forget(&replay->scenes[i]);
    }
    for (int i = 0; i < replay->map_count; i++) {
        buffer_free(&replay->maps[i]);
    }
    recording_reader_close(&replay->reader);
    FREE_ALL(replay->maps, replay->scenes, replay->keyframes, replay->scratch.entities, replay);
}

int replay_length(const Replay *replay) {
    return replay->length;
}

int replay_position(const Replay *replay) {
    return replay->position;
}
