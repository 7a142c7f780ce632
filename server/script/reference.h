// The API as text, made from the rows that the calls go through.
#pragma once

#include <stdio.h>

void reference_write_manual(FILE *out);

// For the Lua language server.
void reference_write_definitions(FILE *out);
