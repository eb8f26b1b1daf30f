// Collecting, unwrapping and counting a bundle (spec 13.6 and 13.7).
#include "api/polls.hpp"
#include "core/base/encoding.hpp"
#include "poll/telling.hpp"

namespace oneof {
namespace {

Bundle wrap_bundle(polls::Bundle bundle) {
  return Internals::wrap<Bundle>(BundleState{std::move(bundle)});
}

// What a bundle of this poll holds for a ballot, or why it holds nothing.
std::variant<Bytes, Verdict> entry_for(const Ballot& ballot, const polls::Poll& poll,
                                       std::size_t envelope_size) {
  const auto& typed = Internals::of(ballot).typed;
  if (std::visit([](const auto& one) { return one.poll; }, typed) != poll.id)
    return Verdict::kWrongPoll;
  if (ballot.is_in_envelope() == poll.tellers.empty()) return Verdict::kWrongKind;
  if (poll.tellers.empty()) return std::get<polls::Ballot>(typed).encode();
  const Bytes& layers = std::get<polls::Envelope>(typed).layers;
  if (layers.size() != envelope_size) return Verdict::kInvalidProof;
  return layers;
}

std::size_t envelope_size_of(const polls::Poll& poll) {
  return poll.tellers.empty() ? 0 : polls::layers_size(poll, 0);
}

[[noreturn]] void refuse_turn(const polls::Poll& poll, std::size_t place) {
  throw Error(ErrorCode::kOutOfTurn, "the bundle must go to teller " + std::to_string(place + 1) +
                                         " of " + std::to_string(poll.tellers.size()) + ", '" +
                                         poll.tellers[place].name + "', next");
}

}  // namespace

Bundle Bundle::read(std::uint64_t size, const polls::ReadAt& read_at,
                    const BundleOptions& options) {
  // The head of a bundle with all 16 turns has far less.
  constexpr std::uint64_t kMaxHeadBytes = std::uint64_t{512} * 1024;
  Bytes start(static_cast<std::size_t>(std::min(size, kMaxHeadBytes)));
  read_at(0, start);
  Reader in(start);
  formats::FileReader fields(in);
  formats::expect_kind(fields.header(), polls::BundleFile::kKind);
  polls::BundleHead head;
  head.fields(fields);
  return wrap_bundle(polls::Bundle::in_file(std::move(head), start.size() - in.take_rest().size(),
                                            size, read_at, compute_of(options).threads,
                                            options.progress));
}

Bundle Bundle::decode(std::string_view file, ThreadOptions options) {
  // A binary bundle is not searched for blocks, since the files inside it are its entries.
  const auto binary = std::make_shared<const SecretBytes>(
      has_magic(bytes_of(file)) ? copy_of(file)
                                : formats::to_binary(copy_of(file), polls::BundleFile::kKind));
  const auto read_at = [binary](std::uint64_t offset, ByteSpan buffer) {
    put(buffer, ByteView(*binary).subspan(static_cast<std::size_t>(offset), buffer.size()));
  };
  return read(binary->size(), read_at, {options.threads});
}

void Bundle::write(const std::function<void(ByteView)>& append,
                   const BundleOptions& options) const {
  Internals::of(*this).bundle.write(append, compute_of(options).threads, options.progress);
}

std::string Bundle::encode(Encoding encoding) const {
  Writer binary;
  write([&](ByteView piece) {
    formats::check_readable_size(binary.written().size() + piece.size());
    binary.bytes(piece);
  });
  return encoded(binary.written(), encoding);
}

std::string Bundle::digest() const { return stages().back().digest; }

std::size_t Bundle::size() const { return Internals::of(*this).bundle.digests.size(); }

Ballot Bundle::ballot(std::size_t index) const {
  if (index >= size()) throw_usage("the bundle has no such entry");
  return wrap_ballot(formats::decode<polls::Ballot>(Internals::of(*this).bundle.entry(index)));
}

std::vector<BundleStage> Bundle::stages() const {
  std::vector<BundleStage> stages;
  for (const polls::Stage& stage : Internals::of(*this).bundle.head.stages)
    stages.push_back({to_hex(stage.digest), stage.entries});
  return stages;
}

Collected collect(const Poll& poll, std::size_t count, const Loader<Ballot>& load,
                  const BundleOptions& options) {
  const polls::Poll& typed = Internals::of(poll).poll;
  const auto entry_at = [poll, load, size = envelope_size_of(typed)](std::size_t i) {
    return entry_for(load(i), Internals::of(poll).poll, size);
  };
  std::vector<std::optional<Digest>> digests(count);
  std::vector<Result> results =
      check_each(count, compute_of(options), [&](std::size_t i, const Compute& /*share*/) {
        if (options.progress) options.progress(i, count);
        const auto entry = entry_at(i);
        if (const auto* refusal = std::get_if<Verdict>(&entry)) return *refusal;
        digests[i] = sha256(std::get<Bytes>(entry));
        return Verdict::kValid;
      });
  const auto fetch = [entry_at](std::size_t i) {
    auto entry = entry_at(i);
    auto* bytes = std::get_if<Bytes>(&entry);
    return bytes != nullptr ? std::move(*bytes) : Bytes();
  };
  return {wrap_bundle(polls::sorted_set_of({typed.id, {}, {}}, digests, fetch)),
          std::move(results)};
}

Verdict check_collected(const Poll& poll, const Bundle& bundle, const Ballot& ballot) {
  const polls::Poll& typed = Internals::of(poll).poll;
  const polls::Bundle& published = Internals::of(bundle).bundle;
  if (published.head.turns() != 0) {
    throw_usage(
        "a teller has shuffled this bundle; look in the one that the collector published, or count "
        "the last one with your receipt");
  }
  polls::check_chain(published.head, typed, {1});
  const auto entry = entry_for(ballot, typed, envelope_size_of(typed));
  if (const auto* refusal = std::get_if<Verdict>(&entry)) return *refusal;
  return std::ranges::binary_search(published.digests, sha256(std::get<Bytes>(entry)))
             ? Verdict::kValid
             : Verdict::kBallotAbsent;
}

Teller next_teller(const Poll& poll, const Bundle& bundle, std::string_view published) {
  const polls::Poll& typed = Internals::of(poll).poll;
  const polls::BundleHead& head = Internals::of(bundle).bundle.head;
  const Digest expected = pasted_digest(published, "a bundle's digest");
  if (typed.tellers.empty())
    throw_usage("this poll has no tellers, so there is nothing to unwrap; count the bundle");
  polls::check_chain(head, typed, {1});
  if (head.stages.front().digest != expected) {
    throw Error(ErrorCode::kWrongId,
                "this bundle does not come from the one with that digest; do not unwrap it");
  }
  if (head.turns() == typed.tellers.size())
    throw Error(ErrorCode::kOutOfTurn, "all tellers have had their turn; count this bundle");
  if (!typed.is_closed()) {
    throw Error(ErrorCode::kPollOpen, "the poll is open until " + poll.closes().value() +
                                          ", and no envelope may be unwrapped before then");
  }
  return poll.tellers()[head.turns()];
}

Bundle unwrap(const SecretKey& key, const Poll& poll, const Bundle& bundle,
              std::string_view published, const RememberInput& remember,
              const BundleOptions& options) {
  const polls::Poll& typed = Internals::of(poll).poll;
  const auto kept = std::make_shared<const Bundle>(bundle);
  const std::shared_ptr<const polls::Bundle> input(kept, &Internals::of(*kept).bundle);
  if (!remember) throw_usage("a teller must remember which bundle they unwrap");
  if (next_teller(poll, bundle, published).key() != key.public_key())
    refuse_turn(typed, input->head.turns());
  remember(bundle.digest());
  return wrap_bundle(polls::take_turn(Internals::of(key).key, typed, input, compute_of(options),
                                      options.progress));
}

void check_is_countable(const Poll& poll, const std::optional<Bundle>& bundle,
                        ThreadOptions options) {
  const polls::Poll& typed = Internals::of(poll).poll;
  if (bundle) {
    const polls::BundleHead& head = Internals::of(*bundle).bundle.head;
    polls::check_chain(head, typed, compute_of(options));
    if (head.turns() < typed.tellers.size()) refuse_turn(typed, head.turns());
  } else if (!typed.tellers.empty()) {
    throw_usage(
        "this poll has tellers, so only the last teller's bundle can be counted. First collect the "
        "envelopes into a bundle, which each teller then unwraps");
  }
  typed.voters->refuse_zero_key();
}

Tally count_bundle(const Poll& poll, const Bundle& bundle, const BundleOptions& options) {
  check_is_countable(poll, bundle, {options.threads});
  const auto load = [&](std::size_t i) {
    if (options.progress) options.progress(i, bundle.size());
    return bundle.ballot(i);
  };
  Tally tally = tally_of(Internals::of(poll).poll, bundle.size(), load, {options.threads});
  // An entry that could not be fetched is no bad ballot: it would make this count a wrong one.
  for (const Result& result : tally.results) {
    const auto* error = std::get_if<Error>(&result);
    if (error != nullptr && error->code() == ErrorCode::kMissingInput) throw Error(*error);
  }
  return tally;
}

}  // namespace oneof
