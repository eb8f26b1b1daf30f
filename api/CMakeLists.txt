# The installed library. It exports include/oneof/oneof.hpp and nothing else.
add_library(oneof SHARED groups.cpp keys.cpp rings.cpp)
add_library(oneof::oneof ALIAS oneof)
target_link_libraries(oneof PRIVATE oneof_formats)
target_compile_features(oneof PUBLIC cxx_std_20)
target_include_directories(oneof INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(oneof PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
