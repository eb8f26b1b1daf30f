// The owner's keys and their contacts.
#include "cli/lookup.hpp"
#include "cli/secret_export.hpp"
#include "core/base/text.hpp"

namespace oneof::cli {
namespace {

Json key_fields(const storage::KnownKey& key) {
  Json fields;
  fields["name"] = key.name;
  fields["public_key"] = ring::to_text(key.public_key);
  return fields;
}

void report_key(Session& session, const storage::KnownKey& key) {
  session.report.add_fields(key_fields(key));
  session.report.say(ring::to_text(key.public_key));
}

void report_keys(Session& session, const char* field, const std::vector<storage::KnownKey>& keys) {
  session.report[field] = Json::array();
  for (const storage::KnownKey& key : keys) {
    session.report[field].push_back(key_fields(key));
    session.report.say(ring::to_text(key.public_key) + " " + key.name);
  }
}

void key_new(Session& session) {
  const std::string name = normalized_name(session.arguments["NAME"]);
  report_key(session, storage::add_key(session.unlocked_wallet(), name, ring::generate_key()));
}

void key_list(Session& session) {
  report_keys(session, "keys", storage::list_keys(session.wallet()));
}

void key_show(Session& session) {
  report_key(session, own_key_named(session, session.arguments["NAME"]));
}

void key_remove(Session& session) {
  const storage::KnownKey key = own_key_named(session, session.arguments["NAME"]);
  session.confirm("Without a backup you can never sign with '" + key.name +
                  "' again, in any ring or group. Remove it?");
  storage::remove_key(session.wallet(), key.public_key);
  session.report.add_fields(key_fields(key));
  session.report.say("Removed the key '" + key.name + "'.");
}

void key_export(Session& session) {
  const storage::KnownKey key = own_key_named(session, session.arguments["NAME"]);
  const ring::SecretKey secret = session.unlocked_wallet().secret(key.public_key);
  const auto passphrase = export_passphrase(session);
  const storage::Output output = export_output(session);
  session.write_document(output, storage::export_key({secret, key.name}, passphrase),
                         storage::Output::Readers::kOwner);
  session.report.add_fields(key_fields(key));
  session.report["path"] = output.path();
  session.report["encrypted"] = passphrase.has_value();
  session.report.say("Wrote the secret key '" + key.name + "' to " + output.path() + ".");
}

void key_import(Session& session) {
  const std::string& path = session.arguments["FILE"];
  const SecretBytes file = session.read_document(path);
  storage::Wallet& wallet = session.unlocked_wallet();
  const storage::NamedKey key = storage::naming_file(
      path, [&] { return storage::import_key(file, import_passphrase(session)); });
  report_key(
      session,
      storage::add_key(wallet, session.arguments.optional("--name").value_or(key.name), key.key));
}

void contact_add(Session& session) {
  const storage::KnownKey contact{normalized_name(session.arguments["NAME"]),
                                  public_key_named(session, session.arguments["KEY"])};
  storage::add_contacts(session.wallet(), {{contact.public_key}, {contact.name}});
  session.report.add_fields(key_fields(contact));
  session.report.say("Added the contact '" + contact.name + "'.");
}

void contact_import(Session& session) {
  const std::string& path = session.arguments["FILE"];
  const storage::KeyList contacts = read_key_list(session, path);
  session.terminal.working_on("Adding contacts");
  const std::size_t added = storage::add_contacts(session.wallet(), contacts);
  session.report["added"] = added;
  session.report.say(fmt::format("Added {}; {} known already.", counted(added, "contact"),
                                 counted(contacts.keys.size() - added, "key")));
}

void contact_list(Session& session) {
  report_keys(session, "contacts", storage::list_contacts(session.wallet()));
}

void contact_remove(Session& session) {
  const auto contact = storage::find_known_key(
      session.wallet(), public_key_named(session, session.arguments["NAME"]));
  if (!contact || contact->is_own) {
    throw Error(ErrorCode::kNotFound, "that is not a contact; see `oneof contact list`");
  }
  storage::remove_contact(session.wallet(), contact->public_key);
  session.report.add_fields(key_fields(*contact));
  session.report.say("Removed the contact '" + contact->name + "'.");
}

}  // namespace

Commands key_commands() {
  const Option name{"NAME", "", "The key's name in this wallet", Count::kOne};
  return {
      {"key", "Make and keep your own keys", "oneof key new me", {}},
      {"key new", "Make a key pair and print its public key", "oneof key new me", {name}, key_new},
      {"key list", "List your keys", "oneof key list", {}, key_list},
      {"key show", "Print a key's public key", "oneof key show me", {name}, key_show},
      {"key remove",
       "Delete a secret key, after asking",
       "oneof key remove old",
       {name, {"-y,--yes", "", "Do not ask"}},
       key_remove},
      {"key export",
       "Write a secret key to an encrypted file",
       "oneof key export me -o me.key",
       {name, output_option("The key file", Count::kOne), file_passphrase_option(),
        unencrypted_option()},
       key_export},
      {"key import",
       "Add a secret key from a file",
       "oneof key import me.key",
       {{"FILE", "", "A file from `oneof key export`", Count::kOne},
        {"--name", "NAME", "Its name here (default: the one in the file)"},
        file_passphrase_option()},
       key_import},
      {"contact",
       "Keep other people's public keys under private nicknames",
       "oneof contact list",
       {}},
      {"contact add",
       "Add a contact",
       "oneof contact add ana \"$(cat ana.pub)\"",
       {name, {"KEY", "", "The public key", Count::kOne}},
       contact_add},
      {"contact import",
       "Add all keys of a ring file; each needs a name",
       "oneof contact import staff.csv",
       {{"FILE", "", "A ring file with names", Count::kOne}},
       contact_import},
      {"contact list", "List your contacts", "oneof contact list", {}, contact_list},
      {"contact remove", "Forget a contact", "oneof contact remove ana", {name}, contact_remove},
  };
}

}  // namespace oneof::cli
