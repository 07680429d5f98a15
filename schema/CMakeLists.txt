# Compiles the SQL files that match `pattern` into the array `name`.
function(embed_sql name pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  add_custom_command(
    OUTPUT ${name}.c
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DFILES=${files}" -DOUTPUT=${name}.c -P
            ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS ${files} embed.cmake
    VERBATIM)
endfunction()

embed_sql(MIGRATIONS [0-9][0-9][0-9]_*.sql)
embed_sql(VIEWS views/*.sql)
add_layer(schema SOURCES MIGRATIONS.c VIEWS.c)
