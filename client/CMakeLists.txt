sortie_library(core USES sortie_codec sortie_map sortie_net
  SOURCES core/known_servers.c core/login.c core/mirror.c core/pending.c core/playback.c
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
    SOURCES ui/frame.c ui/ui.c
            ui/hud/draw_goods.c ui/hud/draw_hud.c ui/hud/draw_minimap.c ui/hud/draw_network.c
            ui/hud/draw_news.c ui/hud/draw_pointer.c ui/hud/draw_prompt.c ui/hud/draw_squad.c
            ui/hud/draw_talk.c ui/hud/draw_watching.c ui/hud/widgets.c
            ui/input/input.c ui/input/keyboard.c ui/input/mouse.c ui/input/pad.c
            ui/media/canvas.c ui/media/font.c ui/media/fonts.c ui/media/sound.c ui/media/window.c
            ui/play/act.c ui/play/clicks.c ui/play/connect.c ui/play/listen.c ui/play/orders.c
            ui/play/tracking.c ui/play/watcher.c
            ui/screens/draw_connection.c ui/screens/draw_help.c ui/screens/draw_menus.c
            ui/screens/draw_players.c ui/screens/draw_sheet.c
            ui/settings/actions.c ui/settings/settings.c ui/settings/words.c
            ui/state/camera.c ui/state/chat_box.c ui/state/connection.c ui/state/course.c
            ui/state/fog.c ui/state/gamepad.c ui/state/groups.c ui/state/hotspots.c
            ui/state/marching.c ui/state/menu.c ui/state/minimap.c ui/state/network.c
            ui/state/notices.c ui/state/pointer.c ui/state/progress.c ui/state/selection.c
            ui/state/sparks.c ui/state/watching.c
            ui/world/draw_fog.c ui/world/draw_ground.c ui/world/draw_objects.c ui/world/draw_plans.c
            ui/world/draw_soldiers.c ui/world/draw_sparks.c ui/world/draw_ways.c
            ui/world/draw_world.c)
  target_include_directories(sortie_ui PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME client)
  sortie_program(client "play Sortie, a co-op squad tactics game" SOURCES ui/main.c USES sortie_ui)
  install(FILES package/sortie.desktop DESTINATION share/applications)
  install(FILES package/sortie.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()
