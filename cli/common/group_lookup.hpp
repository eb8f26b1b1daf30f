// Group files and seals on the command line.
#pragma once

#include "api/groups.hpp"
#include "cli/common/lookup.hpp"
#include "storage/wallet/groups.hpp"

namespace oneof::cli {

// Checks the manager's signature.
Group read_group_file(Session& session, const std::string& path);
// What the wallet knows of that group, if there is a wallet and it does.
std::optional<storage::StoredGroup> also_in_wallet(Session& session, const Group& group);

Seal read_seal(Session& session, const std::string& path, const Group& group);

Option new_group_name_option();

// The fields group_id, roster, roster_id, members and any date.
Json group_fields(const Group& group);

}  // namespace oneof::cli
