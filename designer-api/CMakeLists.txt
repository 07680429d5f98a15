add_layer(designer-api)
target_link_libraries(designer-api PUBLIC validator)
