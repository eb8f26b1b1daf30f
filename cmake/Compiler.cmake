# Language, warnings, hardening and sanitizers, for every target.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

string(COMPARE NOTEQUAL "${CMAKE_SYSTEM_NAME}" Linux not_linux)
option(ONEOF_POSIX "Use nothing that is particular to Linux" ${not_linux})

include(CheckLinkerFlag)
include(CheckPIESupported)
check_pie_supported()

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wformat=2 -Wnon-virtual-dtor
                    -Wimplicit-fallthrough "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
if(ONEOF_WERROR)
  add_compile_options(-Werror)
endif()

# GCC collects its garbage from 128 MB on, which costs a unity build a sixth of its time.
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(--param=ggc-min-heapsize=1000000)
endif()

# Bounds checks in the standard containers stay on in a release.
add_compile_definitions(_GLIBCXX_ASSERTIONS _LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST)
add_compile_options(-fstack-protector-strong)
foreach(flag -z,relro -z,now -z,noexecstack --as-needed)
  # Linux's linkers know them all. Elsewhere, each is used if it is known.
  string(MAKE_C_IDENTIFIER "ONEOF_LINKER_KNOWS${flag}" is_known)
  if(ONEOF_POSIX)
    check_linker_flag(CXX "LINKER:${flag}" ${is_known})
  endif()
  if(NOT ONEOF_POSIX OR ${is_known})
    add_link_options("LINKER:${flag}")
  endif()
endforeach()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(ONEOF_X86 ON)
  add_compile_options(-fcf-protection -fstack-clash-protection)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(ONEOF_ARM ON)
endif()

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions -Wno-pass-failed)
  add_link_options(-msimd128 -fwasm-exceptions -Wno-version-check)
endif()

if(ONEOF_SANITIZE)
  add_compile_options(-fsanitize=${ONEOF_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${ONEOF_SANITIZE})
else()
  # The highest level, so that no system's own default is lowered.
  add_compile_options("$<$<NOT:$<CONFIG:Debug>>:-U_FORTIFY_SOURCE;-D_FORTIFY_SOURCE=3>")
endif()

include_directories("${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
