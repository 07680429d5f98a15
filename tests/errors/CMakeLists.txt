pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)
add_executable(list-errors list_errors.c)
target_link_libraries(list-errors PRIVATE PkgConfig::GLIB)
add_test(NAME error-page WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND sh -c "$<TARGET_FILE:list-errors> | diff docs/errors.md -")
