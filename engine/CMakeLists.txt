pkg_check_modules(ENGINE_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL glib-2.0 libcjson libxml-2.0)

add_floors(engine base expression definition analysis state sight runtime api)
target_link_libraries(engine-base PUBLIC PkgConfig::ENGINE_LIBRARIES m)
