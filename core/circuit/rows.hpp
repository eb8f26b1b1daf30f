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

// A row of bytes for each instance of a slice.
class Rows {
 public:
  explicit Rows(std::size_t size);

  ByteSpan operator[](std::size_t instance) {
    return ByteSpan(bytes_).subspan(instance * stride_, stride_);
  }
  [[nodiscard]] std::size_t stride() const { return stride_; }

 private:
  std::size_t stride_;
  SecretBytes bytes_;
};

class RowReader {
 public:
  explicit RowReader(const Kernels& kernels) : slices_(*kernels.slices) {}

  void start(const std::uint8_t* first_row, std::size_t stride);
  void read(std::span<Slice> out) {
    // Most steps of a Bristol circuit have one wire.
    if (out.size() != 1 || unread_.empty()) return read_many(out);
    out[0] = unread_[0];
    unread_ = unread_.subspan(1);
  }

 private:
  void read_many(std::span<Slice> out);

  const kernels::Slices& slices_;
  SecretVector<Slice> tile_ = SecretVector<Slice>(kernels::kSliceBits);
  std::span<const Slice> unread_;
  const std::uint8_t* next_ = nullptr;
  std::size_t stride_ = 0;
};

class RowWriter {
 public:
  enum class Mode : std::uint8_t { kOverwrite, kAdd };

  explicit RowWriter(const Kernels& kernels, Mode mode = Mode::kOverwrite)
      : transpose_(mode == Mode::kAdd ? kernels.slices->add_transposed
                                      : kernels.slices->transpose) {}

  void start(std::uint8_t* first_row, std::size_t stride);
  void write(std::span<const Slice> in) {
    if (in.size() != 1 || pending_ + 1 == kernels::kSliceBits) return write_many(in);
    tile_[pending_++] = in[0];
  }
  // Writes what is pending, padded with zeros.
  void flush();

 private:
  void write_many(std::span<const Slice> in);

  decltype(kernels::Slices::transpose) transpose_;
  SecretVector<Slice> tile_ = SecretVector<Slice>(kernels::kSliceBits);
  std::size_t pending_ = 0;
  std::uint8_t* next_ = nullptr;
  std::size_t stride_ = 0;
};

}  // namespace oneof::circuit
