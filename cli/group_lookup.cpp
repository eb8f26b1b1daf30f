#include "cli/group_lookup.hpp"

namespace oneof::cli {

Group read_group_file(Session& session, const std::string& path) {
  const SecretBytes binary = session.read_document(path);
  return storage::naming_file(path, [&] { return read_group(binary, session.options); });
}

NamedGroup group_named(Session& session, const std::string& word) {
  if (means_file(session, word, "group", storage::has_group)) {
    return {read_group_file(session, word), true};
  }
  return {storage::load_group(session.wallet(), word).group, false};
}

Json group_fields(const Group& group, std::uint32_t roster) {
  Json fields;
  fields["group_id"] = group.id();
  fields["roster"] = roster;
  fields["members"] = summary_of(group, roster).members;
  return fields;
}

}  // namespace oneof::cli
