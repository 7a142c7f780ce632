add_executable(sortie-bench main.c maps.c marching.c survey.c world.c)
target_link_libraries(sortie-bench PRIVATE test_support)
