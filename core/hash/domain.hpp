// Salts and separates every use of AES and SHA-256 within one proof (spec 4.1), so that work
// against one seed or commitment is of no use against another.
#pragma once

#include "core/base/secret.hpp"
#include "core/kernels/kernels.hpp"

namespace oneof {

using Salt = Bytes32<struct SaltTag>;
using Seed = Bytes32<struct SeedTag>;
using CounterBlock = std::array<std::uint8_t, 16>;

enum class StreamUse : std::uint8_t {
  kMasterTree = 1,
  kPartyTree = 2,
  kTape = 3,
  kBlinder = 4,
  kZkbooSeeds = 5,
  kZkbooTape = 6,
  kLabels = 7,
  kVoleTree = 8,
  kVoleTape = 9,
  kVoleMatrix = 10,
  kVoleWeights = 11,
  kVoleRoots = 12,
};
enum class HashUse : std::uint8_t {
  kSeed,
  kParties,
  kPreprocessing,
  kOnline,
  kTreeNode,
  kZkbooView,
  kHalfGate,
  kVoleSeed,
  kVoleTree,
};

// Room for messages of one size, laid out as the SHA-256 kernels need.
class MessageBatch {
 public:
  MessageBatch(std::size_t capacity, std::size_t size)
      : size_(size), stride_(round_up(size + 1, 64)), bytes_(capacity * stride_ + 64) {}

  ByteSpan operator[](std::size_t i) { return ByteSpan(bytes_).subspan(i * stride_, size_); }
  [[nodiscard]] kernels::Messages first(std::size_t count) const {
    return {bytes_.data(), size_, stride_, count};
  }

 private:
  std::size_t size_;
  std::size_t stride_;
  SecretBytes bytes_;
};

class Domain {
 public:
  Domain(const Salt& salt, const Kernels& kernels);

  [[nodiscard]] const Kernels& kernels() const { return kernels_; }

  // The blocks that start the streams of consecutive nodes, or resume them at a later block.
  void set_counters(std::span<CounterBlock> blocks, StreamUse use, std::size_t execution,
                    std::size_t first_node, std::size_t first_block = 0) const;

  // Fills `out`, a multiple of 32 bytes, from one stream.
  void stream(const Seed& key, StreamUse use, std::size_t execution, std::size_t node,
              ByteSpan out) const;

  // Fills `digests` from as many messages.
  void hash(HashUse use, const MessageBatch& messages, std::span<Digest> digests) const;

 private:
  Salt salt_;
  Digest stream_salt_;
  Kernels kernels_;
};

}  // namespace oneof
