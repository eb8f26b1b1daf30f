add_library(oneof_ssh STATIC key_line.cpp key_list.cpp keys.cpp private_key.cpp signature.cpp)
target_link_libraries(oneof_ssh PUBLIC oneof_core)

# The page only verifies. Elsewhere libssh is loaded when a key has a passphrase, so only its header
# is needed here.
if(NOT EMSCRIPTEN)
  pkg_check_modules(libssh REQUIRED IMPORTED_TARGET libssh)
  target_sources(oneof_ssh PRIVATE decryption.cpp)
  target_include_directories(oneof_ssh SYSTEM PRIVATE ${libssh_INCLUDE_DIRS})
  target_link_libraries(oneof_ssh PRIVATE PkgConfig::sodium)
endif()

# A wheel takes along only the libraries that its module is linked with.
if(SKBUILD)
  target_compile_definitions(oneof_ssh PRIVATE ONEOF_LINKED)
  target_link_libraries(oneof_ssh PRIVATE PkgConfig::libssh)
endif()
