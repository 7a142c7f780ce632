// The API's rows, a file for each subject.
#pragma once

#include "server/script/api/call.h"

extern const ApiSection API_WAITING, API_FINDING, API_SQUADS, API_OBJECTS, API_SAVING, API_TALKING,
    API_SHOWING;
