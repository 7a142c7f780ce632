// common/os: the operating system. What differs between systems is in posix/ and windows/, here and
// in common/net.
#pragma once

#include "common/os/archive.h"      // zip files
#include "common/os/bitmap.h"       // PNG files
#include "common/os/child.h"        // running another program
#include "common/os/clock.h"        // monotonic time, and sleeping
#include "common/os/coprocess.h"    // talking with one
#include "common/os/file.h"         // whole files, and the user's folders
#include "common/os/folder.h"       // what is in a folder
#include "common/os/ini.h"          // settings files
#include "common/os/installed.h"    // worlds, by name
#include "common/os/log.h"          // lines on stderr
#include "common/os/options.h"      // the command line
#include "common/os/process.h"      // signals, limits, memory, standard input
#include "common/os/spool.h"        // writing that never waits
#include "common/os/system_error.h" // errno, in words
#include "common/os/threads.h"      // a crew of them, to share a tick
#include "common/os/vfs.h"          // a world's files, in a folder or a zip
#include "common/os/wave.h"         // WAV files
#include "common/os/worker.h"       // a thread for slow jobs
