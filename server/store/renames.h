// Keeping a save in step with a world whose maps, objects or flags have been renamed. Each rename
// is made once: its old name may since have been given to something new.
#pragma once

#include "server/store/saved.h"

// Carries out, in the save and in `saved`, those of the world's renames that this save has not had
// yet. They are made all at once, so two may swap.
bool store_rename(Store *store, const Atlas *atlas, Saved *saved, Error *error);
