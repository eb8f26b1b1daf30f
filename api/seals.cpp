#include "api/internals.hpp"

namespace oneof {

Seal Seal::decode(std::string_view file, const Group& group, ThreadOptions options) {
  auto seal = decoded<group::Seal>(file);
  seal.check(history_of(group), compute_of(options));
  return Internals::wrap<Seal>(SealState{std::move(seal)});
}

std::string Seal::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).seal.encode(), encoding);
}

std::size_t Seal::size() const { return Internals::of(*this).seal.signatures.size(); }

bool Seal::is_covered_by(const std::vector<Seal>& others) const {
  return std::ranges::all_of(Internals::of(*this).seal.signatures, [&](const Digest& digest) {
    return std::ranges::any_of(
        others, [&](const Seal& other) { return Internals::of(other).seal.lists(digest); });
  });
}

std::vector<Seal> Group::seals() const {
  std::vector<Seal> seals;
  for (const group::Seal& seal : Internals::of(*this).file.seals)
    seals.push_back(Internals::wrap<Seal>(SealState{seal}));
  return seals;
}

Group Group::with_seal(const Seal& seal) const {
  Internals::of(seal).seal.check_branch(history_of(*this));
  group::GroupFile file = Internals::of(*this).file;
  file.merge(Internals::of(seal).seal);
  return wrap_group(std::move(file));
}

std::vector<Digest> listed_in(const std::vector<Seal>& seals) {
  std::vector<Digest> listed;
  for (const Seal& seal : seals)
    std::ranges::copy(Internals::of(seal).seal.signatures, std::back_inserter(listed));
  std::ranges::sort(listed);
  return listed;
}

Sealed seal(const Group& group, const SecretKey& manager, const std::vector<Seal>& earlier,
            std::size_t count, const Loader<SignedMessage>& load, const Sealing& options) {
  check_manager(group, manager);
  std::vector<Seal> kept = group.seals();
  for (const Seal& one : earlier) {
    Internals::of(one).seal.check_branch(history_of(group));
    kept.push_back(one);
  }
  std::vector<Digest> listed = listed_in(kept);

  Batch batch;
  batch.shown.resize(count);
  std::vector<Digest> digests(count);
  const Compute compute = compute_of(options);
  const VerifierState as_anyone = Internals::of(Verifier(group, {.threads = options.threads}));
  batch.results = check_each(count, compute, [&](std::size_t i, const Compute& share) {
    const SignedMessage item = load(i);
    digests[i] = digest_of(item.signature);
    const Verdict verdict = verify(item.signature, as_anyone, item.message, share).verdict;
    // Only a genuine signature gets kSinceRevoked, so we can seal it without tracing its signer.
    const bool is_vouched_for =
        verdict == Verdict::kSinceRevoked &&
        (options.from_before || std::ranges::binary_search(listed, digests[i]));
    if (verdict != Verdict::kValid && !is_vouched_for) return verdict;
    batch.shown[i] = item.signature.unverified_claims();
    return Verdict::kValid;
  });
  for (std::size_t i = 0; i < count; ++i) {
    if (batch.shown[i]) listed.push_back(digests[i]);
  }
  if (std::ranges::all_of(batch.results, is_valid)) batch.verdict = Verdict::kValid;
  group::Seal made =
      group::Seal::sign(history_of(group), std::move(listed), Internals::of(manager).key, compute);
  return {Internals::wrap<Seal>(SealState{std::move(made)}), std::move(batch)};
}

}  // namespace oneof
