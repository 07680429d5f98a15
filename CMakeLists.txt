cmake_minimum_required(VERSION 3.25)
project(backflow VERSION 0.2.0 LANGUAGES C)

option(BACKFLOW_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BACKFLOW_SERVER "Build the server. Without it only backflow-validate is built" ON)
option(BACKFLOW_TESTS "Build the tests and benchmarks" ON)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_compile_definitions(_GNU_SOURCE)
# civetweb's worker threads have small stacks, hence the bound on frames.
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla -Werror -fstack-clash-protection -fstack-protector-strong
                    -Wframe-larger-than=16384 -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(BACKFLOW_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/embed.cmake)
include(cmake/layer.cmake)

add_subdirectory(engine)
add_subdirectory(validator)
add_subdirectory(designer-api)
add_subdirectory(validator-cli)
if(NOT BACKFLOW_SERVER)
  return()
endif()

add_subdirectory(schema)
add_subdirectory(web)
add_subdirectory(backend)

if(BACKFLOW_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(packaging/package.cmake)
