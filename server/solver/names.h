// Gives each different word a number, from 0.
#pragma once

// Zeroed is empty; release with names_free.
typedef struct Names {
    char **all;
    int count;
    int *slots; // a hash table of one more than each number, at most half full
    int capacity;
} Names;

int names_add(Names *names, const char *name);
void names_free(Names *names);
