add_library(oneof_merkle STATIC lookup.cpp membership.cpp one_hot.cpp tree.cpp)
target_link_libraries(oneof_merkle PUBLIC oneof_core)
