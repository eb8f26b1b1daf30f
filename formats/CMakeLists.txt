# libcsv comes with no file for CMake or pkg-config.
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(oneof_formats STATIC ${sources})
target_include_directories(oneof_formats SYSTEM PRIVATE "${CSV_INCLUDE_DIR}")
target_link_libraries(oneof_formats
  PUBLIC oneof_group oneof_poll oneof_ssh nlohmann_json::nlohmann_json PRIVATE "${CSV_LIBRARY}")
