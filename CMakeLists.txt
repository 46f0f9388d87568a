cmake_minimum_required(VERSION 3.25)
project(solassay VERSION 2.0.0 LANGUAGES C CXX
        DESCRIPTION "Audits Solidity contracts, and measures which auditor to trust")

option(SOLASSAY_TESTS "Build the tests and benchmarks" OFF)
option(SOLASSAY_WERROR "Treat warnings as errors" OFF)
set(SOLASSAY_SANITIZERS "" CACHE STRING "A value for -fsanitize, such as address,undefined")
set(SOLASSAY_LICENCES "" CACHE PATH "A folder with the libraries' licences, to put in a wheel")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of a file's time goes to the headers and templates that its neighbours use too, so the files of
# a layer are compiled together. Their private names must therefore differ.
option(CMAKE_UNITY_BUILD "Compile the files of a layer together" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Designated initialisers leave out the fields whose default is wanted.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers)
if(SOLASSAY_WERROR)
  add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC bugs 105651 and 80635: false alarms inside std::string and std::optional.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # A false alarm: GCC takes a small_vector's inline room for all that it can hold.
  add_compile_options(-Wno-stringop-overread)
endif()
if(SOLASSAY_SANITIZERS)
  add_compile_options(-fsanitize=${SOLASSAY_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SOLASSAY_SANITIZERS})
endif()
if(SOLASSAY_SANITIZERS MATCHES fuzzer)
  # Tracing comparisons takes most of a fuzzer's time, and a dictionary gives it the same words.
  add_compile_options(-fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Catalogue.cmake)
include(cmake/Layer.cmake)
add_subdirectory(src)
include(cmake/Install.cmake)

if(SOLASSAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
