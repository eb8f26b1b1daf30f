# The libraries that Emscripten lacks, from the sources that scripts/web unpacks in ONEOF_WEB_SOURCES.
enable_language(C)

function(add_foreign_library name headers)
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} SYSTEM PUBLIC "${ONEOF_WEB_SOURCES}/${headers}")
  target_compile_options(${name} PRIVATE -w)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
endfunction()

add_foreign_library(utf8proc utf8proc "${ONEOF_WEB_SOURCES}/utf8proc/utf8proc.c")
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)

add_foreign_library(csv libcsv "${ONEOF_WEB_SOURCES}/libcsv/libcsv.c")
set(CSV_INCLUDE_DIR "${ONEOF_WEB_SOURCES}/libcsv")
set(CSV_LIBRARY csv)

add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
target_include_directories(nlohmann_json::nlohmann_json INTERFACE "${ONEOF_WEB_SOURCES}/nlohmann-json3/include")

# The portable C of what we call and of what sodium_init() does. libsodium's own build takes minutes.
set(from "${ONEOF_WEB_SOURCES}/libsodium/src/libsodium")
set(patterns
  sodium/core sodium/codecs sodium/runtime sodium/utils crypto_verify/sodium/*
  crypto_aead/xchacha20poly1305/sodium/* crypto_core/hchacha20/* crypto_core/salsa/ref/*
  crypto_core/ed25519/* crypto_core/ed25519/ref10/* crypto_scalarmult/ed25519/ref10/*
  crypto_box/crypto_box* crypto_box/curve25519xsalsa20poly1305/* crypto_secretbox/crypto_secretbox_easy
  crypto_core/hsalsa20/ref2/* crypto_hash/sha512/cp/* crypto_generichash/crypto_generichash
  crypto_generichash/blake2b/ref/*ref crypto_generichash/blake2b/ref/generichash*
  crypto_hash/sha256/cp/* crypto_onetimeauth/poly1305/* crypto_onetimeauth/poly1305/donna/*
  crypto_pwhash/crypto_pwhash crypto_pwhash/argon2/argon2 crypto_pwhash/argon2/argon2-core
  crypto_pwhash/argon2/*ref crypto_pwhash/argon2/blake2b* crypto_pwhash/argon2/pwhash*
  crypto_scalarmult/curve25519/* crypto_scalarmult/curve25519/ref10/*
  crypto_stream/chacha20/* crypto_stream/chacha20/ref/* crypto_stream/salsa20/* crypto_stream/salsa20/ref/*)
list(TRANSFORM patterns REPLACE ".+" "${from}/\\0.c")
file(GLOB sources ${patterns})
configure_file("${ONEOF_WEB_SOURCES}/libsodium/builds/msvc/version.h" "${from}/include/sodium" COPYONLY)
add_foreign_library(sodium libsodium/src/libsodium/include ${sources})
target_include_directories(sodium PRIVATE "${from}/include/sodium")
target_compile_definitions(sodium PUBLIC SODIUM_STATIC
  PRIVATE CONFIGURED=1 NATIVE_LITTLE_ENDIAN HAVE_EXPLICIT_BZERO _GNU_SOURCE)
