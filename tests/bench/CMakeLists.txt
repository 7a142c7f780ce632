add_executable(sortie-bench main.c maps.c marching.c world.c)
target_link_libraries(sortie-bench PRIVATE test_support)
