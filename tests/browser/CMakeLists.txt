# The browser tests are TypeScript, so they stand in web/tests, beside their packages.
# Each file gets a server of its own, most with the demo in it.
if(BACKFLOW_PAGES)
  file(GLOB stories CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/tests/*/*.test.ts)
  foreach(story ${stories})
    cmake_path(GET story STEM name)
    add_test(NAME browser-${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/web
             COMMAND ${PROJECT_SOURCE_DIR}/tests/backend/with-server $<TARGET_FILE:backflow>
                     node_modules/.bin/tsx ${story})
    set_tests_properties(browser-${name} PROPERTIES ENVIRONMENT BACKFLOW_DEMO=true TIMEOUT 900)
  endforeach()
  set_property(TEST browser-accounts browser-manual browser-templates PROPERTY ENVIRONMENT
               BACKFLOW_DEMO=false)
  set_property(TEST browser-organisation APPEND PROPERTY ENVIRONMENT
               BACKFLOW_TRUSTED_PROXY=127.0.0.1 BACKFLOW_USER_HEADER=X-Forwarded-User)
endif()
