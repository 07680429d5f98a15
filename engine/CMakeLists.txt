pkg_check_modules(ENGINE_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL glib-2.0 libcjson libxml-2.0
                  libpcre2-32)
# Intel's decimal library, in the build that keeps no global state.
find_library(DECIMAL_LIBRARY bidgcc000 REQUIRED)

add_floors(engine base expression definition analysis state sight runtime api)
target_link_libraries(engine-base PUBLIC PkgConfig::ENGINE_LIBRARIES m)
# Jansson, which cjose uses, also has a json_string and more, and must not find ours.
set_source_files_properties(base/json.c base/json_parse.c base/json_print.c PROPERTIES COMPILE_OPTIONS
                                                                     -fvisibility=hidden)
target_link_libraries(engine-expression PUBLIC ${DECIMAL_LIBRARY} m)
