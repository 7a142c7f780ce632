# A toolchain file for the browser. SORTIE_LIBRARIES is the folder that cross/libraries filled.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SORTIE_LIBRARIES)
set(CMAKE_FIND_ROOT_PATH ${SORTIE_LIBRARIES})
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-experimental-fetch)
include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
set(ENV{PKG_CONFIG_LIBDIR} ${SORTIE_LIBRARIES}/lib/pkgconfig)
set(PKG_CONFIG_ARGN --static)
