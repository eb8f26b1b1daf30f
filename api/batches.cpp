// Verifying many signatures.
#include "api/internals.hpp"
#include "api/signatures.hpp"

namespace oneof {
namespace {

// What would fail for every signature fails once, before any is loaded.
void prepare(const Signers& signers, const Options& options) {
  const auto* group = std::get_if<Group>(&signers);
  check_options(group != nullptr                             ? SignedFor::kGroup
                : std::holds_alternative<PublicKey>(signers) ? SignedFor::kKey
                                                             : SignedFor::kRing,
                options);
  if (options.scope) check_scope(*options.scope);
  if (group != nullptr) prepare_roster(*group, options);
}

// `tags` has those of the valid signatures only, since anyone can copy a tag.
std::map<std::string, std::vector<std::size_t>> shared_among(
    const std::vector<std::optional<std::string>>& tags) {
  std::map<std::string, std::vector<std::size_t>> by_tag;
  for (std::size_t i = 0; i < tags.size(); ++i) {
    if (tags[i]) by_tag[*tags[i]].push_back(i);
  }
  std::erase_if(by_tag, [](const auto& entry) { return entry.second.size() == 1; });
  return by_tag;
}

}  // namespace

Batch verify_many(std::size_t count, const std::function<SignedMessage(std::size_t)>& load,
                  const Signers& signers, const Options& options) {
  if (count == 0) throw_usage("there is no signature to verify");
  prepare(signers, options);
  const unsigned threads = compute_of(options).threads;
  Options each = options;
  each.threads = static_cast<unsigned>(divide_up(threads, count));

  Batch batch;
  batch.results.resize(count);
  std::vector<std::optional<std::string>> tags(count);
  std::atomic<std::size_t> valid = 0;
  share_jobs(threads, count, [&](Jobs& jobs) {
    while (const auto job = jobs.next()) {
      try {
        const SignedMessage item = load(*job);
        const auto verify_for = [&](const auto& expected) {
          return verify(item.signature, expected, item.message, each);
        };
        const Verdict verdict = std::visit(verify_for, signers);
        batch.results[*job] = verdict;
        if (verdict != Verdict::kValid) continue;
        tags[*job] = item.signature.tag();
        ++valid;
      } catch (const Error& error) {
        batch.results[*job] = error;
      }
    }
  });
  batch.shared_tags = shared_among(tags);
  if (valid == count) {
    batch.verdict = batch.shared_tags.empty() ? Verdict::kValid : Verdict::kRepeatedTag;
  }
  return batch;
}

}  // namespace oneof
