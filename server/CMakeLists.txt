sortie_library(nav USES sortie_map
  SOURCES nav/bake.c nav/flood.c nav/jumps.c nav/locks.c nav/nav.c nav/regions.c nav/route.c nav/search.c)

sortie_library(sim USES sortie_nav sortie_types
  SOURCES sim/hostiles/camps.c sim/hostiles/mind.c sim/hostiles/muster.c sim/hostiles/senses.c
          sim/hostiles/tactics.c sim/doors.c sim/draft.c sim/grenades.c
          sim/ai/breach.c sim/ai/dodge.c sim/ai/doorways.c sim/ai/stack.c sim/ai/throws.c sim/fog.c sim/recovery.c
          sim/bullets.c sim/combat.c sim/flags.c sim/movement.c sim/objects.c sim/reach.c
          sim/grids.c sim/ground.c sim/harm.c sim/hash.c sim/outbox.c sim/reports.c sim/roll.c
          sim/rules.c sim/run.c sim/ai/pursuit.c sim/squads.c sim/step.c sim/targets.c sim/views.c
          sim/ai/ai.c sim/ai/aid.c sim/ai/queues.c sim/ai/vantages.c sim/ai/drive.c sim/ai/engage.c sim/ai/errands.c sim/ai/foes.c sim/ai/follow.c
          sim/ai/formation.c sim/ai/lanes.c sim/ai/orders.c sim/ai/paths.c sim/ai/positions.c sim/ai/regroup.c
          sim/ai/spots.c sim/ai/steering.c sim/ai/stuck.c sim/ai/tasks.c sim/ai/traffic.c
          sim/ai/march.c sim/ai/walk.c sim/ai/way.c sim/ai/yield.c)

sortie_library(world USES sortie_sim
  SOURCES world/atlas.c world/claims.c world/dialogue.c world/members.c world/settling.c
          world/items.c world/state.c world/uses.c world/world.c)

sortie_library(store USES sortie_world sortie_os PkgConfig::SQLITE
  SOURCES store/commits.c store/database.c store/migrations.c store/renames.c store/saved.c
          store/store.c store/store_read.c store/store_write.c)

sortie_library(survey USES sortie_sim
  SOURCES survey/fits.c survey/openings.c survey/repair.c survey/rooms.c survey/routes.c
          survey/standing.c survey/survey.c survey/uses.c)

sortie_library(formats
  USES sortie_world sortie_survey sortie_codec sortie_os PkgConfig::EXPAT PkgConfig::SODIUM PkgConfig::ZLIB
  SOURCES formats/arena.c formats/atlas_file.c formats/atlas_review.c formats/atlas_source.c
          formats/dialogue_file.c formats/expect.c formats/json_objects.c formats/loot_file.c
          formats/objectives.c formats/map_file.c formats/map_render.c formats/openings_file.c formats/plan_build.c
          formats/plan_file.c formats/sandbox.c formats/slips.c formats/slips_world.c formats/tiled/painting.c formats/tiled/start.c
          formats/map_report.c formats/moving_ai.c formats/scenario.c formats/scenario_run.c
          formats/units_file.c formats/input_record.c formats/radii.c formats/source_fields.c
          formats/text_grid.c formats/verify.c
          formats/tiled/cells.c formats/tiled/documents.c formats/tiled/document_json.c formats/tiled/parse.c
          formats/tiled/document_xml.c formats/tiled/layers.c formats/tiled/marks.c
          formats/tiled/node.c formats/tiled/object_layers.c formats/tiled/objects.c
          formats/tiled/properties.c formats/tiled/shapes.c formats/tiled/tile_layers.c
          formats/tiled/tiled.c formats/tiled/tilesets.c)

sortie_library(proof USES sortie_formats
  SOURCES proof/check.c proof/check_picture.c proof/check_report.c proof/check_world.c
          proof/itinerary.c proof/walkers.c proof/walkers_report.c)

sortie_library(host USES sortie_formats sortie_net sortie_store PkgConfig::HTTP
  SOURCES host/admission.c host/company.c host/feed.c host/gunfire.c host/host.c host/inbox.c host/players.c host/recorder.c
          host/admin.c host/console.c host/flag_list.c host/bans.c host/edits.c host/load.c host/monitor.c host/reload.c
          host/core.c host/game.c host/intake.c host/links.c host/logbook.c host/places.c host/seats.c host/site.c
          host/roster.c host/saving.c host/sites.c host/snapshot.c host/status.c host/strays.c)

sortie_program(server "host a game of Sortie"
  SOURCES apps/server_main.c apps/server_settings.c USES sortie_host)
sortie_program(admin "look after a Sortie server" SOURCES apps/admin_main.c USES sortie_host)
sortie_program(sim "run Sortie's scenarios and verify its recordings" SOURCES apps/sim_main.c USES sortie_formats)
sortie_program(map "show, check and repair maps for Sortie"
  SOURCES apps/map_main.c apps/map_prove.c USES sortie_proof)
