file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(oneof_group STATIC ${sources})
target_link_libraries(oneof_group PUBLIC oneof_ring)
