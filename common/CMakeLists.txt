sortie_library(base USES m
  SOURCES base/alloc.c base/bitgrid.c base/error.c base/findings.c base/guess.c base/pointgrid.c base/text.c base/vec2.c)

sortie_library(map USES sortie_base
  SOURCES map/collide.c map/raycast.c map/tilemap.c)

sortie_library(os USES sortie_base PkgConfig::PNG PkgConfig::INIH Threads::Threads
  SOURCES os/child.c os/ini.c os/clock.c os/file.c os/folder.c os/image.c os/log.c os/options.c os/process.c
          os/pages.c os/spool.c os/system_error.c os/worker.c)

sortie_library(net USES sortie_os PkgConfig::ENET PkgConfig::SODIUM
  SOURCES net/address.c net/faults.c net/keys.c net/local.c net/memory.c net/noise.c net/relay.c net/seal.c
          net/secure.c net/udp.c net/udp_gate.c net/udp_pace.c net/udp_state.c)
