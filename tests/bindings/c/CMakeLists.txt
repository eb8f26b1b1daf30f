# Unless one is named, the C compiler is that of the C++ one, so that both have one target and one
# runtime for the sanitizers.
if(NOT CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
  string(REGEX REPLACE "clang\\+\\+([^/]*)$" "clang\\1" sibling "${CMAKE_CXX_COMPILER}")
  string(REGEX REPLACE "g\\+\\+([^/]*)$" "gcc\\1" sibling "${sibling}")
  string(REGEX REPLACE "c\\+\\+([^/]*)$" "cc\\1" CMAKE_C_COMPILER "${sibling}")
endif()
enable_language(C)

get_directory_property(options COMPILE_OPTIONS)
list(REMOVE_ITEM options -Wnon-virtual-dtor)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")

add_executable(oneof_c_tests c_test.c harness.c)
target_link_libraries(oneof_c_tests PRIVATE oneof)
target_compile_options(oneof_c_tests PRIVATE -O0)
# The sanitizers' runtime for C++ comes only with its linker.
set_target_properties(oneof_c_tests PROPERTIES
  C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
add_test(NAME c COMMAND oneof_c_tests)
set_tests_properties(c PROPERTIES LABELS unit)

# It is here because this folder has the C compiler. A sanitizer must be the first library loaded.
if(NOT ONEOF_SANITIZE AND NOT ONEOF_POSIX)
  add_library(oneof_remembered_hashes MODULE ../../remembered_hashes.c)
  target_compile_definitions(oneof_remembered_hashes PRIVATE _GNU_SOURCE)
  target_link_libraries(oneof_remembered_hashes PRIVATE PkgConfig::sodium ${CMAKE_DL_LIBS})
endif()
