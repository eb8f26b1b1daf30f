#include "cli/group_lookup.hpp"

namespace oneof::cli {

Group read_group_file(Session& session, const std::string& path) {
  const SecretBytes binary = session.read_document(path, "roster");
  return storage::naming_file(path, [&] { return read_group(binary, session.options); });
}

NamedGroup group_named(Session& session, const std::string& word) {
  if (means_file(session, word, "group", storage::has_group)) {
    return {read_group_file(session, word), true};
  }
  return {storage::load_group(session.wallet(), word).group, false};
}

std::optional<storage::StoredGroup> also_in_wallet(Session& session, const NamedGroup& named) {
  std::optional<storage::StoredGroup> known;
  if (!named.is_file) return known;
  session.consult_wallet(
      [&](storage::Wallet& wallet) { known = storage::find_group(wallet, named.group.id()); });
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

Json group_fields(const Group& group, std::uint32_t roster) {
  Json fields;
  fields["group_id"] = group.id();
  fields["roster"] = roster;
  fields["members"] = summary_of(group, roster).members;
  return fields;
}

}  // namespace oneof::cli
