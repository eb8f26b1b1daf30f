#include "core/circuit/rows.hpp"

namespace oneof::circuit {

// An odd number of cache lines spreads the rows over all cache sets. There is room to read a
// slice's worth past `size`.
Rows::Rows(std::size_t size)
    : stride_(round_up(size + kernels::kSliceBytes, 64) | 64),
      bytes_(kernels::kSliceBits * stride_) {}

void RowReader::start(const std::uint8_t* first_row, std::size_t stride) {
  unread_ = {};
  next_ = first_row;
  stride_ = stride;
}

void RowReader::read_many(std::span<Slice> out) {
  while (!out.empty()) {
    if (unread_.empty()) {
      slices_.transpose(next_, stride_, writable_bytes_of(tile_).data(), sizeof(Slice));
      next_ += kernels::kSliceBytes;
      unread_ = tile_;
    }
    const std::size_t count = std::min(out.size(), unread_.size());
    std::copy_n(unread_.begin(), count, out.begin());
    unread_ = unread_.subspan(count);
    out = out.subspan(count);
  }
}

void RowWriter::start(std::uint8_t* first_row, std::size_t stride) {
  pending_ = 0;
  next_ = first_row;
  stride_ = stride;
}

void RowWriter::write_many(std::span<const Slice> in) {
  while (!in.empty()) {
    const std::size_t count = std::min(in.size(), tile_.size() - pending_);
    std::copy_n(in.begin(), count, &tile_[pending_]);
    pending_ += count;
    in = in.subspan(count);
    if (pending_ == tile_.size()) flush();
  }
}

void RowWriter::flush() {
  if (pending_ == 0) return;
  std::fill_n(tile_.data() + pending_, tile_.size() - pending_, Slice{});
  transpose_(bytes_of(tile_).data(), sizeof(Slice), next_, stride_);
  next_ += kernels::kSliceBytes;
  pending_ = 0;
}

}  // namespace oneof::circuit
