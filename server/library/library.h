// server/library: libsortie. Programs outside include sortie.h alone.
//
//   batch    many runs of one task, stepped together
//   agents   what a soldier observes, and what it may do
//   run      one run: opening, stepping and reading it
//   film     recording one
#pragma once

#include "server/library/sortie.h"
