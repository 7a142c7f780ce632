sortie_library(types USES sortie_base)
sortie_library(codec USES sortie_types sortie_os PkgConfig::JANSSON PkgConfig::MSGPACK PkgConfig::ZSTD)
