pkg_check_modules(BACKEND_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL libcurl libmariadb librabbitmq
                  ldap lber liboath libqrencode libsodium libzip rdkafka xlsxwriter)
find_library(CIVETWEB_LIBRARY civetweb REQUIRED)
find_library(CJOSE_LIBRARY cjose REQUIRED)
find_library(ZXCVBN_LIBRARY zxcvbn REQUIRED)

add_floors(backend platform people access providers store delivery features http flowable app)
target_link_libraries(backend-platform PUBLIC designer-api schema PkgConfig::BACKEND_LIBRARIES
                      Threads::Threads)
target_compile_definitions(backend-platform PUBLIC BACKFLOW_VERSION="${PROJECT_VERSION}")
target_link_libraries(backend-providers PUBLIC ${CJOSE_LIBRARY})
target_link_libraries(backend-people PUBLIC ${ZXCVBN_LIBRARY})
target_link_libraries(backend-app PUBLIC validator-cli)
target_link_libraries(backend-http PUBLIC web ${CIVETWEB_LIBRARY})
embed_files(backend-app ${PROJECT_SOURCE_DIR}/examples/*.bpmn Example EXAMPLES
            backend/app/demo/examples.h FILENAME)

add_executable(backflow app/main.c)
target_link_libraries(backflow PRIVATE backend)
