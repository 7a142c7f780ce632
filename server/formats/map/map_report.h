// Telling a person, or a program, what was made of a map.
#pragma once

#include "common/os/log.h"
#include "protocol/types/level.h"

#include <jansson.h>

void map_log_warnings(const Level *level, const char *path, const Log *log);
void map_log_warnings_from(const Level *level, int first, const char *path, const Log *log);
// The warnings, and how it was decided what is wall.
void map_log_reading(const Level *level, const char *path, const Log *log);
int map_count_tiles(const Level *level, int tile);

// The caller owns the result.
json_t *map_info_json(const Level *level);
void map_print_info(const Level *level, FILE *stream);
