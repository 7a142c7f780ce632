add_executable(sortie-bench bench.c)
target_link_libraries(sortie-bench PRIVATE test_support)
