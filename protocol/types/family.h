// The kinds of object that the game gives a meaning to.
#pragma once

typedef struct Family {
    const char *type;
    float radius; // of its standing body; zero if it has none
} Family;

// Ignores case. NULL for any other type.
const Family *family_find(const char *type);
