#include "api/admission.hpp"

#include <set>

#include "api/keys.hpp"
#include "core/base/failure.hpp"
#include "core/base/similar_text.hpp"
#include "core/base/text.hpp"

namespace oneof {
namespace {

[[noreturn]] void throw_no_member(const std::string& member) {
  throw MendableError(ErrorCode::kNotFound, Trouble::kNoSuchMember,
                      "'" + member + "' is not a current member");
}

}  // namespace

std::vector<std::optional<Error>> conflicts_of(std::span<const NamedRecord> records,
                                               std::span<const Applicant> applicants) {
  // Present members come first, and then the applicants.
  std::vector<Applicant> people;
  for (const NamedRecord& record : records) {
    if (record.revoked == 0 && !record.name.empty()) people.push_back({record.member, record.name});
  }
  const std::size_t members = people.size();
  people.insert(people.end(), applicants.begin(), applicants.end());

  std::vector<std::optional<Error>> conflicts(applicants.size());
  // Of two applicants, nobody can tell which is the real one, so both are refused.
  const auto refuse = [&](std::size_t earlier, std::size_t later, const std::string& message) {
    for (const std::size_t i : {earlier, later}) {
      if (i >= members) conflicts[i - members] = Error(ErrorCode::kAlreadyExists, message);
    }
  };
  SimilarTexts names;
  std::map<PublicKey, std::size_t> keys;
  for (std::size_t i = 0; i < people.size(); ++i) {
    const auto& [key, name] = people[i];
    const std::size_t same_key = keys.emplace(key, i).first->second;
    const std::size_t same_name = names.add(name, i).value_or(i);
    if (same_key != i && !read_the_same(people[same_key].name, name)) {
      refuse(same_key, i,
             "the key of '" + name + "' already belongs to '" + people[same_key].name + "'");
    } else if (same_key == i && same_name != i) {
      refuse(same_name, i,
             "another key already has the name '" + people[same_name].name +
                 "'; ask for a request under a name that reads differently");
    }
  }
  return conflicts;
}

std::vector<Applicant> newcomers(std::span<const NamedRecord> records,
                                 std::span<const Applicant> applicants) {
  for (const std::optional<Error>& conflict : conflicts_of(records, applicants)) {
    if (conflict) throw Error(*conflict);
  }
  std::set<PublicKey> known;
  for (const NamedRecord& record : records) {
    if (record.revoked == 0) known.insert(record.member);
  }
  std::vector<Applicant> found;
  for (const Applicant& applicant : applicants) {
    if (known.insert(applicant.key).second) found.push_back(applicant);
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
  std::vector<std::string> names;
  for (const NamedRecord& record : records) {
    if (record.revoked != 0) continue;
    by_name.emplace(record.name, record.member);
    names.push_back(record.name);
  }
  const auto key_of = [&](const std::string& member) {
    if (const auto key = public_key_in(member)) return *key;
    const std::string name = normalized_name(member);
    if (by_name.contains(name)) return by_name.at(name);
    const std::vector<std::size_t> meant = meant_by(name, names);
    if (meant.size() != 1) throw_no_member(name);
    return by_name.at(names[meant[0]]);
  };
  std::vector<PublicKey> keys(members.size());
  std::ranges::transform(members, keys.begin(), key_of);
  return find_members(records, keys);
}

}  // namespace oneof
