# What a build in WebAssembly has of its own. It is POSIX, less what needs a port, a process or a thread.
set(other_systems_files "/windows/|/site/|/posix/(child|coprocess|waiting|wire).c$|/monitor.c$|net/(router|websocket).c$")
# The stack is as large as Linux's.
add_link_options(-O2 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB -sINITIAL_MEMORY=32MB)
# Expat would have longer counts, which no file within the limits needs.
add_compile_options(-Wno-deprecated-declarations)
add_library(web_libc OBJECT common/os/web/libc.c)

# The tools run under Node, on its files, so that their results can be compared with others'.
set(for_tools -sNODERAWFS -sEXIT_RUNTIME)
