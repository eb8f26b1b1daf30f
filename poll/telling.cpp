#include "poll/telling.hpp"

#include "core/base/locked.hpp"
#include "core/base/parallel.hpp"
#include "poll/envelope.hpp"

namespace oneof::polls {
namespace {

[[noreturn]] void refuse_bundle(const std::string& cause) {
  throw Error(ErrorCode::kInvalidBundle, cause);
}

}  // namespace

systems::Statement turn_statement(const Poll& poll, const BundleHead& head, std::size_t place) {
  Transcript turn("turn");
  turn.add("poll", poll.id);
  for (const Stage& stage : std::span(head.stages).first(place + 2))
    turn.add("digest", stage.digest).add("entries", stage.entries);
  return ring::key_statement(BundleFile::kHeader, poll.tellers[place].key, turn.finish());
}

void check_chain(const BundleHead& head, const Poll& poll, const Compute& compute) {
  if (head.poll != poll.id) refuse_bundle("the bundle is for another poll");
  if (head.turns() > poll.tellers.size())
    refuse_bundle("the bundle has more turns than the poll has tellers");
  for (std::size_t place = 0; place < head.turns(); ++place) {
    const std::string teller = "the teller '" + poll.tellers[place].name + "'";
    if (!turn_statement(poll, head, place).is_proven_by(head.proofs[place], compute))
      refuse_bundle("the bundle is not as " + teller + " signed it");
    if (head.stages[place + 1].entries > head.stages[place].entries)
      refuse_bundle(teller + " passed on more entries than they were given");
  }
}

Bundle take_turn(const ring::SecretKey& key, const Poll& poll,
                 const std::shared_ptr<const Bundle>& input, const Compute& compute,
                 const Progress& progress) {
  const std::size_t place = input->head.turns();
  const auto open = [input, place, teller = locked_copy(recipient_for(key)),
                     size = layers_size(poll, place)](std::size_t i) -> std::optional<Bytes> {
    const Bytes layers = input->entry(i);
    if (layers.size() != size) return std::nullopt;
    return without_layer(layers, *teller, input->head.poll, place);
  };
  // Each entry is opened once for its digest, and again when it is written. So no file ever holds
  // opened entries in the order of the input.
  SecretVector<std::optional<Digest>> digests(input->digests.size());
  for_each_number(digests.size(), compute.threads, progress, [&](std::size_t i) {
    if (const std::optional<Bytes> inside = open(i)) digests[i] = sha256(*inside);
  });
  Bundle output = sorted_set_of(input->head, digests,
                                [open](std::size_t i) { return open(i).value_or(Bytes()); });
  output.head.proofs.push_back(turn_statement(poll, output.head, place)
                                   .prove(BitString(key), random_value<Entropy>(), compute));
  return output;
}

}  // namespace oneof::polls
