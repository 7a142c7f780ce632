enable_language(CXX)
find_package(box2d REQUIRED)
pkg_check_modules(TCOD REQUIRED IMPORTED_TARGET libtcod)
find_path(RECAST_HEADERS DetourCrowd.h PATH_SUFFIXES recastnavigation REQUIRED)

add_library(bench_peers STATIC peers/box2d.cpp peers/detour.cpp peers/tcod.cpp)
target_include_directories(bench_peers SYSTEM PRIVATE ${RECAST_HEADERS})
target_link_libraries(bench_peers PRIVATE box2d::box2d PkgConfig::TCOD DetourCrowd Detour Recast)

add_executable(sortie-bench bare.c batch.c main.c maps.c crowds.c marching.c paths.c probe.c rays.c server.c
                            drive.c ground.c loads.c lockstep.c missions.c snapshots.c survey.c table.c
                            web_client.c world.c)
target_link_libraries(sortie-bench PRIVATE test_support bench_peers PkgConfig::ENET ${MSGPACK_LINK_LIBRARIES})
target_link_options(sortie-bench PRIVATE LINKER:--wrap=clock_now ${SORTIE_LTO_LINK})
target_compile_definitions(sortie-bench PRIVATE BOX2D_VERSION="${box2d_VERSION}")
add_dependencies(sortie-bench sortie-server sortie-bot sortie_timed)

add_library(sortie_timed MODULE timed.c $<TARGET_OBJECTS:sortie_library>)
target_link_libraries(sortie_timed PRIVATE sortie_host)
target_link_options(sortie_timed PRIVATE
  LINKER:--wrap=world_step,--version-script=${CMAKE_SOURCE_DIR}/server/library/exports.map)
set_source_files_properties(batch.c PROPERTIES COMPILE_DEFINITIONS TIMED_LIBRARY="$<TARGET_FILE:sortie_timed>")

if(SORTIE_CLIENT)
  target_sources(sortie-bench PRIVATE frame.c)
  target_compile_definitions(sortie-bench PRIVATE HAS_CLIENT)
  target_link_libraries(sortie-bench PRIVATE sortie_ui)
  target_link_options(sortie-bench PRIVATE LINKER:--wrap=SDL_RenderGeometry)
endif()
