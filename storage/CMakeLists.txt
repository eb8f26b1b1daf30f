# The file formats, which the library needs too.
add_library(oneof_formats STATIC
  armor.cpp document.cpp envelope.cpp json.cpp json_read.cpp json_write.cpp key_ring.cpp
  ring_file.cpp text_file.cpp)
target_link_libraries(oneof_formats PUBLIC oneof_group nlohmann_json::nlohmann_json)

add_library(oneof_storage STATIC
  database.cpp files.cpp output.cpp schema.cpp wallet.cpp wallet_backup.cpp wallet_groups.cpp
  wallet_keys.cpp wallet_manager.cpp wallet_rings.cpp)
target_link_libraries(oneof_storage PUBLIC oneof_formats PRIVATE SQLite::SQLite3)
