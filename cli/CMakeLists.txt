file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/parser\\.cpp$")
add_library(oneof_commands STATIC ${sources})
target_link_libraries(oneof_commands PUBLIC oneof_storage oneof_unpack oneof_net fmt::fmt-header-only)
target_compile_definitions(oneof_commands PUBLIC ONEOF_VERSION="${PROJECT_VERSION}")

add_executable(oneof_cli main.cpp common/parser.cpp)
target_link_libraries(oneof_cli PRIVATE oneof_commands CLI11::CLI11)
set_target_properties(oneof_cli PROPERTIES OUTPUT_NAME oneof UNITY_BUILD OFF)

# Loading the C++ runtime would be a quarter of the program's start, and fmt's library would load it
# too. The libraries that hold cryptography or parse files stay shared, to get the system's updates.
# The exported symbol lets anyone see that the containers' bounds checks are on.
set(own_runtime -static-libstdc++ -static-libgcc "LINKER:--export-dynamic-symbol=*__glibcxx_assert_fail*")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT ONEOF_POSIX AND NOT ONEOF_SANITIZE)
  check_linker_flag(CXX "${own_runtime}" ONEOF_HAS_STATIC_RUNTIME)
  target_link_options(oneof_cli PRIVATE "$<$<BOOL:${ONEOF_HAS_STATIC_RUNTIME}>:${own_runtime}>")
endif()

add_executable(oneof_manuals manuals_main.cpp)
target_link_libraries(oneof_manuals PRIVATE oneof_commands)
add_custom_command(TARGET oneof_manuals POST_BUILD
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${PROJECT_BINARY_DIR}/manuals"
  COMMAND oneof_manuals "${PROJECT_BINARY_DIR}/manuals")

# Nothing here is hot, and the optimiser would double the time of the build.
foreach(target oneof_commands oneof_cli oneof_manuals)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
