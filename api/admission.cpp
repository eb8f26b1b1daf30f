#include "api/admission.hpp"

#include "api/keys.hpp"
#include "core/base/failure.hpp"
#include "core/base/text.hpp"

namespace oneof {
namespace {

[[noreturn]] void throw_no_member(const std::string& member) {
  throw MendableError(ErrorCode::kNotFound, Trouble::kNoSuchMember,
                      "'" + member + "' is not a current member");
}

}  // namespace

std::vector<Applicant> newcomers(std::span<const NamedRecord> records,
                                 std::span<const Applicant> applicants) {
  std::map<PublicKey, std::string> names;
  std::map<std::string, PublicKey> keys;
  for (const NamedRecord& record : records) {
    if (record.revoked != 0) continue;
    names.emplace(record.member, record.name);
    keys.emplace(record.name, record.member);
  }
  std::vector<Applicant> found;
  for (const auto& [key, name] : applicants) {
    if (public_key_in(name)) throw_malformed("a member's name cannot be a public key");
    if (keys.emplace(name, key).first->second != key) {
      throw Error(ErrorCode::kAlreadyExists, "another member is already called '" + name +
                                                 "'; ask for a request under another name");
    }
    const auto [known, is_new] = names.emplace(key, name);
    if (known->second.empty()) known->second = name;
    if (known->second != name) {
      throw Error(ErrorCode::kAlreadyExists,
                  "the key of '" + name + "' already belongs to '" + known->second + "'");
    }
    if (is_new) found.push_back({key, name});
  }
  return found;
}

std::vector<NamedRecord> find_members(std::span<const NamedRecord> records,
                                      std::span<const PublicKey> keys) {
  std::map<PublicKey, const NamedRecord*> present;
  for (const PublicKey& key : keys) present[key] = nullptr;
  for (const NamedRecord& record : records) {
    const auto wanted = present.find(record.member);
    if (record.revoked == 0 && wanted != present.end()) wanted->second = &record;
  }
  std::vector<NamedRecord> found;
  for (const PublicKey& key : keys) {
    if (present[key] == nullptr) throw_no_member(key.to_string());
    found.push_back(*present[key]);
  }
  return found;
}

std::vector<NamedRecord> find_members(std::span<const NamedRecord> records,
                                      std::span<const std::string> members) {
  std::map<std::string_view, PublicKey> by_name;
  for (const NamedRecord& record : records) {
    if (record.revoked == 0) by_name.emplace(record.name, record.member);
  }
  const auto key_of = [&](const std::string& member) {
    if (const auto key = public_key_in(member)) return *key;
    const std::string name = normalized_name(member);
    if (!by_name.contains(name)) throw_no_member(name);
    return by_name.at(name);
  };
  std::vector<PublicKey> keys(members.size());
  std::ranges::transform(members, keys.begin(), key_of);
  return find_members(records, keys);
}

}  // namespace oneof
