pkg_check_modules(MARIADB REQUIRED IMPORTED_TARGET libmariadb)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(backflow-bench ${sources})
target_link_libraries(backflow-bench PRIVATE test-support PkgConfig::MARIADB)

# A program of its own, since the server and the benchmark use some of the same names.
add_executable(backflow-bench-routes routes/main.c)
target_link_libraries(backflow-bench-routes PRIVATE backend)
add_dependencies(backflow-bench backflow-bench-routes)
set_source_files_properties(demands.c PROPERTIES COMPILE_DEFINITIONS
                            ROUTES_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/backflow-bench-routes")

# Only that it runs and that its checks hold: figures come from scripts/bench.
add_test(NAME bench-smoke COMMAND backflow-bench --program $<TARGET_FILE:backflow> --smoke all)
