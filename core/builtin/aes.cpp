// AES-128 (FIPS 197) with its key schedule. An S-box inverts in a tower of fields, with three
// products in GF(16) at nine AND gates each and one inverse there at five.
#include "core/builtin/builtin.hpp"

namespace oneof::builtin {
namespace {

using circuit::Net;
using circuit::Nets;

unsigned field_product(unsigned a, unsigned b) {
  unsigned product = 0;
  for (; b != 0; b >>= 1, a = a << 1 ^ (a >> 7) * 0x11B) product ^= (b & 1) * a;
  return product;
}

// Level k is the subfield with 2^k bits. Its basis is that of the level below times g, then times
// g + 1, where g is the first element whose conjugate is g + 1.
class Tower {
 public:
  Tower() {
    for (std::size_t level = 1; level < bases_.size(); ++level) {
      const std::vector<unsigned>& below = bases_[level - 1];
      const auto conjugate = [&below](unsigned x) {
        for (std::size_t i = 0; i < below.size(); ++i) x = field_product(x, x);
        return x;
      };
      unsigned g = 0;
      while (conjugate(g) != (g ^ 1)) ++g;
      norms_[level] = field_product(g, g ^ 1);
      for (const unsigned factor : {g, g ^ 1}) {
        for (const unsigned element : below)
          bases_[level].push_back(field_product(element, factor));
      }
    }
  }

  // g (g + 1), which lies in the level below.
  [[nodiscard]] unsigned norm(std::size_t level) const { return norms_[level]; }

  [[nodiscard]] unsigned element(std::size_t level, unsigned coordinates) const {
    unsigned sum = 0;
    for (std::size_t i = 0; i < bases_[level].size(); ++i)
      sum ^= (coordinates >> i & 1) * bases_[level][i];
    return sum;
  }

  [[nodiscard]] unsigned coordinates(std::size_t level, unsigned wanted) const {
    unsigned found = 0;
    while (element(level, found) != wanted) ++found;
    return found;
  }

 private:
  std::array<std::vector<unsigned>, 4> bases_{{{1}}};
  std::array<unsigned, 4> norms_{};
};

class AesBuilder {
 public:
  circuit::Netlist build() && {
    std::vector<Nets> key = input_bytes();
    std::vector<Nets> state = input_bytes();
    unsigned round_constant = 1;
    for (int round = 1; round <= 10; ++round, round_constant = field_product(round_constant, 2)) {
      std::vector<Nets> shifted(16);
      for (std::size_t i = 0; i < 16; ++i) shifted[13 * i % 16] = sbox(add(state[i], key[i]));
      state = round < 10 ? mix_columns(shifted) : shifted;
      key[0] = add(key[0], constant(round_constant));
      for (std::size_t i = 0; i < 16; ++i)
        key[i] = add(key[i], i < 4 ? sbox(key[12 + (i + 1) % 4]) : key[i - 4]);
    }
    Nets ciphertext;
    for (std::size_t i = 16; i-- > 0;) ciphertext = joined(ciphertext, add(state[i], key[i]));
    netlist_.add_output(ciphertext);
    return std::move(netlist_);
  }

 private:
  static Nets joined(Nets low, const Nets& high) {
    low.insert(low.end(), high.begin(), high.end());
    return low;
  }
  static std::array<Nets, 2> halves(const Nets& x) {
    const auto middle = x.begin() + std::ssize(x) / 2;
    return {Nets(x.begin(), middle), Nets(middle, x.end())};
  }
  static Nets constant(unsigned byte) {
    Nets nets(8);
    for (std::size_t i = 0; i < 8; ++i)
      nets[i] = (byte >> i & 1) != 0 ? circuit::kOne : circuit::kZero;
    return nets;
  }

  std::vector<Nets> input_bytes() {
    const Nets value = netlist_.add_input(128);
    std::vector<Nets> bytes;
    for (auto end = value.end(); end != value.begin(); end -= 8) bytes.emplace_back(end - 8, end);
    return bytes;
  }

  Nets add(Nets x, const Nets& y) {
    for (std::size_t i = 0; i < x.size(); ++i) x[i] = netlist_.exclusive_or(x[i], y[i]);
    return x;
  }

  Net sum_of(const Nets& nets, unsigned chosen) {
    Net sum = circuit::kZero;
    for (std::size_t i = 0; i < nets.size(); ++i) {
      if ((chosen >> i & 1) != 0) sum = netlist_.exclusive_or(sum, nets[i]);
    }
    return sum;
  }

  // Applies a function on numbers that is linear over GF(2).
  Nets linear(const Nets& x, const std::function<unsigned(unsigned)>& function) {
    std::vector<unsigned> rows(x.size());
    for (std::size_t i = 0; i < x.size(); ++i) {
      const unsigned column = function(1U << i);
      for (std::size_t k = 0; k < x.size(); ++k) rows[k] |= (column >> k & 1) << i;
    }
    Nets y;
    for (const unsigned row : rows) y.push_back(sum_of(x, row));
    return y;
  }

  // x, or its square, times the norm of the level above.
  Nets times_norm(std::size_t level, const Nets& x, bool square) {
    return linear(x, [&](unsigned coordinates) {
      const unsigned element = tower_.element(level, coordinates);
      return tower_.coordinates(level, field_product(field_product(element, square ? element : 1),
                                                     tower_.norm(level + 1)));
    });
  }

  Nets multiply(std::size_t level, const Nets& x, const Nets& y) {
    if (level == 0) return {netlist_.both(x[0], y[0])};
    const auto [a, b] = halves(x);
    const auto [c, d] = halves(y);
    const Nets left = add(a, b);
    const Nets shared = times_norm(level - 1, multiply(level - 1, left, add(c, d)), false);
    const Nets low = add(multiply(level - 1, a, c), shared);
    return joined(low, add(multiply(level - 1, b, d), shared));
  }

  // Found by exhaustive search. Each number picks a sum of the inputs and the products so far.
  Nets invert_nibble(Nets nets) {
    for (const auto& [left, right] : {std::pair(1U, 4U), {3, 24}, {2, 48}, {12, 18}, {8, 144}}) {
      const Net factor = sum_of(nets, left);
      nets.push_back(netlist_.both(factor, sum_of(nets, right)));
    }
    return {sum_of(nets, 396), sum_of(nets, 136), sum_of(nets, 99), sum_of(nets, 34)};
  }

  // The inverse of an element is its conjugate over its norm.
  Nets sbox(const Nets& byte) {
    const auto [a, b] =
        halves(linear(byte, [this](unsigned x) { return tower_.coordinates(3, x); }));
    const Nets product = multiply(2, a, b);
    const Nets scale = invert_nibble(add(product, times_norm(2, add(a, b), true)));
    const Nets low = multiply(2, b, scale);
    const Nets affine = linear(joined(low, multiply(2, a, scale)), [this](unsigned coordinates) {
      const unsigned twice = tower_.element(3, coordinates) * 0x101;
      return (twice ^ twice >> 4 ^ twice >> 5 ^ twice >> 6 ^ twice >> 7) & 0xFF;
    });
    return add(affine, constant(0x63));
  }

  std::vector<Nets> mix_columns(const std::vector<Nets>& state) {
    std::vector<Nets> mixed;
    for (std::size_t i = 0; i < 16; ++i) {
      const auto below = [&](std::size_t rows) { return state[i - i % 4 + (i + rows) % 4]; };
      const Nets doubled =
          linear(add(below(0), below(1)), [](unsigned x) { return field_product(x, 2); });
      mixed.push_back(add(add(add(doubled, below(1)), below(2)), below(3)));
    }
    return mixed;
  }

  circuit::Netlist netlist_;
  Tower tower_;
};

}  // namespace

circuit::Netlist aes128_netlist() { return AesBuilder().build(); }

}  // namespace oneof::builtin
