option(BACKFLOW_FUZZ "Link the fuzz targets with libFuzzer; scripts/fuzz sets this" OFF)

# Without libFuzzer each target is a test that replays its seeds, so none can go stale.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_fuzzer.c)
foreach(source ${sources})
  string(REPLACE _fuzzer.c "" name ${source})
  add_executable(${name}-fuzzer ${source})
  target_include_directories(${name}-fuzzer PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name}-fuzzer PRIVATE engine)
  if(BACKFLOW_FUZZ)
    target_link_options(${name}-fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${name}-fuzzer PRIVATE replay.c)
    add_test(NAME ${name}-seeds COMMAND ${name}-fuzzer ${CMAKE_CURRENT_SOURCE_DIR}/${name}.seeds)
  endif()
endforeach()

target_link_libraries(model-fuzzer PRIVATE validator)
# Only these files of the backend, so that the rest need not be built for fuzzing.
target_sources(csv-fuzzer PRIVATE ../../backend/people/roster/csv.c ../../backend/people/roster/sheet.c)
target_sources(multipart-fuzzer PRIVATE ../../backend/http/multipart.c)
foreach(target csv-fuzzer multipart-fuzzer)
  target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:backend,INCLUDE_DIRECTORIES>)
endforeach()
