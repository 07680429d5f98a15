include(${PROJECT_SOURCE_DIR}/cmake/registry.cmake)

pkg_check_modules(BACKEND_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL libcurl libmariadb librabbitmq
                  libsodium libzip rdkafka)
find_library(CIVETWEB_LIBRARY civetweb REQUIRED)

add_layer(backend EXCLUDE main.c)
embed_files(backend ${PROJECT_SOURCE_DIR}/examples/*.bpmn Example EXAMPLES backend/app/demo/examples.h
            FILENAME)
target_link_libraries(backend PUBLIC designer-api schema web)
target_link_libraries(backend PUBLIC PkgConfig::BACKEND_LIBRARIES ${CIVETWEB_LIBRARY} Threads::Threads)
target_compile_definitions(backend PUBLIC BACKFLOW_VERSION="${PROJECT_VERSION}")

add_registry(backend routes RouteTable ROUTE_TABLES backend/http/route.h)
add_registry(backend service ServerService SERVICES backend/platform/server/server.h)
add_registry(backend hooks StoreHooks STORE_HOOKS backend/store/hooks.h)
add_registry(backend command Subcommand SUBCOMMANDS backend/app/cli/subcommand.h)

add_executable(backflow main.c)
target_link_libraries(backflow PRIVATE backend)
