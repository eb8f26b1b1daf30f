add_library(oneof_ring STATIC bech32m.cpp keys.cpp plain.cpp ring.cpp signature.cpp)
target_link_libraries(oneof_ring PUBLIC oneof_merkle)
