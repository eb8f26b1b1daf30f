// A ballot inside one layer of encryption for each teller (spec 13.5).
#pragma once

#include "poll/ballot.hpp"

namespace oneof::polls {

struct Envelope {
  static constexpr Kind kKind{32};

  PollId poll;
  Bytes layers;  // The first teller's is outermost.

  static Envelope around(const Ballot& ballot, const Poll& poll);

  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file({kKind}, *this); }
};

// The length of every envelope's layers once so many tellers have had their turn. An entry of
// another length could be followed through the shuffles.
std::size_t layers_size(const Poll& poll, std::size_t turns);

// Adds the layer of the teller at `place`, counted from 0.
SecretBytes with_layer(ByteView inside, const Poll& poll, std::size_t place);
// Gives nothing if the layer does not open, or is for another poll or place. Otherwise a decoy poll
// would get this one's envelopes opened.
std::optional<Bytes> without_layer(ByteView layers, const Recipient& teller, const PollId& poll,
                                   std::size_t place);

}  // namespace oneof::polls
