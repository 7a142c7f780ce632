// Taking an author's files into a gallery. Nothing gets in that has not decoded as an image or a
// sound, so a map cannot be made to give away some other file.
#pragma once

#include "common/base/findings.h"
#include "common/os/vfs.h"
#include "protocol/types/gallery.h"

#include <jansson.h>

enum {
    NO_COLOUR_KEY = -1
};

// Set the first three, and zero the rest. Release with gathering_free.
typedef struct Gathering {
    Gallery *gallery;
    Findings *warnings;
    Vfs *vfs;
    json_t *tried; // by what was asked for: its place in `files`, or NO_ART
    ArtFile *files;
    int file_count;
} Gathering;

void gathering_free(Gathering *gathering);

typedef struct WantedFile {
    ArtKind kind;
    const char *path;
    int32_t colour_key; // 0xRRGGBB, which is made clear; or NO_COLOUR_KEY
    const char *place;  // that refers to it
    bool is_loop;       // a sound that may be long
} WantedFile;

// Gives the file's number in `list`, adding it if need be. One that cannot be used gives NO_ART
// and, the first time, a warning. It fails only if the list is full.
bool gathering_add_file(Gathering *gathering, const WantedFile *wanted, ArtList *list, int *number,
                        Error *error);

// Adds an image of one pixel, to be tinted and stretched.
bool gathering_add_white(Gathering *gathering, ArtList *list, Error *error);

bool gathering_add_list(Gathering *gathering, const ArtList *list, ArtFile *file, Error *error);
