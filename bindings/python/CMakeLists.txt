# Built by pip, as pyproject.toml says. The module holds its own copy of the library.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_native PROTECT_STACK NB_SUPPRESS_WARNINGS
  arguments.cpp bundles.cpp groups.cpp keys.cpp letters.cpp module.cpp polls.cpp published.cpp
  results.cpp signatures.cpp ssh.cpp)
target_link_libraries(_native PRIVATE oneof_static)
# Another liboneof in the same process must not stand in for parts of this one.
target_link_options(_native PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
install(TARGETS _native DESTINATION oneof)
