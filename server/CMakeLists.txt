sortie_library(nav USES sortie_map)
sortie_library(sim USES sortie_nav sortie_types)
sortie_library(world USES sortie_sim)
sortie_library(store USES sortie_world sortie_os PkgConfig::SQLITE)
# The engine's own Lua becomes C strings, in order of name.
file(GLOB chunks CONFIGURE_DEPENDS script/lua/*.lua)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${chunks})
foreach(chunk ${chunks})
  file(READ ${chunk} digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped ${digits})
  string(APPEND strings "\"${escaped}\",\n")
endforeach()
file(CONFIGURE OUTPUT lua_chunks.inc CONTENT "${strings}")
sortie_library(script USES sortie_world sortie_codec PkgConfig::LUA)
target_include_directories(sortie_script PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

sortie_library(survey USES sortie_sim)
sortie_library(generator USES sortie_survey)
sortie_library(solver USES sortie_world sortie_survey)
sortie_library(formats USES sortie_script sortie_generator sortie_solver sortie_codec sortie_os PkgConfig::EXPAT PkgConfig::SODIUM PkgConfig::ZLIB)
sortie_library(proof USES sortie_formats)
sortie_library(host USES sortie_formats sortie_net sortie_store PkgConfig::HTTP)

sortie_program(server "host a game of Sortie"
  SOURCES apps/server_main.c apps/server_settings.c USES sortie_host)
sortie_program(admin "look after a Sortie server" SOURCES apps/admin_main.c USES sortie_host)
sortie_program(sim "run Sortie's scenarios and verify its recordings" SOURCES apps/sim_main.c USES sortie_formats)
sortie_program(map "show, check and repair maps for Sortie"
  SOURCES apps/map_main.c apps/map_generate.c apps/map_prove.c USES sortie_proof)
