// The rules for the names by which a manager knows a group's members.
#pragma once

#include "api/groups.hpp"

namespace oneof {

struct NamedRecord : MemberRecord {
  std::string name;  // Empty if it is not known.
};

// For each applicant, why admitting them would give a key two names, or two keys names that read
// the same. A member whose name is not known takes that of their request.
std::vector<std::optional<Error>> conflicts_of(std::span<const NamedRecord> records,
                                               std::span<const Applicant> applicants);
// Those of `applicants` who are not members yet. Throws the first conflict.
std::vector<Applicant> newcomers(std::span<const NamedRecord> records,
                                 std::span<const Applicant> applicants);

// The current members with these public keys.
std::vector<NamedRecord> find_members(std::span<const NamedRecord> records,
                                      std::span<const PublicKey> keys);
// The same by name or public key, as a person gives them.
std::vector<NamedRecord> find_members(std::span<const NamedRecord> records,
                                      std::span<const std::string> members);

}  // namespace oneof
