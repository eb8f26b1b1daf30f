file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(oneof_storage STATIC ${sources})
target_link_libraries(oneof_storage PUBLIC oneof_static PRIVATE SQLite::SQLite3)
