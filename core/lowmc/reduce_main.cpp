// Build step: writes the definition of lowmc::kReduced (see reduced.hpp) to the given file.
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>

#include "core/kernels/packed_matrix.hpp"
#include "core/lowmc/instance.hpp"

namespace oneof::lowmc {
namespace {

constexpr std::size_t kWindowRounds = 9;

// An affine form. Its variables: the block, the key, the constant 1, each round's gates and taps.
constexpr std::size_t kKeyVariables = kBlockBits;
constexpr std::size_t kOneVariable = kKeyVariables + kBlockBits;
constexpr std::size_t gate_variables(std::size_t round) {
  return kOneVariable + 1 + round * 2 * kRoundGates;
}
constexpr std::size_t tap_variables(std::size_t round) {
  return gate_variables(round) + kRoundGates;
}
using Form = std::bitset<gate_variables(kRounds)>;
using Forms = std::vector<Form>;

void add_round_key(Forms& state, const BitMatrix& matrix) {
  for (std::size_t row = 0; row < kBlockBits; ++row) {
    for (std::size_t i = 0; i < kBlockBits; ++i) {
      if (matrix[row][i]) state[row].flip(kKeyVariables + i);
    }
  }
}

// Gate i of an S-box is the product of its two other inputs.
void apply_sboxes(Forms& state, std::size_t round) {
  for (std::size_t box = 0; box < kSboxes; ++box) {
    state[3 * box + 1] ^= state[3 * box + 2];
    state[3 * box] ^= state[3 * box + 1];
    for (std::size_t i = 0; i < 3; ++i) {
      state[3 * box + i].flip(gate_variables(round) + i * kSboxes + box);
    }
  }
}

Forms apply_affine_layer(const Forms& state, const BitMatrix& matrix, const BitVector& constant) {
  Forms next(kBlockBits);
  for (std::size_t row = 0; row < kBlockBits; ++row) {
    next[row][kOneVariable] = constant[row];
    for (std::size_t i = 0; i < kBlockBits; ++i) {
      if (matrix[row][i]) next[row] ^= state[i];
    }
  }
  return next;
}

// Runs the cipher on symbols: each tap in terms of the block, the key and all earlier gates.
Forms unrolled_taps(const Instance& instance) {
  Forms state(kBlockBits);
  for (std::size_t i = 0; i < kBlockBits; ++i) state[i].set(i);
  add_round_key(state, instance.key_matrices[0]);
  Forms taps;
  for (std::size_t round = 0; round < kRounds; ++round) {
    for (std::size_t i = 0; i < kRoundGates; ++i) {
      taps.push_back(state[3 * (i % kSboxes) + i / kSboxes]);
    }
    apply_sboxes(state, round);
    state =
        apply_affine_layer(state, instance.linear_layers[round], instance.round_constants[round]);
    add_round_key(state, instance.key_matrices[round + 1]);
  }
  taps.insert(taps.end(), state.begin(), state.end());
  return taps;
}

// Cancels block variables with `pivots`; returns the first that stays, or kBlockBits.
std::size_t eliminate_block(Form& form, const Forms& pivots) {
  for (std::size_t i = 0; i < kBlockBits; ++i) {
    if (!form[i]) continue;
    if (!pivots[i][i]) return i;
    form ^= pivots[i];
  }
  return kBlockBits;
}

// Trades the block for the taps of the window. Gates before the window cancel along with it,
// since they act on later taps exactly as a change of the block would.
Forms windowed_taps(const Forms& unrolled) {
  Forms taps = unrolled;
  for (std::size_t round = kWindowRounds; round <= kRounds; ++round) {
    Forms pivots(kBlockBits);
    for (std::size_t tap = (round - kWindowRounds) * kRoundGates; tap < round * kRoundGates;
         ++tap) {
      Form zero = unrolled[tap];
      zero.flip(tap_variables(tap / kRoundGates) + tap % kRoundGates);
      const std::size_t pivot = eliminate_block(zero, pivots);
      if (pivot < kBlockBits) pivots[pivot] = zero;
    }
    const std::size_t end = round == kRounds ? kTaps : (round + 1) * kRoundGates;
    for (std::size_t tap = round * kRoundGates; tap < end; ++tap) {
      if (eliminate_block(taps[tap], pivots) != kBlockBits) {
        throw std::runtime_error("the window does not determine the state");
      }
    }
  }
  return taps;
}

Bytes column_of(const Forms& taps, std::size_t first_tap, std::size_t variable) {
  Bytes bits(bytes_for(kTaps - first_tap));
  for (std::size_t tap = first_tap; tap < kTaps; ++tap) {
    xor_bit(bits, tap - first_tap, taps[tap][variable] ? 1 : 0);
  }
  return bits;
}

std::string initializer(ByteView bytes) {
  std::string text = "{";
  for (const std::uint8_t byte : bytes) text += std::to_string(byte) + ",";
  return text + "}";
}

// Defines the matrix's entries in `arrays` and returns its initializer. It ends at the last tap
// that depends on any of the variables.
std::string matrix_of(const Forms& taps, std::size_t first_tap, std::size_t first_variable,
                      std::uint32_t columns, std::ostream& arrays) {
  const Form variables = (~Form() >> (Form().size() - columns)) << first_variable;
  auto rows = static_cast<std::uint32_t>(kTaps - first_tap);
  while ((taps[first_tap + rows - 1] & variables).none()) --rows;

  PackedMatrix matrix(rows, columns);
  for (std::size_t column = 0; column < columns; ++column) {
    matrix.set_column(column, 0, column_of(taps, first_tap, first_variable + column), rows);
  }
  const std::string name = "kEntries" + std::to_string(first_variable);
  arrays << "static const std::uint8_t " << name << "[] = " << initializer(matrix.entries())
         << ";\n";
  return "{" + name + ", " + std::to_string(rows) + ", " + std::to_string(columns) + "},\n";
}

void write_tables(std::ostream& out) {
  const Forms taps = windowed_taps(unrolled_taps(draw_instance(kRounds)));
  out << "#include \"core/lowmc/reduced.hpp\"\nnamespace oneof::lowmc {\n";
  std::string fields = initializer(column_of(taps, 0, kOneVariable)) + ",\n";
  fields += matrix_of(taps, 0, kKeyVariables, kBlockBits, out);
  fields += matrix_of(taps, 0, 0, kBlockBits, out) + "{";
  for (std::size_t round = 0; round < kRounds; ++round) {
    fields +=
        matrix_of(taps, (round + 1) * kRoundGates, gate_variables(round), 2 * kRoundGates, out);
  }
  out << "const Reduced kReduced{" << fields << "}};\n}\n";
}

}  // namespace
}  // namespace oneof::lowmc

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: lowmc_reduce OUTPUT");
  std::ofstream out;
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.open(argv[1]);
  oneof::lowmc::write_tables(out);
  out.close();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
