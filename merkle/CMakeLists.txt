add_library(oneof_merkle STATIC membership.cpp tree.cpp)
target_link_libraries(oneof_merkle PUBLIC oneof_core)
