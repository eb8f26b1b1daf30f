#include "formats/member_list.hpp"

#include <utility>

#include "core/base/cursor.hpp"
#include "core/base/text.hpp"

namespace oneof::formats {
namespace {

constexpr std::size_t kMaxWarnings = 20;

}  // namespace

MemberList::MemberList(std::string unit, std::size_t expected, Names names, const Warn& warn)
    : unit_(std::move(unit)), keeps_names_(names == Names::kKept), warn_(warn) {
  entries_.reserve(std::min<std::size_t>(expected, ring::kMaxMembers));
}

void MemberList::warn(const std::string& text) {
  if (++warnings_ <= kMaxWarnings) warn_(text);
}

std::uint32_t MemberList::keep_name(std::string name) {
  if (name.size() > kMaxNameBytes) {
    warn_here("has a name of more than 256 bytes, which is left out");
    name.clear();
  }
  std::ranges::replace(name, '\n', ' ');
  if (without_margins(name).empty()) return 0;
  names_.push_back(normalized_name(name));
  return static_cast<std::uint32_t>(names_.size() - 1);
}

void MemberList::add(const ring::PublicKey& key, std::string name) {
  entries_.push_back(
      {Reader(key).u32(), key, number, keeps_names_ ? keep_name(std::move(name)) : 0});
  // Repeats may bring a list back under the limit, but not from this far.
  if (entries_.size() > 2 * ring::kMaxMembers) ring::check_member_count(entries_.size());
}

KeyList MemberList::finish() {
  std::sort(entries_.begin(), entries_.end());
  KeyList list;
  list.keys.reserve(entries_.size());
  if (keeps_names_) list.names.reserve(entries_.size());
  std::uint32_t first = 0;
  for (const Entry& entry : entries_) {
    if (list.keys.empty() || list.keys.back() != entry.key) {
      list.keys.push_back(entry.key);
      if (keeps_names_) list.names.push_back(std::exchange(names_[entry.name], {}));
      first = entry.number;
    } else {
      warn(unit_ + "s " + std::to_string(first) + " and " + std::to_string(entry.number) +
           " have the same key; it counts once");
    }
  }
  if (warnings_ > kMaxWarnings) warn_("it has " + std::to_string(warnings_) + " warnings in all");
  if (list.keys.empty()) throw_malformed("it has no public key");
  ring::check_member_count(list.keys.size());
  return list;
}

}  // namespace oneof::formats
