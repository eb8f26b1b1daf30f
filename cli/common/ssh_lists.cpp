#include "cli/common/ssh_lists.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/ssh.hpp"
#include "core/base/failure.hpp"

namespace oneof::cli {

void refuse_with_ssh_keys(std::initializer_list<Given> options) {
  for (const Given& option : options) {
    if (!option.is_given) continue;
    throw_usage(fmt::format(
        "{} needs a ring of oneof keys. SSH keys are not post-quantum, and serve for ordinary ring "
        "signatures only",
        option.name));
  }
}

std::string ssh_keys_in_words(std::span<const SshPublicKey> keys, const SshRing& ring) {
  constexpr std::size_t kMaxNamed = 20;
  Words named;
  for (const SshPublicKey& key : keys.first(std::min(keys.size(), kMaxNamed))) {
    const std::string name = ring.name_of(key);
    named.push_back(key.fingerprint() + (name.empty() ? "" : " '" + name + "'"));
  }
  if (keys.size() > kMaxNamed) named.push_back(fmt::format("and {} more", keys.size() - kMaxNamed));
  return fmt::format("{} ({})", counted(keys.size(), "key"), fmt::join(named, ", "));
}

std::string ssh_list_mismatch(const Facts& signature, const SshRing& ring) {
  const std::vector<SshPublicKey> came = keys_only_in(ring.keys(), signature.ssh_keys);
  const std::vector<SshPublicKey> went = keys_only_in(signature.ssh_keys, ring.keys());
  Words changes;
  if (!came.empty()) changes.push_back("has gained " + ssh_keys_in_words(came, ring));
  if (!went.empty()) changes.push_back("has lost " + ssh_keys_in_words(went, ring));
  return fmt::format(
      "the signature is for another list, of {}. Compared with that, yours {}. {}",
      counted(signature.members, "SSH key"), fmt::join(changes, " and "),
      went.empty() ? "If those keys were added after the signature was made, add --subset"
                   : "Check it against a copy of the list from when it was made. A key that has "
                     "expired since then counts as lost there too, until you delete its expiry");
}

void report_ring(Report& report, const SshRing& ring) {
  report["ring_id"] = ring.id();
  report["members"] = ring.size();
  report["post_quantum"] = false;
}

void show_ssh_list(Report& report, const SshRing& ring) {
  report_ring(report, ring);
  report.say(fmt::format("Ring id: {} ({}, not post-quantum)", ring.id(),
                         counted(ring.size(), "SSH key")));
  for (const SshPublicKey& key : ring.keys()) {
    const std::string name = ring.name_of(key);
    report.append("keys", {{"fingerprint", key.fingerprint()}, {"name", name}});
    report.say(key.fingerprint() + (name.empty() ? "" : " "), name);
  }
}

}  // namespace oneof::cli
