add_library(oneof_net STATIC tcp.cpp)
target_link_libraries(oneof_net PUBLIC oneof_core)
