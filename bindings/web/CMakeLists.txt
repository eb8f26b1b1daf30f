# The library as WebAssembly, with no JavaScript of Emscripten's. scripts/web puts it in the page.
add_executable(oneof_wasm glue.cpp)
target_link_libraries(oneof_wasm PRIVATE oneof sodium)
set_target_properties(oneof_wasm PROPERTIES OUTPUT_NAME oneof SUFFIX .wasm)

# It exports what the page's sources name, so that the linker drops the rest.
file(GLOB sources CONFIGURE_DEPENDS worker/*.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
set(exports malloc free)
foreach(source ${sources})
  file(READ "${source}" text)
  string(REGEX MATCHALL "oneof_[a-z0-9_]+" names "${text}")
  list(APPEND exports ${names})
endforeach()
list(REMOVE_DUPLICATES exports)
list(JOIN exports ",_" exports)

# 2 GB keeps every address below 2^31, where JavaScript's view of it has no sign.
target_link_options(oneof_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sSTACK_SIZE=2MB
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB "-sEXPORTED_FUNCTIONS=_${exports}")
