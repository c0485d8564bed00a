cmake_minimum_required(VERSION 4.4)
project(ttyscape VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Landscapes and games for terminals, over telnet, SSH and HTTP")

set(oldest_GNU 16)
set(oldest_Clang 22)
if(CMAKE_C_COMPILER_VERSION VERSION_LESS "${oldest_${CMAKE_C_COMPILER_ID}}")
  message(FATAL_ERROR "ttyscape needs GCC ${oldest_GNU} or Clang ${oldest_Clang}, or later, and "
                      "${CMAKE_C_COMPILER} is version ${CMAKE_C_COMPILER_VERSION}. To name another "
                      "compiler, set CC and run cmake with --fresh.")
endif()

option(TTYSCAPE_TESTS "Build the tests and benchmarks" OFF)
option(TTYSCAPE_WERROR "Treat warnings in the product's source as errors" OFF)
option(TTYSCAPE_FUZZ "Build the fuzz targets (needs clang)" OFF)
option(TTYSCAPE_MIMIC_AVX512 "Build the AVX-512 kernels' lane width for an AVX2 CPU, to test it" OFF)
set(TTYSCAPE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)

# Fused multiply-add rounds differently, and one seed must give one world on every machine.
add_compile_options(-ffp-contract=off -fno-math-errno -Wno-psabi)
add_compile_definitions(_GNU_SOURCE)

set(PRODUCT_FLAGS -Wall -Wextra -Wshadow -Wmissing-prototypes -Wvla)
if(TTYSCAPE_WERROR)
  list(APPEND PRODUCT_FLAGS -Werror)
endif()
if(TTYSCAPE_SANITIZE)
  add_compile_options(-fsanitize=${TTYSCAPE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g)
  add_link_options(-fsanitize=${TTYSCAPE_SANITIZE})
endif()
if(TTYSCAPE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

add_subdirectory(common)
add_subdirectory(client-scripts)
add_subdirectory(server)
add_subdirectory(deploy)
if(TTYSCAPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
