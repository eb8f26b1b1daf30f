add_library(oneof_lowmc_instance STATIC lowmc/instance.cpp)
add_executable(lowmc_reduce lowmc/reduce_main.cpp)
target_link_libraries(lowmc_reduce PRIVATE oneof_lowmc_instance)
set(reduced "${CMAKE_CURRENT_BINARY_DIR}/lowmc_reduced.cpp")
add_custom_command(OUTPUT "${reduced}" COMMAND lowmc_reduce "${reduced}" DEPENDS lowmc_reduce
                   COMMENT "Deriving the LowMC tables")

add_library(oneof_core STATIC
  base/binary_fields.cpp base/cursor.cpp base/encoding.cpp base/header.cpp base/locked.cpp
  base/parallel.cpp base/random.cpp base/encryption.cpp base/secret.cpp base/system.cpp base/text.cpp
  base/moment.cpp base/public_encryption.cpp base/similar_text.cpp base/text_file.cpp base/values.cpp
  hash/domain.cpp hash/seed_tree.cpp
  kernels/field_portable.cpp kernels/packed_matrix.cpp
  kernels/kernels.cpp kernels/slices_portable.cpp
  circuit/bristol.cpp circuit/builder.cpp circuit/clear.cpp circuit/interpreter.cpp
  circuit/netlist.cpp circuit/rows.cpp
  lowmc/lowmc.cpp "${reduced}"
  kkw/challenge.cpp kkw/interactive.cpp kkw/parameters.cpp kkw/products.cpp kkw/proof.cpp
  kkw/prover.cpp kkw/simulator.cpp kkw/tapes.cpp kkw/hash_tree.cpp kkw/verifier.cpp
  vole/challenges.cpp vole/columns.cpp vole/consistency.cpp vole/gate_check.cpp vole/parameters.cpp
  vole/proof.cpp vole/prover.cpp vole/trees.cpp vole/verifier.cpp vole/weights.cpp
  zkboo/views.cpp zkboo/zkboo.cpp
  garble/half_gates.cpp garble/protocol.cpp garble/transfer.cpp
  builtin/aes.cpp builtin/builtin.cpp builtin/hashes.cpp
  systems/circuit_proof.cpp systems/circuit_statement.cpp systems/live.cpp systems/statement.cpp
  systems/suite.cpp)
if(ONEOF_POSIX)
  target_sources(oneof_core PRIVATE base/platform_posix.cpp)
else()
  target_sources(oneof_core PRIVATE base/platform_linux.cpp)
endif()
if(EMSCRIPTEN)
  target_sources(oneof_core PRIVATE without_openssl.cpp)
  target_link_libraries(oneof_core PUBLIC sodium PRIVATE utf8proc)
  target_link_options(lowmc_reduce PRIVATE -sNODERAWFS -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH)
else()
  target_sources(oneof_core PRIVATE base/encoding_var.cpp base/library.cpp hash/sha256.cpp kernels/openssl.cpp)
  target_link_libraries(oneof_core
    PUBLIC Threads::Threads OpenSSL::Crypto
    PRIVATE Iconv::Iconv PkgConfig::sodium PkgConfig::utf8proc ${CMAKE_DL_LIBS})
  # For the SHA256_ functions, which OpenSSL 3 deprecates.
  target_compile_definitions(oneof_core PUBLIC OPENSSL_API_COMPAT=10101)
endif()
set_source_files_properties("${reduced}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Only these files get an instruction set; kernels.cpp asks the processor before it uses one.
function(add_kernel source)
  target_sources(oneof_core PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()
# For WebAssembly. Apart from the unity build, no program links them that does not name them.
set(vector_kernels kernels/aes_bitsliced.cpp kernels/sha_lanes.cpp)
target_sources(oneof_core PRIVATE ${vector_kernels})
set_source_files_properties(${vector_kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(ONEOF_X86)
  add_kernel(kernels/aes_ni.cpp -maes -msse4.1)
  add_kernel(kernels/aes_vaes.cpp -maes -mvaes -mavx2)
  add_kernel(kernels/aes_vaes512.cpp -maes -mvaes -mavx512bw -mavx512vl)
  add_kernel(kernels/field_pclmul.cpp -mpclmul -msse4.1)
  add_kernel(kernels/field_vpclmul.cpp -mpclmul -mvpclmulqdq -mavx2)
  add_kernel(kernels/sha_ni.cpp -msha -msse4.1)
  add_kernel(kernels/sha_avx512.cpp -mavx512bw)
  add_kernel(kernels/slices_avx2.cpp -mavx2)
  add_kernel(kernels/slices_gfni.cpp -mavx512bw -mavx512vl -mavx512vbmi -mgfni)
elseif(ONEOF_ARM)
  add_kernel(kernels/aes_armv8.cpp -march=armv8-a+crypto)
  add_kernel(kernels/field_pmull.cpp -march=armv8-a+crypto)
  add_kernel(kernels/sha_armv8.cpp -march=armv8-a+crypto)
  add_kernel(kernels/slices_neon.cpp -march=armv8-a)
endif()
