pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET GLOBAL criterion)

function(add_criterion_program name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  list(FILTER sources EXCLUDE REGEX "/tests/backend/harness/")
  add_executable(${name} ${sources})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE ${ARGN} PkgConfig::CRITERION)
  # Criterion's assertions declare locals and leave prototypes out.
  target_compile_options(${name} PRIVATE -Wno-shadow -Wno-missing-prototypes -Wno-format-nonliteral
                         -Wno-frame-larger-than)
endfunction()

# add_suite(NAME library...): one Criterion program from every C file under the current folder.
function(add_suite name)
  add_criterion_program(${name} ${ARGN})
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  # Without abort_on_error, a Criterion test that leaks still passes.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "ASAN_OPTIONS=abort_on_error=1")
endfunction()

# add_server_suite(NAME library...): the same, for tests through HTTP. See backend/harness/harness.h.
function(add_server_suite name)
  add_criterion_program(${name} test-harness ${ARGN})
  add_dependencies(${name} backflow)
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND ${PROJECT_SOURCE_DIR}/tests/backend/with-server $<TARGET_FILE:backflow>
                   $<TARGET_FILE:${name}>)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file ${folders})
  cmake_path(GET list_file PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
