# libsortie.so, and the files by which other builds find it.
add_library(sortie SHARED $<TARGET_OBJECTS:sortie_library>)
set(exports ${CMAKE_CURRENT_LIST_DIR}/exports.map)
target_link_libraries(sortie PRIVATE sortie_host)
target_link_options(sortie PRIVATE LINKER:--version-script=${exports},--as-needed)
set_target_properties(sortie PROPERTIES
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib
  LINK_DEPENDS ${exports})

if(SKBUILD) # pip's build: a wheel can hold no link
  install(FILES $<TARGET_FILE:sortie> DESTINATION sortie RENAME libsortie.so COMPONENT python)
  return()
endif()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(sortie-config-version.cmake COMPATIBILITY SameMinorVersion)
configure_file(${CMAKE_CURRENT_LIST_DIR}/sortie.pc.in sortie.pc @ONLY)
install(TARGETS sortie EXPORT sortie LIBRARY DESTINATION lib COMPONENT library INCLUDES DESTINATION include)
install(EXPORT sortie NAMESPACE sortie:: FILE sortie-config.cmake DESTINATION lib/cmake/sortie COMPONENT library)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sortie-config-version.cmake DESTINATION lib/cmake/sortie COMPONENT library)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sortie.pc DESTINATION lib/pkgconfig COMPONENT library)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/sortie.h DESTINATION include COMPONENT library)
