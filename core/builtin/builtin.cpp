#include "core/builtin/builtin.hpp"

#include "core/hash/transcript.hpp"
#include "core/lowmc/lowmc.hpp"
#include "oneof/error.hpp"

namespace oneof::builtin {
namespace {

circuit::Circuit lowmc_circuit(const circuit::PublicInputs& values) {
  circuit::Builder builder;
  const auto take = [&](std::size_t i) {
    return values[i] ? builder.constant(values[i]->bytes()) : builder.input(lowmc::kBlockBits);
  };
  const circuit::Wires key = take(0);
  const circuit::Wires block = take(1);
  builder.output(lowmc::encrypt(builder, key, block));
  return builder.finish();
}

}  // namespace

bool is_hash(std::string_view name) { return name == "sha256" || name == "sha1" || name == "md5"; }

bool exists(std::string_view name) { return is_hash(name) || name == "aes128" || name == "lowmc"; }

std::size_t max_message_bytes(std::string_view hash) {
  return hash == "sha256" ? 8'960 : hash == "sha1" ? 17'345 : 23'880;
}

circuit::Program program(std::string_view name, std::size_t message_bytes) {
  if (is_hash(name) && message_bytes > max_message_bytes(name)) {
    throw Error(ErrorCode::kOverLimit, std::string(name) + " takes a message of at most " +
                                           std::to_string(max_message_bytes(name)) +
                                           " bytes, as a circuit has at most 16,777,216 gates");
  }
  const Digest id = Transcript("built-in circuit")
                        .add("name", bytes_of(name))
                        .add("message bytes", is_hash(name) ? message_bytes : 0)
                        .finish();
  if (name == "sha256") return sha256_netlist(message_bytes).into_program(id);
  if (name == "sha1") return sha1_netlist(message_bytes).into_program(id);
  if (name == "md5") return md5_netlist(message_bytes).into_program(id);
  if (name == "aes128") return aes128_netlist().into_program(id);
  return {id, {lowmc::kBlockBits, lowmc::kBlockBits}, {lowmc::kBlockBits}, lowmc_circuit};
}

}  // namespace oneof::builtin
