find_package(doctest REQUIRED)

add_executable(oneof_tests
  main.cpp
  core/base_test.cpp core/kernels_test.cpp core/kkw_test.cpp core/lowmc_test.cpp
  core/random_circuit.cpp core/textbook_lowmc.cpp
  merkle/merkle_test.cpp
  ring/keys_test.cpp ring/signature_test.cpp
  group/group_test.cpp
  storage/storage_test.cpp
  api/api_test.cpp)
target_link_libraries(oneof_tests PRIVATE oneof oneof_storage oneof_lowmc_instance doctest::doctest)
target_compile_definitions(oneof_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_compile_options(oneof_tests PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

foreach(folder core merkle ring group storage api)
  add_test(NAME ${folder} COMMAND oneof_tests "--test-case=${folder}:*")
  set_tests_properties(${folder} PROPERTIES LABELS unit FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

# Debian's Python, which has Debian's pytest, jsonschema and cryptography.
find_program(ONEOF_PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(folder cli faults guides interop install)
  add_test(NAME ${folder} COMMAND "${ONEOF_PYTHON}" -B -m pytest -q "tests/${folder}"
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${folder} PROPERTIES LABELS program ENVIRONMENT
    "ONEOF_BINARY=$<TARGET_FILE:oneof_cli>;ONEOF_SANITIZED=${ONEOF_SANITIZE}")
endforeach()
