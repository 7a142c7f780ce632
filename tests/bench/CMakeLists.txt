add_executable(sortie-bench main.c maps.c marching.c survey.c world.c)
target_link_libraries(sortie-bench PRIVATE test_support)

if(SORTIE_CLIENT)
  target_sources(sortie-bench PRIVATE frame.c)
  target_compile_definitions(sortie-bench PRIVATE HAS_CLIENT)
  target_link_libraries(sortie-bench PRIVATE sortie_ui)
  target_link_options(sortie-bench PRIVATE LINKER:--wrap=SDL_RenderGeometry)
endif()
