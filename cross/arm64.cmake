# A toolchain file for Linux on arm64. SORTIE_LIBRARIES is the folder that arm64-libraries filled.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SORTIE_LIBRARIES)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_C_FLAGS_INIT "-isystem \"${SORTIE_LIBRARIES}/usr/include\" -isystem \"${SORTIE_LIBRARIES}/usr/include/aarch64-linux-gnu\"")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -L\"${SORTIE_LIBRARIES}/usr/lib/aarch64-linux-gnu\"")
set(CMAKE_C_STANDARD_LIBRARIES -lm) # last, for the static libraries that need it

set(CMAKE_FIND_ROOT_PATH ${SORTIE_LIBRARIES} /usr/aarch64-linux-gnu)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${SORTIE_LIBRARIES})
set(ENV{PKG_CONFIG_LIBDIR} ${SORTIE_LIBRARIES}/usr/lib/aarch64-linux-gnu/pkgconfig)
set(PKG_CONFIG_ARGN --maximum-traverse-depth 2) # only the libraries themselves are there
