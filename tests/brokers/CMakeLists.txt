add_criterion_program(broker-tests test-harness test-support)
target_sources(broker-tests PRIVATE ../backend/features/requests/office.c ../backend/delivery/outside.c)
add_dependencies(broker-tests backflow)
add_test(NAME broker-tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/with-rabbitmq
                 ${PROJECT_SOURCE_DIR}/tests/backend/with-server $<TARGET_FILE:backflow>
                 $<TARGET_FILE:broker-tests>)
