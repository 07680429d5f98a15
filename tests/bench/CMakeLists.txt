pkg_check_modules(MARIADB REQUIRED IMPORTED_TARGET libmariadb)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(backflow-bench ${sources})
target_link_libraries(backflow-bench PRIVATE test-support PkgConfig::MARIADB)

# Only that it runs and that its checks hold: figures come from scripts/bench.
add_test(NAME bench-smoke COMMAND backflow-bench --program $<TARGET_FILE:backflow> --smoke all)
