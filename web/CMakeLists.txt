option(BACKFLOW_PAGES "Bundle the web pages into the program, which needs Node" ON)

if(BACKFLOW_PAGES)
  file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS src/* tools/*)
  # Rewritten only when a file comes or goes, so that deleting one also bundles anew.
  file(CONFIGURE OUTPUT sources.txt CONTENT "${page_sources}")
  add_custom_command(
    OUTPUT page_files.c
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/setup-web
    COMMAND node_modules/.bin/tsx tools/build.ts ${CMAKE_CURRENT_BINARY_DIR}
    DEPENDS ${page_sources} package-lock.json tsconfig.json ${CMAKE_CURRENT_BINARY_DIR}/sources.txt
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Bundling the pages"
    VERBATIM)

  file(GLOB_RECURSE manual_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
  file(CONFIGURE OUTPUT manual_sources.txt CONTENT "${manual_sources}")
  # It follows the pages, whose step installs the tools.
  add_custom_command(
    OUTPUT manual_files.c
    COMMAND node_modules/.bin/tsx tools/manual/build.ts ${CMAKE_CURRENT_BINARY_DIR}
    DEPENDS ${manual_sources} ../README.md ../README.zh.md ../CHANGELOG.md
            ${CMAKE_CURRENT_BINARY_DIR}/manual_sources.txt ${CMAKE_CURRENT_BINARY_DIR}/page_files.c
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Rendering the manual"
    VERBATIM)
  add_library(web STATIC ${CMAKE_CURRENT_BINARY_DIR}/page_files.c
                         ${CMAKE_CURRENT_BINARY_DIR}/manual_files.c)

  # Bundling does not read types, so they can come from the program that holds the bundle.
  add_executable(print-openapi EXCLUDE_FROM_ALL tools/print_openapi.c)
  target_link_libraries(print-openapi PRIVATE backend)
  add_custom_target(
    page-types
    COMMAND node_modules/.bin/tsx tools/types.ts $<TARGET_FILE:print-openapi> .cache/api.d.ts
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Generating the pages' types"
    VERBATIM)

  # Never built here. It gives clang-tidy a command for the file.
  add_library(web-without-pages OBJECT EXCLUDE_FROM_ALL no_page_files.c)
  target_link_libraries(web-without-pages PRIVATE web)
else()
  add_library(web STATIC no_page_files.c)
endif()

configure_file(page_files.h ${PROJECT_BINARY_DIR}/include/web/web/page_files.h COPYONLY)
target_include_directories(web PUBLIC ${PROJECT_BINARY_DIR}/include/web)
