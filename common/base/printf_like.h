// Has the compiler check the format at that place among the arguments, and those that follow it.
#pragma once

#if defined _WIN32 && !defined __clang__ // there, gcc takes printf to mean Microsoft's
#define PRINTF_LIKE(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#else
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#endif
