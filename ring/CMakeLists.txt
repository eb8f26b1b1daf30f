file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(oneof_ring STATIC ${sources})
target_link_libraries(oneof_ring PUBLIC oneof_merkle)
