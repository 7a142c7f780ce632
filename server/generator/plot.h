// What the mission is about: its goal, the locks before it, their keys, and who guards them.
#pragma once

#include "server/generator/town.h"

void plot_write(Town *town);
