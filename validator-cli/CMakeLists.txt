add_layer(validator-cli EXCLUDE main.c)
target_link_libraries(validator-cli PUBLIC designer-api)
target_compile_definitions(validator-cli PRIVATE BACKFLOW_VERSION="${PROJECT_VERSION}")

add_executable(backflow-validate main.c)
target_link_libraries(backflow-validate PRIVATE validator-cli)
target_compile_definitions(backflow-validate PRIVATE BACKFLOW_VERSION="${PROJECT_VERSION}")
install(TARGETS backflow-validate)
