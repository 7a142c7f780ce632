sortie_library(base USES m)
sortie_library(map USES sortie_base)
sortie_library(os USES sortie_base PkgConfig::PNG PkgConfig::INIH Threads::Threads)
sortie_library(net USES sortie_os PkgConfig::ENET PkgConfig::SODIUM)
