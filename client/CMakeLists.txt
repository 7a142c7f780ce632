sortie_library(core USES sortie_codec sortie_map sortie_net
  SOURCES core/known_servers.c core/login.c core/mirror.c core/outbox.c core/playback.c
          core/receive.c core/session.c core/timeline.c)

sortie_library(bot USES sortie_core SOURCES bot/audit.c bot/bridge.c bot/roam.c bot/soak.c)
sortie_program(bot SOURCES bot/main.c USES sortie_bot)
