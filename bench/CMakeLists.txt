add_executable(oneof_bench
  circuits.cpp command.cpp election.cpp garbled.cpp groups.cpp main.cpp measure.cpp polls.cpp processes.cpp
  rosters.cpp signatures.cpp ssh.cpp vole.cpp)
target_link_libraries(oneof_bench PRIVATE oneof_storage oneof_net fmt::fmt PkgConfig::sodium)
target_compile_options(oneof_bench PRIVATE $<$<CONFIG:Release>:-Og>)
add_dependencies(oneof_bench oneof_cli)

if(ONEOF_X86)
  target_sources(oneof_bench PRIVATE floor_sse.cpp floor_vaes.cpp floor_vaes512.cpp)
  set_source_files_properties(floor_sse.cpp PROPERTIES COMPILE_OPTIONS "-O2;-maes;-msha;-msse4.1")
  set_source_files_properties(floor_vaes.cpp PROPERTIES COMPILE_OPTIONS "-O2;-maes;-mvaes;-mavx2")
  set_source_files_properties(floor_vaes512.cpp
    PROPERTIES COMPILE_OPTIONS "-O2;-maes;-mvaes;-mavx512f")
endif()
