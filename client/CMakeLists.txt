sortie_library(core USES sortie_codec sortie_map sortie_net
  SOURCES core/known_servers.c core/login.c core/mirror.c core/outbox.c core/playback.c
          core/receive.c core/replay.c core/session.c core/session_state.c core/status.c
          core/timeline.c)

sortie_library(bot USES sortie_core SOURCES bot/audit.c bot/bridge.c bot/roam.c bot/soak.c)
sortie_program(bot "soak-test a Sortie server, or play on one by JSON Lines" SOURCES bot/main.c USES sortie_bot)

if(SORTIE_CLIENT)
  pkg_check_modules(SDL REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.22 SDL2_ttf fontconfig)
  # Each catalogue becomes a C string, so that the client needs no file of its own.
  file(GLOB catalogues CONFIGURE_DEPENDS ui/lang/*.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${catalogues})
  foreach(catalogue ${catalogues})
    get_filename_component(language ${catalogue} NAME_WE)
    file(READ ${catalogue} digits HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped ${digits})
    string(APPEND rows "{\"${language}\", \"${escaped}\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT catalogues.inc CONTENT "${rows}")

  sortie_library(ui USES sortie_core PkgConfig::SDL
    SOURCES ui/act.c ui/actions.c ui/camera.c ui/canvas.c ui/connect.c ui/draw_fog.c ui/draw_ground.c
            ui/draw_objects.c ui/draw_plans.c ui/draw_soldiers.c ui/draw_world.c ui/font.c ui/frame.c
            ui/gamepad.c ui/hud.c ui/hud_sheets.c ui/hud_watching.c ui/input.c ui/listen.c ui/menu.c
            ui/minimap.c ui/orders.c ui/selection.c ui/settings.c ui/sound.c ui/sparks.c
            ui/watching.c ui/widgets.c ui/window.c ui/words.c)
  target_include_directories(sortie_ui PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME client)
  sortie_program(client "play Sortie, a co-op squad tactics game" SOURCES ui/main.c USES sortie_ui)
  install(FILES package/sortie.desktop DESTINATION share/applications)
  install(FILES package/sortie.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()
