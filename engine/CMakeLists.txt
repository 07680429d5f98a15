pkg_check_modules(ENGINE_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL glib-2.0 libcjson libxml-2.0)

add_layer(engine)
target_link_libraries(engine PUBLIC PkgConfig::ENGINE_LIBRARIES m)
