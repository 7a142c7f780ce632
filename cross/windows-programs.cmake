# What a build for Windows has beside the usual programs, and what else goes in its zip.
enable_language(RC)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:SHELL:-include common/os/windows/libc.h>")
# The stack is as large as Linux's, for threads too.
add_link_options(-static LINKER:--stack,8388608)
# A program that had both the static pthreads and its DLL would not link.
set(CMAKE_FIND_LIBRARY_SUFFIXES .a .dll.a)

link_directories(${SORTIE_LIBRARIES}/lib) # for those that have no .pc file on Linux
set(port_systems ws2_32 iphlpapi)

add_library(windows_start OBJECT common/os/windows/libc.c cross/windows.rc)
set_source_files_properties(cross/windows.rc PROPERTIES OBJECT_DEPENDS ${CMAKE_SOURCE_DIR}/cross/windows.manifest)

add_executable(Sortie WIN32 cross/launcher.c)
target_link_libraries(Sortie PRIVATE sortie_os)

install(TARGETS Sortie DESTINATION .)
install(FILES cross/open-links.cmd DESTINATION . RENAME "Open sortie links.cmd")
install(FILES ${SORTIE_LIBRARIES}/bin/libmicrohttpd-12.dll ${SORTIE_LIBRARIES}/bin/libgmp-10.dll
              ${SORTIE_LIBRARIES}/bin/libmpfr-6.dll ${SORTIE_LIBRARIES}/bin/libsndfile.dll
              /usr/x86_64-w64-mingw32/lib/libwinpthread-1.dll DESTINATION bin)
install(DIRECTORY ${SORTIE_LIBRARIES}/licences DESTINATION . PATTERN cmocka.txt EXCLUDE)
install(FILES /usr/share/doc/fonts-inter/copyright DESTINATION licences RENAME inter.txt)
install(FILES /usr/share/doc/mingw-w64-common/copyright DESTINATION licences RENAME mingw-w64.txt)
