find_package(doctest REQUIRED)

add_library(oneof_fuzz_targets STATIC fuzz/targets.cpp)
target_link_libraries(oneof_fuzz_targets PUBLIC oneof_unpack oneof_net)

add_library(oneof_test_main STATIC main.cpp)
target_link_libraries(oneof_test_main PUBLIC doctest::doctest)
target_compile_definitions(oneof_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

file(GLOB unit_tests CONFIGURE_DEPENDS
  core/*.cpp merkle/*.cpp ring/*.cpp group/*.cpp poll/*.cpp ssh/*.cpp formats/*.cpp storage/*.cpp net/*.cpp)
add_executable(oneof_tests frozen_test.cpp fuzz/property_test.cpp ${unit_tests})
target_link_libraries(oneof_tests PRIVATE
  oneof_fuzz_targets oneof_lowmc_instance oneof_test_main OpenSSL::Crypto PkgConfig::sodium
  SQLite::SQLite3)

# A program of its own, so that it reaches nothing but what the shared library exports.
file(GLOB api_tests CONFIGURE_DEPENDS api/*.cpp)
add_executable(oneof_api_tests ${api_tests})
target_link_libraries(oneof_api_tests PRIVATE oneof oneof_test_main)

# The time goes into the library, so optimising the tests would only slow their build.
foreach(target oneof_test_main oneof_tests oneof_api_tests oneof_fuzz_targets)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
endforeach()

add_executable(oneof_thread_tests threads/threads_test.cpp)
target_link_libraries(oneof_thread_tests PRIVATE oneof_static doctest::doctest)
set_target_properties(oneof_thread_tests PROPERTIES EXCLUDE_FROM_ALL ON)

add_executable(oneof_constant_time constant_time/under_valgrind.cpp)
target_link_libraries(oneof_constant_time PRIVATE oneof_formats)

# These two need clang: scripts/fuzz builds the first, and a test the second with its own flags.
add_executable(oneof_fuzz EXCLUDE_FROM_ALL fuzz/libfuzzer.cpp)
target_link_libraries(oneof_fuzz PRIVATE oneof_fuzz_targets -fsanitize=fuzzer)
add_library(oneof_under_msan OBJECT EXCLUDE_FROM_ALL constant_time/under_msan.cpp)

set(ONEOF_TEST_OPTIONS "" CACHE STRING "Further options for doctest")
# Each test case's name starts with that of its group.
foreach(group core systems live soundness vole merkle ring anonymity group poll ssh frozen formats
        storage net fuzz)
  add_test(NAME ${group} COMMAND oneof_tests "--test-case=${group}:*" ${ONEOF_TEST_OPTIONS})
  set_tests_properties(${group} PROPERTIES LABELS unit FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
add_test(NAME api COMMAND oneof_api_tests ${ONEOF_TEST_OPTIONS})
set_tests_properties(api PROPERTIES LABELS unit)
add_subdirectory(bindings/c)

# Debian's Python, which has Debian's pytest, jsonschema and cryptography.
find_program(ONEOF_PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(folder interop faults cli constant_time install guides rooms bindings/c)
  add_test(NAME ${folder} COMMAND "${ONEOF_PYTHON}" -B -m pytest -q "tests/${folder}"
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${folder} PROPERTIES LABELS program COST 100 ENVIRONMENT
    "ONEOF_BINARY=$<TARGET_FILE:oneof_cli>;ONEOF_SANITIZED=${ONEOF_SANITIZE}")
endforeach()

# The longest start first, so that no core waits for them at the end.
set_tests_properties(interop constant_time PROPERTIES COST 200)
set_tests_properties(ring group PROPERTIES COST 50)
