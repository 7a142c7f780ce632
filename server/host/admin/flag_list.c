#include "server/host/admin/flag_list.h"

#include "common/os/worker.h"
#include "protocol/codec/json_form.h"

#include <string.h>

enum {
    KEYS_A_TICK = 16384
};

struct FlagList {
    Job job;
    Worker *worker;
    char *prefix;
    size_t cursor, count;
    Buffer keys; // end to end, each with its zero
    bool is_gathered;
    Buffer answer;
};

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static json_t *sorted_list(const FlagList *listing) {
    const char **keys = ALLOC(const char *, listing->count);
    for (size_t i = 0, at = 0; i < listing->count; at += strlen(keys[i++]) + 1) {
        keys[i] = (const char *)listing->keys.bytes + at;
    }
    qsort((void *)keys, listing->count, sizeof *keys, compare_keys);
    json_t *list = json_array();
    for (size_t i = 0; i < listing->count; i++) {
        json_array_append_new(list, json_string(keys[i]));
    }
    free((void *)keys);
    return list;
}

static void write_answer(Job *job) {
    FlagList *listing = (FlagList *)job;
    listing->answer = json_to_buffer(json_pack("{so}", "result", sorted_list(listing)));
    buffer_free(&listing->keys);
}

// True once there are no more.
static bool gather_slice(FlagList *listing, const Flags *flags) {
    size_t prefix_size = strlen(listing->prefix);
    for (int i = 0; i < KEYS_A_TICK; i++) {
        const char *key = flags_next_known(flags, &listing->cursor);
        if (!key) {
            return true;
        }
        if (strncmp(key, listing->prefix, prefix_size) == 0 && flags_has(flags, key)) {
            buffer_append(&listing->keys, key, strlen(key) + 1);
            listing->count++;
        }
    }
    return false;
}

FlagList *flag_list_begin(const char *prefix, bool has_thread) {
    FlagList *listing = ALLOC(FlagList, 1);
    *listing =
        (FlagList){{.run = write_answer}, worker_start(has_thread), .prefix = alloc_text(prefix)};
    return listing;
}

bool flag_list_step(FlagList *listing, const Flags *flags, Buffer *answer) {
    if (!listing->is_gathered && (listing->is_gathered = gather_slice(listing, flags))) {
        worker_give(listing->worker, &listing->job);
    }
    if (!worker_take(listing->worker, false)) {
        return false;
    }
    *answer = listing->answer;
    listing->answer = (Buffer){0};
    return true;
}

void flag_list_free(FlagList *listing) {
    if (listing) {
        worker_take(listing->worker, true);
        worker_stop(listing->worker);
        FREE_ALL(listing->prefix, listing->keys.bytes, listing->answer.bytes, listing);
    }
}

json_t *flag_list_of_all(const Flags *flags) {
    FlagList listing = {.prefix = ""};
    while (!gather_slice(&listing, flags)) {
    }
    json_t *list = sorted_list(&listing);
    buffer_free(&listing.keys);
    return list;
}
