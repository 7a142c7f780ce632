// Checking every map of a world, and its objectives, for a person or for a program to read.
#pragma once

#include "common/base/findings.h"
#include "server/check/check.h"
#include "server/solvability/solvability.h"
#include "server/world/atlas.h"

#include <jansson.h>
#include <stdio.h>

// Release with check_report_free.
typedef struct CheckReport {
    bool wants_json, wants_ascii, ignores_routes;
    const char *picture_path; // NULL for none; maps after the first add their names to it
    json_t *json;
    Buffer text;
    int map_count, fault_count, warning_count;
} CheckReport;

CheckReport check_report_begin(bool json, bool ascii, const char *picture_path);
void check_report_free(CheckReport *report);

void check_report_add_findings(CheckReport *report, const Findings *findings);
void check_report_add_slips(CheckReport *report, const Atlas *atlas);
void check_report_print(const CheckReport *report, FILE *stream);

// Adds whether the objectives can always be finished. The world must have passed check_is_possible.
bool check_objectives(const Atlas *atlas, const CheckDesc *desc, CheckReport *report, Error *error);

// Checks the start map and, if it `is_whole`, every other, following portals wherever they lead.
bool check_world(const Atlas *atlas, bool is_whole, const CheckDesc *desc, CheckReport *report,
                 Error *error);
