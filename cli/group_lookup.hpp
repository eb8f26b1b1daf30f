// What the word GROUP of the command line stands for.
#pragma once

#include "cli/lookup.hpp"
#include "storage/wallet_groups.hpp"

namespace oneof::cli {

// Checks the manager's signature.
Group read_group_file(Session& session, const std::string& path);

// The name of a group in the wallet, or a group file.
struct NamedGroup {
  Group group;
  bool is_file = false;
};
NamedGroup group_named(Session& session, const std::string& word);
// What the wallet knows of the group of a file, if there is a wallet and it does.
std::optional<storage::StoredGroup> also_in_wallet(Session& session, const NamedGroup& named);

Seal read_seal(Session& session, const std::string& path, const Group& group);

Option new_group_name_option();

// The fields group_id, roster and members.
Json group_fields(const Group& group, std::uint32_t roster);

}  // namespace oneof::cli
