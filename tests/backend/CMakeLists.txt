pkg_check_modules(CURL REQUIRED IMPORTED_TARGET GLOBAL libcurl)

file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.c)
add_library(test-harness STATIC ${harness_sources})
target_include_directories(test-harness PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test-harness PUBLIC backend PkgConfig::CURL PkgConfig::CRITERION)
target_compile_options(test-harness PRIVATE -Wno-shadow)

add_server_suite(backend-tests test-support)
target_sources(backend-tests PRIVATE ../flowable/rest.c)
