// Verifying many signatures, and what their tags and pen names show together.
#include "api/batches.hpp"

#include <set>

#include "api/internals.hpp"
#include "api/signatures.hpp"
#include "oneof/letters.hpp"

namespace oneof {
namespace {

// Of a valid signature only, since anyone can copy them.
struct Links {
  std::optional<std::string> tag;
  std::optional<std::string> pen_name;
};

struct Checked {
  Batch batch;
  std::vector<std::optional<Links>> links;
  std::size_t distinct_tags = 0;

  [[nodiscard]] bool are_all_valid() const {
    return std::ranges::all_of(links, [](const auto& of_one) { return of_one.has_value(); });
  }
};

// What would fail for every signature fails once, before any is loaded.
void prepare(std::size_t count, const Signers& signers, const Options& options) {
  if (count == 0) throw_usage("there is no signature to verify");
  check_options(signed_for(signers), options);
  if (options.scope) check_scope(*options.scope);
  if (const auto* ring = std::get_if<Ring>(&signers)) ring_of(*ring).refuse_zero_key();
  if (const auto* group = std::get_if<Group>(&signers)) prepare_roster(*group, options);
}

Checked check_all(std::size_t count, const std::function<SignedMessage(std::size_t)>& load,
                  const Signers& signers, const Options& options,
                  bool (*is_of_kind)(const SignatureFacts&) = nullptr) {
  prepare(count, signers, options);
  Checked checked{{}, std::vector<std::optional<Links>>(count)};
  checked.batch.results = check_each(count, options, [&](std::size_t i, const Options& each) {
    const SignedMessage item = load(i);
    SignatureFacts facts = facts_of(item.signature);
    if (is_of_kind != nullptr && !is_of_kind(facts)) return Verdict::kWrongKind;
    const Verdict verdict = verify_for(item.signature, signers, item.message, each);
    if (verdict == Verdict::kValid)
      checked.links[i] = Links{std::move(facts.tag), std::move(facts.pen_name)};
    return verdict;
  });
  auto& by_tag = checked.batch.shared_tags;
  for (std::size_t i = 0; i < count; ++i) {
    if (!checked.links[i]) continue;
    const auto& [tag, pen_name] = *checked.links[i];
    if (tag) by_tag[*tag].push_back(i);
    if (pen_name) checked.batch.pen_names[*pen_name].push_back(i);
  }
  checked.distinct_tags = by_tag.size();
  std::erase_if(by_tag, [](const auto& entry) { return entry.second.size() == 1; });
  return checked;
}

void expect_ring(const Signers& signers) {
  if (signed_for(signers) != SignedFor::kRing) throw_usage("that takes a ring, or a ring's id");
}

}  // namespace

std::vector<Result> check_each(std::size_t count, const Options& options,
                               const std::function<Verdict(std::size_t, const Options&)>& check) {
  const unsigned threads = compute_of(options).threads;
  Options each = options;
  each.threads = static_cast<unsigned>(divide_up(threads, std::max<std::size_t>(count, 1)));
  std::vector<Result> results(count);
  share_jobs(threads, count, [&](Jobs& jobs) {
    while (const auto job = jobs.next()) {
      try {
        results[*job] = check(*job, each);
      } catch (const Error& error) {
        results[*job] = error;
      }
    }
  });
  return results;
}

Batch verify_many(std::size_t count, const std::function<SignedMessage(std::size_t)>& load,
                  const Signers& signers, const Options& options) {
  Checked checked = check_all(count, load, signers, options);
  if (checked.are_all_valid()) {
    checked.batch.verdict =
        checked.batch.shared_tags.empty() ? Verdict::kValid : Verdict::kRepeatedTag;
  }
  return std::move(checked.batch);
}

Batch verify_same_signer(std::size_t count, const std::function<SignedMessage(std::size_t)>& load,
                         const Signers& ring, const Options& options) {
  expect_ring(ring);
  Checked checked = check_all(count, load, ring, options);
  if (checked.are_all_valid()) {
    std::set<std::optional<std::string>> marks;
    for (const auto& links : checked.links)
      marks.insert(options.scope ? links->tag : links->pen_name);
    const bool is_one_signer = marks.size() == 1 && marks.begin()->has_value();
    checked.batch.verdict = is_one_signer ? Verdict::kValid : Verdict::kNotSameSigner;
  }
  return std::move(checked.batch);
}

Batch verify_cosigned(std::size_t count, const std::function<Signature(std::size_t)>& load,
                      const Signers& ring, const Message& message, std::size_t at_least,
                      const Options& options) {
  expect_ring(ring);
  if (at_least == 0) throw_usage("ask for at least one signer");
  if (options.scope || options.pen_name) throw_usage("a co-signature has no scope or pen name");
  const auto with_message = [&](std::size_t i) { return SignedMessage{load(i), message}; };
  const auto is_cosignature = [](const SignatureFacts& facts) { return facts.is_cosignature; };
  Checked checked = check_all(count, with_message, ring, options, is_cosignature);
  Batch batch = std::move(checked.batch);
  batch.signers = checked.distinct_tags;
  batch.verdict = batch.signers >= at_least ? Verdict::kValid : Verdict::kTooFewSigners;
  return batch;
}

}  // namespace oneof
