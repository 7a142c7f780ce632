# A toolchain file for 64-bit Windows. SORTIE_LIBRARIES is the folder that windows-libraries filled.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# The system's own printf and strtod are not C99's, and round differently.
set(CMAKE_C_FLAGS_INIT -D__USE_MINGW_ANSI_STDIO=1)

set(CMAKE_FIND_ROOT_PATH ${SORTIE_LIBRARIES} /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${SORTIE_LIBRARIES}/lib/pkgconfig)
set(PKG_CONFIG_ARGN --static)
