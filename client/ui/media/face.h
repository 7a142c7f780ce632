// Finding the typeface, which each system keeps in its own way.
#pragma once

#include <SDL_ttf.h>
#include <stdbool.h>

// NULL if there is none.
TTF_Font *face_open(int pixels, bool is_bold);
