// msgpack-c allocates whatever length a header claims before it reads a single element, so five
// bytes can cost gigabytes. Nothing is unpacked until it has been measured here.
#pragma once

#include "common/base/alloc.h"

// The size of the msgpack value that starts `bytes`; zero if any length in it runs past their end.
size_t measure_value(Bytes bytes);
