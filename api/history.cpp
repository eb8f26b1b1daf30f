#include "api/history.hpp"

#include "api/internals.hpp"
#include "api/signatures.hpp"
#include "oneof/groups.hpp"

namespace oneof {
namespace {

// Without the message that its file may hold.
Digest sealed_digest(const Signature& signature) {
  const auto encode = [](const auto& typed) { return typed.encode(); };
  return sha256(std::visit(encode, Internals::of(signature).typed));
}

}  // namespace

Seal Seal::decode(std::string_view file, const Group& group, const Options& options) {
  auto seal = decoded<group::Seal>(file);
  seal.check(history_of(group), compute_of(options));
  return Internals::wrap<Seal>(SealState{std::move(seal)});
}

Seal Seal::decode(std::string_view file, const Group& group) { return decode(file, group, {}); }

std::string Seal::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).seal.encode(), encoding);
}

std::size_t size_of(const Seal& seal) { return Internals::of(seal).seal.signatures.size(); }

bool is_covered_by(const Seal& seal, const std::vector<Seal>& others) {
  return std::ranges::all_of(Internals::of(seal).seal.signatures, [&](const Digest& digest) {
    return std::ranges::any_of(
        others, [&](const Seal& other) { return Internals::of(other).seal.lists(digest); });
  });
}

std::uint32_t prepare_roster(const Group& group, const Options& options) {
  const GroupState& state = Internals::of(group);
  const Compute compute = compute_of(options);
  if (options.seal) state.check_branch_of(Internals::of(*options.seal).seal);
  // Only the newest roster shows that the records hide no revocation.
  if (options.history && !options.roster) state.roster(group.roster(), compute);
  return state.roster(options.roster.value_or(group.roster()), compute)->header().number;
}

std::shared_ptr<const group::Roster> expected_roster(const Group& group, std::uint32_t named,
                                                     const Options& options) {
  const std::uint32_t usual = prepare_roster(group, options);
  const bool takes_named = options.history && !options.roster && named < usual;
  return Internals::of(group).roster(takes_named ? named : usual, compute_of(options));
}

bool may_be_by_revoked(const Signature& signature, const Group& group, const Options& options) {
  return options.history && !options.roster &&
         Internals::of(group).has_lost_members(signature.roster().value()) &&
         !(options.seal && Internals::of(*options.seal).seal.lists(sealed_digest(signature)));
}

const Group& later_of(const Group& first, const Group& second) {
  const bool is_first = first.roster() >= second.roster();
  const Group& later = is_first ? first : second;
  check_continues(later, is_first ? second : first);
  return later;
}

Sealed seal(const Group& group, const SecretKey& manager, const std::vector<Seal>& earlier,
            std::size_t count, const std::function<SignedMessage(std::size_t)>& load,
            const Options& options) {
  check_can_manage(group, manager, options);
  const group::History& history = history_of(group);
  const auto signed_list = [&](std::vector<Digest> signatures) {
    return Internals::wrap<Seal>(SealState{group::Seal::sign(
        history, std::move(signatures), Internals::of(manager).key, compute_of(options))});
  };
  std::vector<Digest> listed;
  for (const Seal& one : earlier) {
    const group::Seal& typed = Internals::of(one).seal;
    typed.check_branch(history);
    listed.insert(listed.end(), typed.signatures.begin(), typed.signatures.end());
  }
  if (count == 0) return {signed_list(std::move(listed)), {}};

  Options as_anyone = options;
  as_anyone.roster.reset();
  // It serves only for look-ups and never leaves this function, so it needs no proof.
  std::ranges::sort(listed);
  as_anyone.seal =
      Internals::wrap<Seal>(SealState{{history.header(history.newest()).mark(), listed, {}}});
  std::vector<Digest> digests(count);
  const auto load_and_hash = [&](std::size_t i) {
    SignedMessage item = load(i);
    digests[i] = sealed_digest(item.signature);
    return item;
  };
  Batch batch = verify_many(count, load_and_hash, group, as_anyone);
  for (std::size_t i = 0; i < count; ++i) {
    // That verdict is given only to a genuine signature, and takes no tracing.
    auto* verdict = std::get_if<Verdict>(&batch.results[i]);
    if (options.from_before && verdict != nullptr && *verdict == Verdict::kSinceRevoked)
      *verdict = Verdict::kValid;
    if (is_valid(batch.results[i])) listed.push_back(digests[i]);
  }
  return {signed_list(std::move(listed)), std::move(batch.results)};
}

std::size_t rosters_built(const Group& group) { return Internals::of(group).rosters_built(); }

}  // namespace oneof
