sortie_library(core USES sortie_codec sortie_map sortie_net
  SOURCES core/known_servers.c core/login.c core/mirror.c core/outbox.c core/playback.c
          core/receive.c core/session.c core/timeline.c)

sortie_library(bot USES sortie_core SOURCES bot/audit.c bot/bridge.c bot/roam.c bot/soak.c)
sortie_program(bot SOURCES bot/main.c USES sortie_bot)

if(SORTIE_CLIENT)
  pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2>=2.0.22 SDL2_ttf fontconfig)
  sortie_library(ui USES sortie_core PkgConfig::SDL
    SOURCES ui/camera.c ui/canvas.c ui/draw_ground.c ui/draw_hud.c ui/draw_plans.c ui/draw_world.c
            ui/font.c ui/input.c ui/listen.c ui/selection.c ui/sparks.c ui/window.c)
  sortie_program(client SOURCES ui/main.c USES sortie_ui)
endif()
