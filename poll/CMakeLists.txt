file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(oneof_poll STATIC ${sources})
target_link_libraries(oneof_poll PUBLIC oneof_ring)
