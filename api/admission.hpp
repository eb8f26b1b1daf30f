// The rules for the names by which a manager knows a group's members.
#pragma once

#include "api/groups.hpp"

namespace oneof {

struct NamedRecord : MemberRecord {
  std::string name;  // Empty if it is not known.
};

// Those of `applicants` who are not members yet. Throws unless all current members would then have
// one name and one key each.
std::vector<Applicant> newcomers(std::span<const NamedRecord> records,
                                 std::span<const Applicant> applicants);

// The current member with this name or public key.
const NamedRecord& find_member(std::span<const NamedRecord> records, std::string_view member);

}  // namespace oneof
