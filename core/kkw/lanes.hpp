// Where the executions of a batch lie among the 256 instances of a slice. Each word of the slice
// serves a few executions, in the lanes that kernels::Slices::cross_multiply describes: lane 0
// for the total of their tapes, and lane 1 + d for one side of split d.
#pragma once

#include <bit>

#include "core/kernels/kernels.hpp"
#include "core/kkw/parameters.hpp"

namespace oneof::kkw {

class Lanes {
 public:
  static constexpr std::size_t kTotal = 0;
  static constexpr std::size_t of_split(std::size_t split) { return 1 + split; }

  // 256 executions; enough to check their preprocessing.
  static Lanes total_only() { return {0, kWordBits}; }
  // 36 executions of 64 parties.
  static Lanes with_shares(const Parameters& parameters) {
    return {parameters.splits(), kOffsetBit / (1 + parameters.splits())};
  }

  [[nodiscard]] std::size_t splits() const { return splits_; }
  [[nodiscard]] unsigned width() const { return static_cast<unsigned>(width_); }
  [[nodiscard]] std::size_t capacity() const { return kernels::kSliceWords * width_; }

  [[nodiscard]] std::size_t instance(std::size_t lane, std::size_t slot) const {
    return instance_at(slot / width_, lane * width_ + slot % width_);
  }
  static std::size_t offset_instance(std::size_t word) { return instance_at(word, kOffsetBit); }

  // A wire that is 1 there and 0 elsewhere.
  static Slice one_in_offset() { return in_each_word(std::uint64_t{1} << kOffsetBit); }
  [[nodiscard]] Slice one_in_total() const {
    return in_each_word(~std::uint64_t{0} >> (kWordBits - width_));
  }

 private:
  static constexpr std::size_t kWordBits = 64;
  static constexpr std::size_t kOffsetBit = kWordBits - 1;

  Lanes(std::size_t splits, std::size_t width) : splits_(splits), width_(width) {}

  // Instances count from the top bit of each byte.
  static std::size_t instance_at(std::size_t word, std::size_t bit) {
    return kWordBits * word + (bit ^ (std::endian::native == std::endian::little ? 7 : 63));
  }
  static Slice in_each_word(std::uint64_t bits) { return {{bits, bits, bits, bits}}; }

  std::size_t splits_;
  std::size_t width_;
};

}  // namespace oneof::kkw
