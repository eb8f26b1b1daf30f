#include "api/opening.hpp"

#include <set>

#include "api/internals.hpp"
#include "api/keys.hpp"

namespace oneof {
namespace {

std::optional<FoundSigner> search_roster(const group::Signature& signature,
                                         const group::Roster& roster, const TracingKeys& known,
                                         const Compute& compute) {
  const auto entries = roster.entries();
  std::vector<ring::SecretKey> keys;
  keys.reserve(entries.size());
  for (const group::Entry& entry : entries) {
    const SecretKey* key = known.find({entry.tracing.bytes});
    keys.push_back(key != nullptr ? Internals::of(*key).key : ring::SecretKey());
  }
  const auto place = group::find_signer(signature, roster, keys, compute);
  if (!place) return std::nullopt;
  return FoundSigner{signature.roster.number,
                     {entries[*place].tracing.bytes},
                     {entries[*place].member.bytes},
                     wrap_key(keys[*place])};
}

}  // namespace

Opening Opening::decode(std::string_view file) {
  return Internals::wrap<Opening>(OpeningState{decoded<group::OpeningProof>(file)});
}

std::string Opening::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).proof.encode(), encoding);
}

PublicKey Opening::signer() const { return {Internals::of(*this).proof.entry.member.bytes}; }

TracingKeys::TracingKeys(const TracingSecrets& secrets, const Group& group, ThreadOptions options) {
  std::vector<SecretKey> keys = tracing_keys_from(secrets.seeds, group, options);
  keys.insert(keys.end(), secrets.keys.begin(), secrets.keys.end());
  const std::vector<PublicKey> public_keys = public_keys_of(keys, options);
  keys_.reserve(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) keys_.emplace_back(public_keys[i], keys[i]);
  std::ranges::sort(keys_, {}, &Pair::first);
}

const SecretKey* TracingKeys::find(const PublicKey& tracing) const {
  const auto found = std::ranges::lower_bound(keys_, tracing, {}, &Pair::first);
  return found != keys_.end() && found->first == tracing ? &found->second : nullptr;
}

std::size_t TracingKeys::count_untraceable(const Group& group) const {
  std::set<ring::PublicKey> members;  // One who was readmitted has several records.
  for (const group::Record& record : history_of(group).records) {
    if (find({record.entry.tracing.bytes}) == nullptr) members.insert(record.entry.member);
  }
  return members.size();
}

Search find_signer(const Signature& signature, const Group& group, const Message& message,
                   const TracingKeySource& source, const Tracing& options) {
  const auto* typed = signature_as<group::Signature>(signature);
  if (typed == nullptr) return {Verdict::kWrongKind, {}};
  const std::uint32_t number = std::min(typed->roster.number, group.roster());
  const Verifier verifier(group, {.threads = options.threads, .accept = RosterNumber{number}});
  const Verdict verdict = verify(signature, verifier, message).verdict;
  if (verdict != Verdict::kValid) return {verdict, {}};
  if (options.roster_only.value_or(number) != number) return {Verdict::kWrongRoster, {}};
  const Compute compute = compute_of(options);
  return {verdict,
          search_roster(*typed, *Internals::of(group).roster(number, compute), source(), compute)};
}

Opening prove_opening(const Signature& signature, const FoundSigner& signer,
                      const Tracing& options) {
  return Internals::wrap<Opening>(OpeningState{group::prove_opening(
      std::get<group::Signature>(Internals::of(signature).typed),
      {{signer.tracing.bytes}, {signer.member.bytes}}, Internals::of(signer.tracing_key).key,
      options.suite, compute_of(options))});
}

Traced trace(const Signature& signature, const Group& group, const Message& message,
             const std::vector<SecretKey>& tracing_keys, const Tracing& options) {
  std::optional<TracingKeys> sorted;
  const auto source = [&]() -> const TracingKeys& {
    return sorted.emplace(TracingSecrets{{}, tracing_keys}, group, ThreadOptions{options.threads});
  };
  const Search search = find_signer(signature, group, message, source, options);
  if (search.verdict != Verdict::kValid) return {search.verdict, {}};
  if (!search.signer) {
    throw Error(ErrorCode::kNotFound, "the signer's tracing key is not among those given");
  }
  return {search.verdict, prove_opening(signature, *search.signer, options)};
}

}  // namespace oneof
