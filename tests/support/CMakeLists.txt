# What several suites share. Each takes only the files that it calls.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(test-support STATIC ${sources})
target_include_directories(test-support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test-support PUBLIC engine)
