add_library(oneof_ring STATIC
  bech32m.cpp keys.cpp member.cpp pen.cpp plain.cpp poll.cpp ring.cpp signature.cpp)
target_link_libraries(oneof_ring PUBLIC oneof_merkle)
