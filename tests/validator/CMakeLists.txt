add_suite(validator-tests validator test-support)
add_dependencies(validator-tests backflow backflow-validate)
target_compile_definitions(validator-tests PRIVATE BACKFLOW_PROGRAM="$<TARGET_FILE:backflow>"
                           VALIDATOR_PROGRAM="$<TARGET_FILE:backflow-validate>")
