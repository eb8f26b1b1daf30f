// Admitting members under their names, for a keystore that holds a manager's secrets.
#pragma once

#include "api/opening.hpp"

namespace oneof {

struct NamedRecord : MemberRecord {
  std::string name;  // Empty if it is not known.
};

// For each applicant, why admitting them would give a key two names, or two keys names that read
// the same. A member whose name is not known takes that of their request.
std::vector<std::optional<Error>> conflicts_of(std::span<const NamedRecord> records,
                                               std::span<const Applicant> applicants);

// A present member, with what their credential carries.
struct Enrolled : NamedRecord {
  SecretKey tracing_key;
};

struct Intake {
  Group group;
  std::vector<Enrolled> members;  // One for each applicant.
};

// Adds one roster for all applicants who are not members yet, or none if all are. Their tracing
// keys follow from the newest seed. Throws the first conflict, or if a member's tracing key is not
// known.
Intake enrol(const Group& group, std::span<const NamedRecord> records,
             std::span<const Applicant> applicants, const SecretKey& manager,
             const TracingSecrets& secrets, ThreadOptions options);

// The present members with these names or public keys, as a person gives them.
std::vector<Applicant> find_members(std::span<const NamedRecord> records,
                                    std::span<const std::string> members);

}  // namespace oneof
