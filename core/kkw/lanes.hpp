// Where the folds of a batch lie among the 256 instances of a slice. README.md explains the words.
// Each word of a slice serves width() executions. With 64 parties, from its top bit down:
//
//   | true bit | share of split 5 | ... | share of split 0 | total  |
//   |  1 bit   |      9 bits      |     |      9 bits      | 9 bits |
#pragma once

#include <bit>

#include "core/kernels/kernels.hpp"
#include "core/kkw/parameters.hpp"

namespace oneof::kkw {

class Lanes {
 public:
  static constexpr std::size_t kTotal = 0;
  static constexpr std::size_t of_split(std::size_t split) { return 1 + split; }

  // Room for 256 executions. Preprocessing needs no shares.
  static Lanes total_only() { return {0, kWordBits}; }
  // Room for fewer: 36 executions of 64 parties.
  static Lanes with_shares(const Parameters& parameters) {
    return {parameters.splits(), kTrueBit / (1 + parameters.splits())};
  }

  [[nodiscard]] std::size_t splits() const { return splits_; }
  [[nodiscard]] unsigned width() const { return static_cast<unsigned>(width_); }
  [[nodiscard]] std::size_t capacity() const { return kernels::kSliceWords * width_; }

  [[nodiscard]] std::size_t instance(std::size_t lane, std::size_t slot) const {
    return instance_at(slot / width_, lane * width_ + slot % width_);
  }
  static std::size_t true_bit_instance(std::size_t word) { return instance_at(word, kTrueBit); }

  // The constant 1 has no mask, so it is set only where the value of a wire is kept.
  static Slice one_in_true_bit() { return in_each_word(std::uint64_t{1} << kTrueBit); }
  [[nodiscard]] Slice one_in_total() const {
    return in_each_word(~std::uint64_t{0} >> (kWordBits - width_));
  }

 private:
  static constexpr std::size_t kWordBits = 64;
  static constexpr std::size_t kTrueBit = kWordBits - 1;

  Lanes(std::size_t splits, std::size_t width) : splits_(splits), width_(width) {}

  // Lanes count from the lowest bit of a word, but instances from the top bit of each byte.
  static std::size_t instance_at(std::size_t word, std::size_t bit) {
    return kWordBits * word + (bit ^ (std::endian::native == std::endian::little ? 7 : 63));
  }
  static Slice in_each_word(std::uint64_t bits) { return {{bits, bits, bits, bits}}; }

  std::size_t splits_;
  std::size_t width_;
};

}  // namespace oneof::kkw
