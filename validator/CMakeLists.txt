add_layer(validator)
target_link_libraries(validator PUBLIC engine)
