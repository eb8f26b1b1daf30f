#include "core/hash/domain.hpp"

#include "core/hash/transcript.hpp"

namespace oneof {

Domain::Domain(const Salt& salt, const Kernels& kernels)
    : salt_(salt),
      stream_salt_(Transcript("kkw stream salt").add("salt", salt).finish()),
      kernels_(kernels) {}

void Domain::set_counters(std::span<CounterBlock> blocks, StreamUse use, std::size_t execution,
                          std::size_t first_node, std::size_t first_block) const {
  CounterBlock start{};
  put(put(start, ByteView(stream_salt_).first(9)),
      big_endian<2>(static_cast<std::size_t>(use) << 12 | execution));
  put(ByteSpan(start).last(3), big_endian<3>(first_block));
  for (CounterBlock& block : blocks) {
    block = start;
    block[11] = static_cast<std::uint8_t>(first_node >> 8);
    block[12] = static_cast<std::uint8_t>(first_node++);
  }
}

void Domain::stream(const Seed& key, StreamUse use, std::size_t execution, std::size_t node,
                    ByteSpan out) const {
  CounterBlock counter;
  set_counters({&counter, 1}, use, execution, node);
  kernels_.aes->fold({key.data(), counter.data(), 1}, {out.size(), out.data()});
}

void Domain::hash(HashUse use, const MessageBatch& messages, std::span<Digest> digests) const {
  static constexpr std::array<std::string_view, 9> kLabels{
      "oneof kkw seed",   "oneof kkw parties", "oneof kkw preprocessing",
      "oneof kkw online", "oneof kkw node",    "oneof zkboo view",
      "oneof half gate",  "oneof vole seed",   "oneof vole tree"};
  std::array<std::uint8_t, 64> prefix{};
  put(prefix, bytes_of(kLabels.at(static_cast<std::size_t>(use))));
  put(ByteSpan(prefix).last(Salt::kSize), salt_);
  kernels_.sha->hash(prefix.data(), messages.first(digests.size()),
                     writable_bytes_of(digests).data());
}

}  // namespace oneof
