add_library(oneof_formats STATIC
  armor.cpp attached.cpp document.cpp envelope.cpp json.cpp json_read.cpp json_write.cpp
  key_ring.cpp kinds.cpp ring_file.cpp)
target_link_libraries(oneof_formats PUBLIC oneof_group nlohmann_json::nlohmann_json)
