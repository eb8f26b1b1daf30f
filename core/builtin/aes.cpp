// AES-128 (FIPS 197) with its key schedule.
#include "core/builtin/builtin.hpp"
#include "core/kernels/aes_sbox.hpp"

namespace oneof::builtin {
namespace {

struct NetlistGates {
  using Bit = circuit::Net;

  static Bit zero() { return circuit::kZero; }
  static Bit one() { return circuit::kOne; }
  [[nodiscard]] Bit exclusive_or(Bit a, Bit b) const { return netlist->exclusive_or(a, b); }
  [[nodiscard]] Bit both(Bit a, Bit b) const { return netlist->both(a, b); }

  circuit::Netlist* netlist;
};

using AesGates = aes::ByteGates<NetlistGates>;
using AesBytes = std::array<AesGates::Byte, 16>;

AesBytes input_bytes(circuit::Netlist& netlist) {
  const circuit::Nets value = netlist.add_input(128);
  AesBytes bytes{};
  for (std::size_t i = 0; i < 128; ++i) bytes[15 - i / 8].at[i % 8] = value[i];
  return bytes;
}

// Inlined at each use, its gates take a compiler minutes under the sanitizers.
[[gnu::noinline]] AesGates::Byte substitute(AesGates& gates, const AesGates::Byte& byte) {
  return gates.substitute(byte);
}

AesBytes mix_columns(AesGates& gates, const AesBytes& state) {
  AesBytes mixed{};
  for (std::size_t i = 0; i < 16; ++i) {
    const auto below = [&](std::size_t rows) { return state[i - i % 4 + (i + rows) % 4]; };
    mixed[i] = gates.doubled(gates.add(below(0), below(1)));
    for (std::size_t rows = 1; rows < 4; ++rows) mixed[i] = gates.add(mixed[i], below(rows));
  }
  return mixed;
}

}  // namespace

circuit::Netlist aes128_netlist() {
  circuit::Netlist netlist;
  AesGates gates({&netlist});
  AesBytes key = input_bytes(netlist);
  AesBytes state = input_bytes(netlist);
  unsigned round_constant = 1;
  for (int round = 1; round <= 10; ++round) {
    AesBytes shifted{};
    for (std::size_t i = 0; i < 16; ++i)
      shifted[13 * i % 16] = substitute(gates, gates.add(state[i], key[i]));
    state = round < 10 ? mix_columns(gates, shifted) : shifted;
    key[0] = gates.add(key[0], gates.constant(round_constant));
    for (std::size_t i = 0; i < 16; ++i)
      key[i] = gates.add(key[i], i < 4 ? substitute(gates, key[12 + (i + 1) % 4]) : key[i - 4]);
    round_constant = aes::field_product(round_constant, 2);
  }
  circuit::Nets ciphertext;
  for (std::size_t i = 16; i-- > 0;) {
    const AesGates::Byte byte = gates.add(state[i], key[i]);
    ciphertext.insert(ciphertext.end(), std::begin(byte.at), std::end(byte.at));
  }
  netlist.add_output(ciphertext);
  return netlist;
}

}  // namespace oneof::builtin
