sortie_library(base USES m PkgConfig::UTF8PROC)
sortie_library(map USES sortie_base)
sortie_library(os USES sortie_base PkgConfig::PNG PkgConfig::INIH PkgConfig::SNDFILE PkgConfig::ZIP
                       PkgConfig::JANSSON PkgConfig::VORBIS Threads::Threads)
if(WIN32) # as objects, since nothing asks for them by name
  target_link_libraries(sortie_os INTERFACE windows_start $<TARGET_OBJECTS:windows_start> ws2_32)
elseif(EMSCRIPTEN)
  target_link_libraries(sortie_os INTERFACE $<TARGET_OBJECTS:web_libc>)
  target_sources(sortie_os PRIVATE os/windows/coprocess.c) # which runs no command
endif()
sortie_library(net USES sortie_os PkgConfig::ENET PkgConfig::SODIUM ${port_libraries})
