// Oblivious transfer over ristretto255, after Bellare and Micali, with one sender's key for all
// transfers as Naor and Pinkas have it (circuit spec 5.3). The choices are hidden perfectly. It
// commits the sender: its whole message follows from its seed and the labels. Not post-quantum.
#pragma once

#include "core/garble/half_gates.hpp"

namespace oneof::garble {

using Point = Bytes32<struct PointTag>;
using Scalar = Secret<Bytes32<struct ScalarTag>>;

struct Transfers {
  Point sender;
  std::vector<std::array<Label, 2>>
      encrypted;  // For each bit, its label for 0 and its label for 1.
};

class Receiver {
 public:
  Receiver(const Digest& session, ByteView choices, std::size_t count, const Seed& coins,
           unsigned threads);

  [[nodiscard]] const std::vector<Point>& request() const { return request_; }
  // Throws only if the sender's point is invalid, which no choice affects.
  [[nodiscard]] SecretVector<Label> open(const Transfers& transfers) const;

 private:
  Digest session_;
  ByteView choices_;
  unsigned threads_;
  std::vector<Scalar> keys_;
  std::vector<Point> request_;
};

// Throws if a point of the request is invalid.
Transfers answer(const Digest& session, const Seed& seed, std::span<const Point> request,
                 std::span<const Label> zero_labels, const Label& offset, unsigned threads);

}  // namespace oneof::garble
