pkg_check_modules(BACKEND_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL libcurl libmariadb librabbitmq
                  libsodium libzip rdkafka)
find_library(CIVETWEB_LIBRARY civetweb REQUIRED)

add_layer(backend EXCLUDE app/main.c)
embed_files(backend ${PROJECT_SOURCE_DIR}/examples/*.bpmn Example EXAMPLES backend/app/demo/examples.h
            FILENAME)
target_link_libraries(backend PUBLIC designer-api schema web)
target_link_libraries(backend PUBLIC PkgConfig::BACKEND_LIBRARIES ${CIVETWEB_LIBRARY} Threads::Threads)
target_compile_definitions(backend PUBLIC BACKFLOW_VERSION="${PROJECT_VERSION}")

add_executable(backflow app/main.c)
target_link_libraries(backflow PRIVATE backend)
