#include "ssh/key_list.hpp"

#include <map>

#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "ssh/signature.hpp"

namespace oneof::ssh {
namespace {

struct Listed {
  std::size_t line;
  std::string_view name;
};

const char* wording_of(LeftOut reason) {
  switch (reason) {
    case LeftOut::kOtherType: return "of another type, such as RSA";
    case LeftOut::kHardware: return "on a hardware token";
    case LeftOut::kCertificate: return "in a certificate";
    case LeftOut::kMarked: return "marked as a certificate authority";
    case LeftOut::kRevoked: return "revoked";
    case LeftOut::kExpired: break;
  }
  return "expired";
}

std::string summary_of(const std::map<LeftOut, std::size_t>& left_out) {
  std::string summary;
  for (const auto& [reason, count] : left_out)
    summary += (summary.empty() ? "" : "; ") + std::to_string(count) + " " + wording_of(reason);
  return "only ordinary Ed25519 keys can be in a ring, so these keys are left out: " + summary;
}

// A name is only for show, so one that cannot be shown is dropped.
std::string shown_name(std::string_view name) {
  const bool fits = !name.empty() && name.size() <= kMaxNameBytes && is_utf8(name);
  return fits ? std::string(name) : "";
}

// A key that is no usable point is left out and not refused, or one upload would block everyone.
KeyList usable_keys_of(const std::map<PublicKey, Listed>& listed, const Warn& warn,
                       unsigned threads) {
  const std::vector<std::pair<PublicKey, Listed>> all(listed.begin(), listed.end());
  std::vector<std::uint8_t> passes(all.size());
  for_each_number(all.size(), threads, {},
                  [&](std::size_t i) { passes[i] = is_usable(all[i].first) ? 1 : 0; });
  KeyList list;
  std::vector<std::size_t> bad_lines;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (passes[i] == 0) {
      bad_lines.push_back(all[i].second.line);
      continue;
    }
    list.keys.push_back(all[i].first);
    list.names.push_back(shown_name(all[i].second.name));
  }
  if (bad_lines.empty()) return list;
  std::string warning = "line " + std::to_string(std::ranges::min(bad_lines)) +
                        " has a key that is mistyped or is no true Ed25519 key, and is left out";
  if (bad_lines.size() > 1) warning += ", as are " + std::to_string(bad_lines.size() - 1) + " more";
  warn(warning);
  return list;
}

}  // namespace

KeyList read_key_list(std::string_view text, const Warn& warn, unsigned threads, Moment today) {
  if (text.find("BEGIN SSH2 PUBLIC KEY") != std::string_view::npos) {
    throw_malformed(
        "it has a key in the form that PuTTY saves; turn that into one line with `ssh-keygen -i -f "
        "FILE`");
  }
  std::map<PublicKey, Listed> listed;
  std::map<LeftOut, std::size_t> left_out;
  std::vector<PublicKey> revoked;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = content_of(take_line(text));
    if (line.empty()) continue;
    const KeyLine found =
        naming("line " + std::to_string(number), [&] { return read_key_line(line, today); });
    if (const auto* key = std::get_if<PublicKey>(&found.key)) {
      listed.try_emplace(*key, Listed{number, found.name});
      if (listed.size() > kMaxKeys) check_ring_size(listed.size());
    } else {
      ++left_out[std::get<LeftOut>(found.key)];
    }
    if (found.revoked) revoked.push_back(*found.revoked);
  }
  for (const PublicKey& key : revoked) listed.erase(key);
  if (!left_out.empty()) warn(summary_of(left_out));
  KeyList list = usable_keys_of(listed, warn, threads);
  if (list.keys.empty()) throw_malformed("it has no Ed25519 key that can be in a ring");
  return list;
}

}  // namespace oneof::ssh
