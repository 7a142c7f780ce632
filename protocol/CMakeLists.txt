sortie_library(types USES sortie_base
  SOURCES types/armoury.c types/event.c types/family.c types/goods.c types/level.c types/order.c types/view.c)

sortie_library(codec USES sortie_types sortie_os PkgConfig::JANSSON PkgConfig::MSGPACK PkgConfig::ZSTD
  SOURCES codec/armoury_form.c codec/json_event.c
          codec/compress.c codec/delta_read.c codec/delta_write.c codec/effects.c codec/history.c
          codec/json_order.c codec/json_read.c codec/json_write.c codec/level_pack.c
          codec/measure.c codec/packed.c codec/reader.c codec/recording.c codec/schema.c
          codec/writer.c)
