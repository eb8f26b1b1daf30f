#include "poll/envelope.hpp"

namespace oneof::polls {
namespace {

using Label = std::array<std::uint8_t, PollId::kSize + 1>;

Label label_of(const PollId& poll, std::size_t place) {
  Label label{};
  put(put(label, poll), big_endian<1>(place));
  return label;
}

}  // namespace

Envelope Envelope::around(const Ballot& ballot, const Poll& poll) {
  Bytes clear = ballot.encode();
  SecretBytes layers(clear.size());
  put(layers, clear);
  wipe(clear.data(), clear.size());
  for (std::size_t place = poll.tellers.size(); place-- > 0;)
    layers = with_layer(layers, poll, place);
  wipe_stack();
  return {poll.id, {layers.begin(), layers.end()}};
}

void Envelope::fields(Fields& list) {
  list.hex("poll_id", poll);
  list.counted_bytes("layers", layers);
}

std::size_t layers_size(const Poll& poll, std::size_t turns) {
  return ballot_size(poll) +
         (poll.tellers.size() - turns) * (kPublicEncryptionOverhead + sizeof(Label));
}

SecretBytes with_layer(ByteView inside, const Poll& poll, std::size_t place) {
  SecretBytes plaintext(sizeof(Label) + inside.size());
  put(put(plaintext, label_of(poll.id, place)), inside);
  // Teller::check() has refused each key that this fails for.
  return encrypt_to(poll.tellers[place].encryption_key, plaintext).value();
}

std::optional<Bytes> without_layer(ByteView layers, const Recipient& teller, const PollId& poll,
                                   std::size_t place) {
  const std::optional<SecretBytes> plaintext = teller.decrypt(layers);
  const Label label = label_of(poll, place);
  if (!plaintext || !text_of(*plaintext).starts_with(text_of(label))) return std::nullopt;
  return Bytes(plaintext->begin() + sizeof(Label), plaintext->end());
}

}  // namespace oneof::polls
