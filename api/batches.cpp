// Verifying many signatures, and what their tags and pen names show together.
#include "api/internals.hpp"

namespace oneof {
namespace {

// Verifies each signature. The caller decides the verdict on the whole batch.
Batch check_all(std::size_t count, const Loader<SignedMessage>& load,
                const VerifierState& verifier) {
  if (count == 0) throw_usage("there is no signature to verify");
  Batch batch;
  batch.shown.resize(count);
  batch.results = check_each(count, compute_of(verifier), [&](std::size_t i, const Compute& share) {
    const SignedMessage item = load(i);
    Verified verified = verify(item.signature, verifier, item.message, share);
    batch.shown[i] = std::move(verified.shown);
    return verified.verdict;
  });
  for (std::size_t i = 0; i < count; ++i) {
    const std::optional<Facts>& shown = batch.shown[i];
    if (shown && shown->tag) batch.shared_tags[*shown->tag].push_back(i);
    if (shown && shown->pen_name) batch.pen_names[*shown->pen_name].push_back(i);
  }
  if (verifier.is_cosignature) batch.signers = batch.shared_tags.size();
  std::erase_if(batch.shared_tags, [](const auto& entry) { return entry.second.size() == 1; });
  return batch;
}

}  // namespace

std::vector<Result> check_each(std::size_t count, const Compute& compute,
                               const std::function<Verdict(std::size_t, const Compute&)>& check) {
  const Compute share{
      static_cast<unsigned>(divide_up(compute.threads, std::max<std::size_t>(count, 1)))};
  std::vector<Result> results(count);
  share_jobs(compute.threads, count, [&](Jobs& jobs) {
    while (const auto job = jobs.next()) {
      try {
        results[*job] = check(*job, share);
      } catch (const Error& error) {
        results[*job] = error;
      }
    }
  });
  return results;
}

Batch verify_many(std::size_t count, const Loader<SignedMessage>& load, const Verifier& verifier) {
  Batch batch = check_all(count, load, Internals::of(verifier));
  if (std::ranges::all_of(batch.results, is_valid))
    batch.verdict = batch.shared_tags.empty() ? Verdict::kValid : Verdict::kRepeatedTag;
  return batch;
}

Batch verify_same_signer(std::size_t count, const Loader<SignedMessage>& load,
                         const RingSigners& ring, const RingDemands& demands) {
  Batch batch = check_all(count, load, Internals::of(Verifier(ring, demands)));
  if (!std::ranges::all_of(batch.results, is_valid)) return batch;
  const auto mark =
      std::holds_alternative<InScope>(demands.expect) ? &Facts::tag : &Facts::pen_name;
  const std::optional<std::string> first = batch.shown[0].value().*mark;
  const auto has_it = [&](const std::optional<Facts>& shown) {
    return shown.value().*mark == first;
  };
  batch.verdict =
      first && std::ranges::all_of(batch.shown, has_it) ? Verdict::kValid : Verdict::kNotSameSigner;
  if (batch.verdict != Verdict::kValid) return batch;
  // Rosters that pass have lost nobody, so the smallest is a part of all the others.
  const auto size_of = [](const std::optional<Facts>& shown) { return shown.value().members; };
  batch.common_members = size_of(*std::ranges::min_element(batch.shown, {}, size_of));
  return batch;
}

Batch verify_cosigned(std::size_t count, const Loader<Signature>& load, const RingSigners& ring,
                      const Message& message, std::size_t at_least,
                      const CosignerDemands& demands) {
  if (at_least == 0) throw_usage("ask for at least one signer");
  VerifierState verifier =
      Internals::of(Verifier(ring, {demands.threads, demands.suite_only, demands.compact_only,
                                    Unscoped(), demands.old_tags}));
  verifier.is_cosignature = true;
  Batch batch = check_all(
      count,
      [&](std::size_t i) {
        return SignedMessage{load(i), message};
      },
      verifier);
  batch.verdict = batch.signers >= at_least ? Verdict::kValid : Verdict::kTooFewSigners;
  return batch;
}

}  // namespace oneof
