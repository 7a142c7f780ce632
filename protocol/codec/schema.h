// The table that drives both reading and writing. Private to the codec and its tests.
#pragma once

#include "protocol/codec/message.h"

typedef enum FieldKind {
    FIELD_UINT,  // uint32_t
    FIELD_INT,   // int32_t
    FIELD_FLOAT, // float; an integer is accepted too
    FIELD_BOOL,
    FIELD_TEXT,   // char[most + 1], plain UTF-8
    FIELD_PROSE,  // const char *, plain UTF-8 and line feeds; NULL is written as empty
    FIELD_BYTES,  // Bytes
    FIELD_INTS,   // Ints
    FIELD_IDS,    // a uint32_t count, and then uint32_t[most]
    FIELD_SQUAD,  // const SavedSquad *, as a string of JSON; NULL is written as empty
    FIELD_UNUSED, // anything; it is passed over
} FieldKind;

// The range is of the value for a number, and of the length for anything else.
typedef struct Field {
    const char *name;
    FieldKind kind;
    size_t offset; // in a Message
    double least, most;
} Field;

typedef struct Schema {
    const char *name;
    unsigned sources;
    Channel channel;
    const Field *fields;
    int field_count;
} Schema;

// NULL if there is no such type.
const Schema *schema_of(uint64_t type);
const Schema *schema_in_format_1(uint64_t type);
