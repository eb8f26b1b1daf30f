cmake_minimum_required(VERSION 3.25)
project(oneof VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Post-quantum ring and group signatures")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(ONEOF_CLI "Build the command, and not the library alone" ON)
option(ONEOF_TESTS "Build the tests and the benchmark" OFF)
option(ONEOF_WERROR "Treat warnings as errors" OFF)
set(ONEOF_SANITIZE "" CACHE STRING "What to pass to -fsanitize=, such as address,undefined")

include(GNUInstallDirs)
include(cmake/Compiler.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenSSL 3.0 REQUIRED COMPONENTS Crypto)
find_package(nlohmann_json 3.11 REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# Each folder may use only those before it.
add_subdirectory(core)
add_subdirectory(merkle)
add_subdirectory(ring)
add_subdirectory(group)
add_subdirectory(formats)
add_subdirectory(api)
if(ONEOF_CLI)
  find_package(SQLite3 3.37 REQUIRED)
  find_package(CLI11 2.1 REQUIRED)
  find_package(fmt REQUIRED)
  add_subdirectory(storage)
  add_subdirectory(net)
  add_subdirectory(cli)
endif()

if(ONEOF_TESTS)
  if(NOT ONEOF_CLI)
    message(FATAL_ERROR "The tests need the command: leave ONEOF_CLI on.")
  endif()
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

include(cmake/Install.cmake)
