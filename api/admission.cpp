#include "api/admission.hpp"

#include "api/keys.hpp"
#include "core/base/failure.hpp"
#include "core/base/text.hpp"

namespace oneof {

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
    if (known->second.empty()) {
      throw Error(ErrorCode::kAlreadyExists,
                  "'" + name + "' joined after the backup that this wallet comes from; revoke " +
                      key.to_string() + ", then admit them again");
    }
    if (known->second != name) {
      throw Error(ErrorCode::kAlreadyExists,
                  "the key of '" + name + "' already belongs to '" + known->second + "'");
    }
    if (is_new) found.push_back({key, name});
  }
  return found;
}

const NamedRecord& find_member(std::span<const NamedRecord> records, std::string_view member) {
  const std::optional<PublicKey> key = public_key_in(member);
  const std::string name = normalized_name(member);
  for (const NamedRecord& record : records) {
    if (record.revoked == 0 && (key ? record.member == *key : record.name == name)) return record;
  }
  throw MendableError(ErrorCode::kNotFound, Trouble::kNoSuchMember,
                      "'" + name + "' is not a current member");
}

}  // namespace oneof
