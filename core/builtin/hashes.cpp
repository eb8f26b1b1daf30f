// SHA-256 and SHA-1 (FIPS 180-4) and MD5 (RFC 1321). Adding two words takes 31 AND gates, and
// each bitwise function one for each bit.
#include <cmath>

#include "core/builtin/builtin.hpp"
#include "core/hash/sha256_constants.hpp"

namespace oneof::builtin {
namespace {

using circuit::kOne;
using circuit::kZero;
using circuit::Net;
using circuit::Netlist;

using Word = std::array<Net, 32>;  // Least significant bit first.
using Words = std::vector<Word>;

Word constant_word(std::uint32_t value) {
  Word word{};
  for (std::size_t i = 0; i < word.size(); ++i) word[i] = (value >> i & 1) != 0 ? kOne : kZero;
  return word;
}

Word rotate_right(Word word, int distance) {
  std::rotate(word.begin(), word.begin() + distance, word.end());
  return word;
}

Word rotate_left(const Word& word, int distance) { return rotate_right(word, 32 - distance); }

Word shift_right(Word word, int distance) {
  std::fill_n(word.begin(), distance, kZero);
  return rotate_right(word, distance);
}

// Operands come in braces, which fixes the order of their gates; that of arguments is unspecified.
class WordLogic {
 public:
  explicit WordLogic(Netlist& netlist) : netlist_(netlist) {}

  Word parity(std::initializer_list<Word> words) {
    Word result = constant_word(0);
    for (const Word& word : words) {
      for (std::size_t i = 0; i < word.size(); ++i)
        result[i] = netlist_.exclusive_or(result[i], word[i]);
    }
    return result;
  }

  Word sum(std::initializer_list<Word> words) {
    Word result = constant_word(0);
    for (const Word& word : words) {
      Net carry = kZero;
      for (std::size_t i = 0; i < word.size(); ++i) {
        const Net left = netlist_.exclusive_or(result[i], carry);
        result[i] = netlist_.exclusive_or(left, word[i]);
        if (i + 1 == word.size()) break;
        const Net right = netlist_.exclusive_or(word[i], carry);
        carry = netlist_.exclusive_or(netlist_.both(left, right), carry);
      }
    }
    return result;
  }

  // y where x is set, and z elsewhere.
  Word choose(const Word& x, const Word& y, const Word& z) {
    Word difference = parity({y, z});
    for (std::size_t i = 0; i < x.size(); ++i) difference[i] = netlist_.both(x[i], difference[i]);
    return parity({difference, z});
  }

  Word majority(const Word& x, const Word& y, const Word& z) {
    return choose(parity({x, y}), z, x);
  }

 private:
  Netlist& netlist_;
};

enum class ByteOrder : std::uint8_t { kBig, kLittle };

// Where byte i of the message lies in its word.
std::size_t first_bit_of_byte(std::size_t i, ByteOrder order) {
  return 8 * (order == ByteOrder::kLittle ? i % 4 : 3 - i % 4);
}

Words padded_message(Netlist& netlist, std::size_t size, ByteOrder order) {
  const circuit::Nets message = netlist.add_input(8 * size);
  Words words(round_up(size + 9, 64) / 4, constant_word(0));
  for (std::size_t i = 0; i < size; ++i) {
    std::copy_n(&message[8 * (size - 1 - i)], 8, &words[i / 4][first_bit_of_byte(i, order)]);
  }
  words[size / 4][first_bit_of_byte(size, order) + 7] = kOne;
  words[words.size() - (order == ByteOrder::kBig ? 1 : 2)] =
      constant_word(static_cast<std::uint32_t>(8 * size));
  return words;
}

// The chaining that all three share. `rounds` turns a copy of the state and a block into the
// words to add to the state.
Netlist merkle_damgard(std::size_t size, ByteOrder order, std::span<const std::uint32_t> initial,
                       Words (*rounds)(WordLogic&, Words, Words)) {
  Netlist netlist;
  WordLogic logic(netlist);
  const Words message = padded_message(netlist, size, order);
  Words state;
  std::ranges::transform(initial, std::back_inserter(state), constant_word);
  for (auto block = message.begin(); block != message.end(); block += 16) {
    const Words mixed = rounds(logic, state, {block, block + 16});
    for (std::size_t i = 0; i < state.size(); ++i) state[i] = logic.sum({state[i], mixed[i]});
  }
  circuit::Nets digest;
  for (std::size_t i = 4 * state.size(); i-- > 0;) {
    std::copy_n(&state[i / 4][first_bit_of_byte(i, order)], 8, std::back_inserter(digest));
  }
  netlist.add_output(digest);
  return netlist;
}

Words sha256_rounds(WordLogic& logic, Words s, Words w) {
  const auto sigma = [&logic](const Word& x, int first, int second, const Word& third) {
    return logic.parity({rotate_right(x, first), rotate_right(x, second), third});
  };
  for (std::size_t t = 0; t < 64; ++t) {
    if (t >= 16) {
      w.push_back(logic.sum({sigma(w[t - 2], 17, 19, shift_right(w[t - 2], 10)), w[t - 7],
                             sigma(w[t - 15], 7, 18, shift_right(w[t - 15], 3)), w[t - 16]}));
    }
    const Word t1 =
        logic.sum({constant_word(kSha256.rounds[t]), w[t], s[7],
                   sigma(s[4], 6, 11, rotate_right(s[4], 25)), logic.choose(s[4], s[5], s[6])});
    const Word a = logic.sum(
        {t1, sigma(s[0], 2, 13, rotate_right(s[0], 22)), logic.majority(s[0], s[1], s[2])});
    s = {a, s[0], s[1], s[2], logic.sum({s[3], t1}), s[4], s[5], s[6]};
  }
  return s;
}

Words sha1_rounds(WordLogic& logic, Words s, Words w) {
  constexpr std::array<std::uint32_t, 4> kConstants{0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6};
  for (std::size_t t = 0; t < 80; ++t) {
    if (t >= 16)
      w.push_back(rotate_left(logic.parity({w[t - 3], w[t - 8], w[t - 14], w[t - 16]}), 1));
    const std::size_t stage = t / 20;
    const Word f = stage == 0   ? logic.choose(s[1], s[2], s[3])
                   : stage == 2 ? logic.majority(s[1], s[2], s[3])
                                : logic.parity({s[1], s[2], s[3]});
    s = {logic.sum({constant_word(kConstants[stage]), w[t], rotate_left(s[0], 5), f, s[4]}), s[0],
         rotate_left(s[1], 30), s[2], s[3]};
  }
  return s;
}

Word md5_function(WordLogic& logic, std::size_t stage, const Word& b, const Word& c,
                  const Word& d) {
  if (stage == 0) return logic.choose(b, c, d);
  if (stage == 1) return logic.choose(d, b, c);
  if (stage == 2) return logic.parity({b, c, d});
  return logic.parity({c, logic.choose(d, b, constant_word(UINT32_MAX))});
}

Words md5_rounds(WordLogic& logic, Words s, Words w) {
  constexpr std::array<int, 16> kRotations{7, 12, 17, 22, 5, 9,  14, 20,
                                           4, 11, 16, 23, 6, 10, 15, 21};
  for (std::size_t t = 0; t < 64; ++t) {
    const std::size_t stage = t / 16;
    const std::size_t word = std::array{t, 5 * t + 1, 3 * t + 5, 7 * t}[stage] % 16;
    const auto sine = static_cast<std::uint32_t>(std::ldexp(std::abs(std::sin(double(t + 1))), 32));
    const Word mixed = logic.sum(
        {constant_word(sine), w[word], s[0], md5_function(logic, stage, s[1], s[2], s[3])});
    s = {s[3], logic.sum({s[1], rotate_left(mixed, kRotations[4 * stage + t % 4])}), s[1], s[2]};
  }
  return s;
}

// MD5 starts from the first four.
constexpr std::array<std::uint32_t, 5> kSha1Initial{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476,
                                                    0xc3d2e1f0};

}  // namespace

Netlist sha256_netlist(std::size_t message_bytes) {
  return merkle_damgard(message_bytes, ByteOrder::kBig, kSha256.initial, sha256_rounds);
}

Netlist sha1_netlist(std::size_t message_bytes) {
  return merkle_damgard(message_bytes, ByteOrder::kBig, kSha1Initial, sha1_rounds);
}

Netlist md5_netlist(std::size_t message_bytes) {
  return merkle_damgard(message_bytes, ByteOrder::kLittle, std::span(kSha1Initial).first(4),
                        md5_rounds);
}

}  // namespace oneof::builtin
