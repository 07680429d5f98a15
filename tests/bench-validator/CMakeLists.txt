add_executable(validator-bench main.c shapes.c)
target_link_libraries(validator-bench PRIVATE test-support)
