#include "api/admission.hpp"

#include <set>

#include "api/keys.hpp"
#include "core/base/failure.hpp"
#include "core/base/similar_text.hpp"
#include "core/base/text.hpp"

namespace oneof {
namespace {

std::map<PublicKey, MemberRecord> present_members(const Group& group) {
  std::map<PublicKey, MemberRecord> present;
  for (const MemberRecord& record : group.records()) {
    if (record.revoked == 0) present.emplace(record.member, record);
  }
  return present;
}

}  // namespace

std::vector<std::optional<Error>> conflicts_of(std::span<const NamedRecord> records,
                                               std::span<const Applicant> applicants) {
  // `people` lists the present members, and after them the applicants.
  std::vector<Applicant> people;
  for (const NamedRecord& record : records) {
    if (record.revoked == 0 && !record.name.empty()) people.push_back({record.member, record.name});
  }
  const std::size_t members = people.size();
  people.insert(people.end(), applicants.begin(), applicants.end());

  std::vector<std::optional<Error>> conflicts(applicants.size());
  // If two applicants clash, we cannot tell which is the real one, so we refuse both.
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
             "a member or another request has the name '" + people[same_name].name +
                 "'; ask for a request under a name that reads differently");
    }
  }
  return conflicts;
}

Intake enrol(const Group& group, std::span<const NamedRecord> records,
             std::span<const Applicant> applicants, const SecretKey& manager,
             const TracingSecrets& secrets, ThreadOptions options) {
  for (const std::optional<Error>& conflict : conflicts_of(records, applicants)) {
    if (conflict) throw Error(*conflict);
  }
  const std::map<PublicKey, MemberRecord> before = present_members(group);
  std::set<PublicKey> distinct;
  for (const Applicant& applicant : applicants) {
    if (!before.contains(applicant.key)) distinct.insert(applicant.key);
  }
  const std::vector<PublicKey> joining(distinct.begin(), distinct.end());
  const Admitted admitted =
      joining.empty() ? Admitted{group, {}}
                      : admit(group, manager, joining,
                              {options.threads, secrets.seeds.at(secrets.seeds.size() - 1)});

  std::optional<TracingKeys> earlier;  // Derived only if a member asks again.
  const auto tracing_key_of = [&](const MemberRecord& record) {
    const auto place = std::ranges::lower_bound(joining, record.member) - joining.begin();
    if (!before.contains(record.member))
      return admitted.tracing_keys[static_cast<std::size_t>(place)];
    if (!earlier) earlier.emplace(secrets, group, options);
    if (const SecretKey* key = earlier->find(record.tracing)) return *key;
    throw Error(ErrorCode::kNotFound,
                record.member.to_string() +
                    " was admitted with a tracing seed that this wallet lacks; restore a newer "
                    "backup, or revoke that key and admit it again");
  };
  const std::map<PublicKey, MemberRecord> after = present_members(admitted.group);
  Intake intake{admitted.group, {}};
  for (const auto& [key, name] : applicants)
    intake.members.push_back({{after.at(key), name}, tracing_key_of(after.at(key))});
  return intake;
}

std::vector<Applicant> find_members(std::span<const NamedRecord> records,
                                    std::span<const std::string> members) {
  std::map<PublicKey, std::string> by_key;
  std::map<std::string_view, PublicKey> by_name;
  std::vector<std::string> names;
  for (const NamedRecord& record : records) {
    if (record.revoked != 0) continue;
    by_key.emplace(record.member, record.name);
    by_name.emplace(record.name, record.member);
    names.push_back(record.name);
  }
  const auto key_of = [&](const std::string& member) -> std::optional<PublicKey> {
    if (const auto key = public_key_in(member)) return key;
    const std::string name = normalized_name(member);
    if (by_name.contains(name)) return by_name.at(name);
    const std::vector<std::size_t> meant = meant_by(name, names);
    return meant.size() == 1 ? std::optional(by_name.at(names[meant[0]])) : std::nullopt;
  };
  std::vector<Applicant> found;
  for (const std::string& member : members) {
    const std::optional<PublicKey> key = key_of(member);
    if (!key || !by_key.contains(*key)) {
      throw MendableError(ErrorCode::kNotFound, Trouble::kNoSuchMember,
                          "'" + member + "' is not a current member");
    }
    found.push_back({*key, by_key.at(*key)});
  }
  return found;
}

}  // namespace oneof
