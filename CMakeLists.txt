cmake_minimum_required(VERSION 3.25)
project(sortie VERSION 0.3.0 LANGUAGES C)

option(SORTIE_CLIENT "Build sortie-client, the only part that needs SDL2" ON)
option(SORTIE_POSTGRESQL "Let many servers share a save in PostgreSQL, if libpq is found" ON)
option(SORTIE_TESTS "Build the tests" ON)
option(SORTIE_BENCH "Build sortie-bench, which needs C++ and the libraries it compares with" OFF)
option(SORTIE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SORTIE_FUZZ "Build the libFuzzer targets (needs clang)" OFF)
option(SORTIE_LTO "With GCC, optimise sortie-server across its files, which is slow to link" OFF)
option(SORTIE_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
# Assertions stay on in optimised builds: a stopped server is better than a wrong one.
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g")
set(CMAKE_C_FLAGS_RELEASE "-O2")

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON) # or packing would first build every test
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

include_directories(${CMAKE_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE SORTIE_VERSION="${PROJECT_VERSION}")
# A fused multiply-add rounds once where the source rounds twice, and compilers differ on when to
# fuse. Without this flag a run would not repeat bit for bit.
add_compile_options(-ffp-contract=off -fno-math-errno)

if(WIN32)
  include(cross/windows-programs.cmake)
  set(other_systems_files "/posix/|/web/")
elseif(EMSCRIPTEN)
  include(cross/web-programs.cmake)
else()
  set(other_systems_files "/windows/|/web/")
endif()

if(SORTIE_SANITIZE OR SORTIE_FUZZ)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers} -fuse-ld=gold) # which is far quicker, with a hundred tests to link
endif()
if(SORTIE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Objects keep their ordinary code too, so only a program that asks for it is slow to link.
if(SORTIE_LTO AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  set(SORTIE_LTO_COMPILE -flto -ffat-lto-objects)
  set(SORTIE_LTO_LINK -flto -flto=auto) # only the first undoes -fno-lto
  add_link_options(-fno-lto)
endif()

set(SORTIE_WARNINGS -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla -Wformat=2 $<$<BOOL:${SORTIE_WERROR}>:-Werror>)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(ENET REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat)
pkg_check_modules(INIH REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3>=3.37)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(VORBIS REQUIRED IMPORTED_TARGET vorbisfile)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr)
pkg_search_module(LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua>=5.4)
pkg_search_module(MSGPACK REQUIRED IMPORTED_TARGET msgpack-c msgpack) # renamed in 6.0

if(NOT EMSCRIPTEN) # a page listens on no port
  pkg_check_modules(HTTP REQUIRED IMPORTED_TARGET libmicrohttpd libmd)
  pkg_check_modules(UPNP REQUIRED IMPORTED_TARGET miniupnpc)
  set(http_libraries PkgConfig::HTTP)
  set(port_libraries PkgConfig::UPNP natpmp wslay ${port_systems})
endif()
if(SORTIE_POSTGRESQL)
  pkg_check_modules(PQ IMPORTED_TARGET libpq)
endif()

# sortie_library(NAME USES target... [WITHOUT regex]) makes the static library sortie_NAME of the
# folder NAME.
function(sortie_library name)
  cmake_parse_arguments(ARG "" "WITHOUT" "USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main.c$|/libc.c$|${other_systems_files}")
  foreach(source ${sources}) # a file in a web folder stands in for those of its name
    if(source MATCHES "(.*)/web/(.*)")
      list(REMOVE_ITEM sources ${CMAKE_MATCH_1}/${CMAKE_MATCH_2} ${CMAKE_MATCH_1}/posix/${CMAKE_MATCH_2})
    endif()
  endforeach()
  if(ARG_WITHOUT)
    list(FILTER sources EXCLUDE REGEX ${ARG_WITHOUT})
  endif()
  add_library(sortie_${name} STATIC ${sources})
  target_compile_options(sortie_${name} PRIVATE ${SORTIE_WARNINGS})
  if(NOT CMAKE_CROSSCOMPILING) # fit for libsortie.so
    target_compile_options(sortie_${name} PRIVATE -fPIC -fno-semantic-interposition)
  endif()
  if(name MATCHES "^(base|map|net|types|codec|nav|sim|world|host)$") # where a tick is spent
    target_compile_options(sortie_${name} PRIVATE ${SORTIE_LTO_COMPILE} $<$<BOOL:${SORTIE_SANITIZE}>:-O2>)
  endif()
  target_link_libraries(sortie_${name} PUBLIC ${ARG_USES})
endfunction()

# sortie_program(NAME SUMMARY SOURCES file... USES target...) makes bin/sortie-NAME and its manual page.
function(sortie_program name summary)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_executable(sortie-${name} ${ARG_SOURCES})
  target_compile_options(sortie-${name} PRIVATE ${SORTIE_WARNINGS})
  target_link_libraries(sortie-${name} PRIVATE ${ARG_USES})
  target_link_options(sortie-${name} PRIVATE ${for_tools})

  install(TARGETS sortie-${name} DESTINATION bin)
  if(CMAKE_CROSSCOMPILING) # the page is made by running the program
    return()
  endif()

  set(page ${CMAKE_BINARY_DIR}/man/sortie-${name}.6)
  add_custom_command(TARGET sortie-${name} POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:sortie-${name}> -DSUMMARY=${summary}
            -DVERSION=${PROJECT_VERSION} -DPAGE=${page} -P ${CMAKE_SOURCE_DIR}/server/package/manual.cmake)
  install(FILES ${page} DESTINATION share/man/man6)
endfunction()

# Programs look for content in ../share/sortie, in the build folder as when they are installed.
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/share)
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/server/content ${CMAKE_BINARY_DIR}/share/sortie SYMBOLIC)
set(page_folder ${CMAKE_SOURCE_DIR}/build/web) # which ./run web fills
file(CREATE_LINK ${page_folder} ${CMAKE_BINARY_DIR}/share/sortie-web SYMBOLIC)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME server)
install(DIRECTORY server/content/ DESTINATION share/sortie)
install(DIRECTORY ${page_folder}/ DESTINATION share/sortie-web OPTIONAL)
install(DIRECTORY docs server/generator/missions DESTINATION share/doc/sortie)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/sortie)
if(NOT WIN32)
  install(FILES server/package/sortie-server.service DESTINATION lib/systemd/system)
  install(FILES server/package/sortie.nomad.hcl DESTINATION share/doc/sortie)
endif()

add_subdirectory(common)
add_subdirectory(protocol)
add_subdirectory(server)
add_subdirectory(client)
include(server/package/packages.cmake)

if(SORTIE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
