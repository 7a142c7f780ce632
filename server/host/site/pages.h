// The page's own files, which are read once. No request ever names a file on the disk.
#pragma once

#include "common/net/keys.h"

#define NO_PAGE_TEXT                                                                          \
    "this server was built without the page for browsers: run ./run web in Sortie's source, " \
    "or install a package of Sortie, and start the server again"

enum {
    PAGE_FILES = 5
};

typedef struct PageFile {
    const char *name, *type;
    Buffer plain, packed; // the second is in gzip, or empty
    char tag[40];         // its ETag
} PageFile;

// Zeroed has no files.
typedef struct Pages {
    PageFile files[PAGE_FILES];
    int count;
} Pages;

// All of them, or none.
bool pages_load(Pages *pages, const char *folder, Error *error);
void pages_free(Pages *pages);

// By a request's path; NULL if it is none of them.
const PageFile *pages_find(const Pages *pages, const char *path);
