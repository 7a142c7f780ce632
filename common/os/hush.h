// Standard error, put aside while a library that cannot be told to keep quiet is at work.
#pragma once

// Returns what to end it with.
int hush_begin(void);
void hush_end(int kept);
