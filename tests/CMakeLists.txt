pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  message(WARNING "cmocka was not found, so the tests will not be built")
  return()
endif()

# The first catches a test that is written and never run.
add_compile_options($<$<COMPILE_LANGUAGE:C>:-Werror=unused-function>
                    $<$<COMPILE_LANGUAGE:C>:-Werror=implicit-function-declaration>)

if(SORTIE_CLIENT) # the same benchmark here and in a browser
  add_executable(frame EXCLUDE_FROM_ALL bench/frame_alone.c bench/frame.c bench/table.c)
  target_link_libraries(frame PRIVATE sortie_ui sortie_formats PkgConfig::CMOCKA)
  target_link_options(frame PRIVATE LINKER:--wrap=SDL_RenderGeometry)
endif()
if(EMSCRIPTEN)
  return()
endif()

add_library(plenty STATIC support/plenty/plenty.c)
target_link_options(plenty INTERFACE LINKER:--wrap=alloc_is_possible,--undefined=__wrap_alloc_is_possible)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC sortie_service sortie_library sortie_check sortie_bot PkgConfig::CMOCKA)
if(SORTIE_SANITIZE)
  target_link_libraries(test_support PUBLIC plenty)
endif()
target_compile_definitions(test_support PUBLIC TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
                                               CONTENT_DIR="${CMAKE_SOURCE_DIR}/server/content")

# Each test_NAME.c is a cmocka program, and a ctest test named after its path.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
if(WIN32) # only Linux says which pages are resident, and sorts datagrams
  list(REMOVE_ITEM sources unit/protocol/test_history_pages.c unit/common/test_inlets.c)
endif()
add_custom_target(unit_tests)
foreach(source ${sources})
  string(REGEX REPLACE "test_(.*)\\.c$" "\\1" name ${source})
  string(REPLACE "/" "_" target test_${name})
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE test_support)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${name} COMMAND ${target})
  if(source MATCHES ^unit/)
    add_dependencies(unit_tests ${target})
  endif()
endforeach()

target_link_options(test_unit_server_runs PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)

file(GLOB scenarios CONFIGURE_DEPENDS scenarios/*.json)
foreach(scenario ${scenarios})
  get_filename_component(name ${scenario} NAME)
  add_test(NAME scenarios/${name} COMMAND sortie-sim run ${scenario})
endforeach()

# Each test_NAME.py drives the real programs. The system's Python is the one with Debian's modules.
find_program(PYTHON python3 HINTS /usr/bin)
if(PYTHON)
  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} e2e/test_*.py)
else()
  message(WARNING "python3 was not found, so the end-to-end tests will not run")
endif()
foreach(script ${scripts})
  string(REGEX REPLACE "test_(.*)\\.py$" "\\1" name ${script})
  add_test(NAME ${name} COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT SORTIE_BUILD=${CMAKE_BINARY_DIR}
                                          SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()

if(PYTHON) # the longest go first, so that none is left running alone at the end
  set_tests_properties(e2e/first_minutes e2e/threads e2e/memory PROPERTIES COST 100 TIMEOUT 900)
endif()

add_library(failing_disk MODULE e2e/failing_disk.c)
set_target_properties(failing_disk PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "") # no sanitizers

if(SORTIE_CLIENT)
  add_library(virtual_gamepad MODULE e2e/virtual_gamepad.c)
  target_link_libraries(virtual_gamepad PRIVATE PkgConfig::SDL)
  set_target_properties(virtual_gamepad PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "")

  foreach(name hands marker panels plans screens things worlds)
    add_executable(test_ui_${name} ui/${name}.c)
    target_link_libraries(test_ui_${name} PRIVATE test_support sortie_ui)
    set_target_properties(test_ui_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ui/${name} COMMAND test_ui_${name})
    # The system's font libraries keep memory until the process ends.
    set_tests_properties(ui/${name} PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
  endforeach()
  foreach(name font_draw font_draw_clipped font_draw_wrapped canvas_box relief_paint SDL_RenderGeometry)
    target_link_options(test_ui_screens PRIVATE LINKER:--wrap=${name})
  endforeach()
  target_link_options(test_ui_things PRIVATE LINKER:--wrap=session_send)
endif()

add_subdirectory(fuzz)
if(SORTIE_BENCH)
  add_subdirectory(bench)
endif()
