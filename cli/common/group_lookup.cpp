#include "cli/common/group_lookup.hpp"

namespace oneof::cli {

Group read_group_file(Session& session, const std::string& path) {
  const SecretBytes binary = session.read_document(path, "group_file");
  return storage::naming_file(path, [&] { return read_group(binary, session.options); });
}

std::optional<storage::StoredGroup> also_in_wallet(Session& session, const Group& group) {
  std::optional<storage::StoredGroup> known;
  session.consult_wallet(
      [&](storage::Wallet& wallet) { known = storage::find_group(wallet, group.id()); });
  return known;
}

Seal read_seal(Session& session, const std::string& path, const Group& group) {
  const SecretBytes binary = session.read_document(path, "seal");
  return storage::naming_file(
      path, [&] { return Seal::decode(text_of(binary), group, session.options); });
}

Option new_group_name_option() {
  return {"--name", "NAME", "A new group's name here (default: the one in the file)"};
}

Json group_fields(const Group& group) {
  Json fields{{"group_id", group.id()},
              {"roster", group.roster()},
              {"roster_id", group.roster_id()},
              {"members", group.size()}};
  if (const auto date = group.date()) fields["date"] = *date;
  return fields;
}

}  // namespace oneof::cli
