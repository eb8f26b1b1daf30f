// Between rows, where each of 256 instances has a bit string of its own, and slices, where each
// bit position has one. Rows are touched 32 bytes at a time, so they need that much padding.
// A stride of zero stands for 256 equal rows.
#pragma once

#include "core/base/secret.hpp"
#include "core/kernels/kernels.hpp"

namespace oneof::circuit {

// The bytes that `bits` bits take in a row, padding included.
constexpr std::size_t padded_row(std::size_t bits) {
  return divide_up(bits, kernels::kSliceBits) * kernels::kSliceBytes;
}

class RowReader {
 public:
  explicit RowReader(const Kernels& kernels) : slices_(*kernels.slices) {}

  void start(const std::uint8_t* first_row, std::size_t stride);
  void read(std::span<Slice> out);

 private:
  const kernels::Slices& slices_;
  SecretVector<Slice> tile_ = SecretVector<Slice>(kernels::kSliceBits);
  std::span<const Slice> unread_;
  const std::uint8_t* next_ = nullptr;
  std::size_t stride_ = 0;
};

class RowWriter {
 public:
  explicit RowWriter(const Kernels& kernels) : slices_(*kernels.slices) {}

  void start(std::uint8_t* first_row, std::size_t stride);
  void write(std::span<const Slice> in);
  // Writes what is pending, padded with zeros.
  void flush();

 private:
  const kernels::Slices& slices_;
  SecretVector<Slice> tile_ = SecretVector<Slice>(kernels::kSliceBits);
  std::size_t pending_ = 0;
  std::uint8_t* next_ = nullptr;
  std::size_t stride_ = 0;
};

}  // namespace oneof::circuit
