add_library(oneof_group STATIC
  history.cpp joining.cpp manager.cpp opening.cpp roster.cpp seal.cpp signature.cpp)
target_link_libraries(oneof_group PUBLIC oneof_ring)
