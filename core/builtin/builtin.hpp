// The built-in circuits. Their gates are part of the proof format: never change them.
#pragma once

#include "core/circuit/netlist.hpp"

namespace oneof::builtin {

// "sha256", "sha1" and "md5" take a message, of a public length, and give its ordinary digest.
bool is_hash(std::string_view name);
// Those, and "aes128" and "lowmc", which take a key and a block.
bool exists(std::string_view name);

// The longest message for which a hash's circuit stays within the limit on gates.
std::size_t max_message_bytes(std::string_view hash);

// `message_bytes` is for the hashes.
circuit::Program program(std::string_view name, std::size_t message_bytes);

circuit::Netlist sha256_netlist(std::size_t message_bytes);
circuit::Netlist sha1_netlist(std::size_t message_bytes);
circuit::Netlist md5_netlist(std::size_t message_bytes);
circuit::Netlist aes128_netlist();

}  // namespace oneof::builtin
