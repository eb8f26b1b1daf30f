# The command links these objects itself, since it also uses the headers of this folder.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(oneof_api OBJECT ${sources})
target_link_libraries(oneof_api PUBLIC oneof_formats)

# The installed library. It exports include/oneof and nothing else.
if(EMSCRIPTEN)
  add_library(oneof STATIC)
else()
  add_library(oneof SHARED)
  # Its own sources are the thin wrappers of the C interface.
  target_compile_options(oneof PRIVATE $<$<CONFIG:Release>:-Og>)
endif()
add_library(oneof::oneof ALIAS oneof)
target_link_libraries(oneof PRIVATE oneof_api)
target_compile_features(oneof PUBLIC cxx_std_20)
target_include_directories(oneof INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# The file's name has the soname's number too, so that installing it leaves an older library whole.
set_target_properties(oneof PROPERTIES VERSION 2.${PROJECT_VERSION} SOVERSION 2)

add_library(oneof_static STATIC $<TARGET_OBJECTS:oneof_api>)
target_link_libraries(oneof_static PUBLIC oneof_formats)
