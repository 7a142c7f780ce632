#include "client/ui/art/art.h"

#include "common/os/file.h"

void art_open(Art *art, Session *session, const char *replay_path) {
    art_close(art);
    Path cache;
    bool has_cache = !replay_path && path_in_cache_folder(&cache, "art/", &(Error){0});
    *art = (Art){art_fetch_create(has_cache ? cache.text : NULL, true), .session = session};
    if (replay_path) {
        art_fetch_read_recording(art->fetch, replay_path);
    }
    session_use_art(session, art->fetch);
}

void art_close(Art *art) {
    textures_free(&art->map);
    textures_free(&art->looks);
    art_fetch_destroy(art->fetch);
    free(art->is_pictured);
    *art = (Art){0};
}

static void take_map(Art *art, const ArtList *list) {
    art->has_map = true;
    art->is_pictured = ALLOC(bool, MAX_MAP_OBJECTS);
    for (int i = 0; i < list->layer_count; i++) {
        art->has_ground |= !list->layers[i].is_over && list->layers[i].width > 0;
    }
    for (int i = 0; i < list->piece_count; i++) {
        if (list->pieces[i].object) {
            art->is_pictured[list->pieces[i].object - 1] = true;
        }
    }
}

// A map's art shows all at once, since a floor with no walls yet would mislead.
void art_update(Art *art, SDL_Renderer *renderer, Micros now) {
    if (!art->fetch) {
        return;
    }
    art->time_ms = now / MILLISECOND;
    art_fetch_update(art->fetch, art->session->status.map_serial);
    const Shelf *map = art_fetch_map(art->fetch);
    if (art->map.serial != map->serial) {
        free(art->is_pictured);
        art->is_pictured = NULL;
        art->has_map = art->has_ground = false;
    }
    textures_follow(&art->map, renderer, map);
    textures_follow(&art->looks, renderer, art_fetch_looks(art->fetch));
    if (!art->has_map && shelf_is_whole(map) && !art->map.has_failed) {
        take_map(art, &shelf_list(map)->list);
    }
}

ArtProgress art_progress(const Art *art) {
    return art->fetch ? art_fetch_progress(art->fetch) : (ArtProgress){0};
}
