# libcsv comes with no file for CMake or pkg-config.
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

add_library(oneof_formats STATIC
  armor.cpp attached.cpp cells.cpp document.cpp envelope.cpp foreign.cpp json.cpp json_read.cpp
  json_write.cpp key_ring.cpp key_text.cpp kinds.cpp member_list.cpp member_names.cpp
  member_rows.cpp ring_file.cpp)
target_include_directories(oneof_formats SYSTEM PRIVATE "${CSV_INCLUDE_DIR}")
target_link_libraries(oneof_formats
  PUBLIC oneof_group nlohmann_json::nlohmann_json PRIVATE "${CSV_LIBRARY}")
