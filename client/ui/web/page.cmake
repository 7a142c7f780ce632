# The page: the client, with a server and the shipped worlds inside it.
set(scripts ${CMAKE_CURRENT_LIST_DIR}/browser.js ${CMAKE_SOURCE_DIR}/common/net/web/dial.js)
file(GLOB_RECURSE content CONFIGURE_DEPENDS ${CMAKE_SOURCE_DIR}/server/content/*)

set_target_properties(sortie_ui PROPERTIES INTERFACE_LINK_DEPENDS "${scripts};${content}")
list(TRANSFORM scripts PREPEND --js-library=)
target_link_libraries(sortie_ui PUBLIC sortie_service)
target_link_options(sortie_ui INTERFACE ${scripts} -sENVIRONMENT=web
  "SHELL:--embed-file \"${CMAKE_SOURCE_DIR}/server/content@/usr/share/sortie\"")

add_executable(page ui/web/main.c)
target_compile_options(page PRIVATE ${SORTIE_WARNINGS})
target_link_libraries(page PRIVATE sortie_ui)
set_target_properties(page PROPERTIES OUTPUT_NAME sortie LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/index.html)
add_custom_command(TARGET page POST_BUILD VERBATIM
  COMMAND ${CMAKE_SOURCE_DIR}/cross/web-site $<TARGET_FILE_DIR:page> ${SORTIE_LIBRARIES} ${page_folder})
