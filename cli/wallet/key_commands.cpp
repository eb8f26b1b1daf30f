// The owner's keys and their contacts.
#include "cli/common/lookup.hpp"
#include "cli/common/secret_export.hpp"
#include "core/base/text.hpp"

namespace oneof::cli {
namespace {

struct KeyName {
  std::string name;
};

struct KeyRemove : KeyName {
  bool yes = false;
};

struct KeyExport : KeyName, SecretExport {};

struct KeyImport : SecretImport {
  std::optional<std::string> name;
};

struct ContactAdd : KeyName {
  std::string key;
};

struct ContactImport : WithNameColumns {
  std::string file;
};

Json key_fields(const KnownKey& key) {
  Json fields;
  fields["name"] = key.name;
  fields["public_key"] = key.public_key.to_string();
  return fields;
}

void report_key(Session& session, const KnownKey& key) {
  session.report.add_fields(key_fields(key));
  session.report.say(key.public_key.to_string());
}

void report_keys(Session& session, const char* field, const std::vector<KnownKey>& keys) {
  session.report[field] = Json::array();
  for (const KnownKey& key : keys) {
    session.report.append(field, key_fields(key));
    session.report.say(key.public_key.to_string() + " " + key.name);
  }
}

void key_new(Session& session, const KeyName& arguments) {
  const std::string name = normalized_name(arguments.name);
  report_key(session, storage::make_key(session.unlocked_wallet(), name));
}

void key_list(Session& session) {
  report_keys(session, "keys", storage::list_keys(session.wallet()));
}

void key_show(Session& session, const KeyName& arguments) {
  report_key(session, own_key_named(session, arguments.name));
}

void key_remove(Session& session, const KeyRemove& arguments) {
  const KnownKey key = own_key_named(session, arguments.name);
  if (!arguments.yes) {
    session.confirm(
        "Without a backup you can never use '" + key.name +
        "' again. You could not sign or vote with it, or add a roster to a ring that it publishes. "
        "If it is a teller's key, that poll could not be counted. Remove it?");
  }
  storage::remove_key(session.wallet(), key.public_key);
  session.report.add_fields(key_fields(key));
  session.report.say("Removed the key '" + key.name + "'.");
}

void key_export(Session& session, const KeyExport& arguments) {
  const KnownKey key = own_key_named(session, arguments.name);
  const SecretKey secret = session.unlocked_wallet().secret(key.public_key);
  const auto passphrase = export_passphrase(session, arguments);
  const storage::Output output = export_output(session, arguments);
  session.write(output, in_encoding(export_key({secret, key.name}, passphrase), Encoding::kArmor),
                storage::Output::Readers::kOwner);
  session.report.add_fields(key_fields(key));
  session.report["path"] = output.path();
  session.report["encrypted"] = passphrase.has_value();
  session.report.say("Wrote the secret key '" + key.name + "' to " + output.path() + ".");
}

void key_import(Session& session, const KeyImport& arguments) {
  const std::string& path = arguments.file;
  const SecretBytes file = session.read_document(path, "secret_key");
  storage::Wallet& wallet = session.unlocked_wallet();
  const ExportedKey key = open_secret_file(session, arguments, path, [&](const auto& passphrase) {
    return import_key(file, passphrase);
  });
  report_key(session, storage::add_key(wallet, arguments.name.value_or(key.name), key.key));
}

void contact_add(Session& session, const ContactAdd& arguments) {
  const KnownKey contact{normalized_name(arguments.name), public_key_named(session, arguments.key)};
  storage::add_contacts(session.wallet(), {{contact.public_key}, {contact.name}});
  session.report.add_fields(key_fields(contact));
  session.report.say("Added the contact '" + contact.name + "'.");
}

void contact_import(Session& session, const ContactImport& arguments) {
  const std::string& path = arguments.file;
  const NamedKeys contacts = read_key_list(session, path, arguments);
  session.terminal.working_on("Adding contacts");
  const std::size_t added = storage::add_contacts(session.wallet(), contacts);
  session.report["added"] = added;
  session.report.say(fmt::format("Added {}; {} known already.", counted(added, "contact"),
                                 counted(contacts.keys.size() - added, "key")));
}

void contact_list(Session& session) {
  report_keys(session, "contacts", storage::list_contacts(session.wallet()));
}

void contact_remove(Session& session, const KeyName& arguments) {
  const auto contact =
      storage::find_known_key(session.wallet(), public_key_named(session, arguments.name));
  if (!contact || contact->is_own) {
    throw Error(ErrorCode::kNotFound, "that is not a contact; see `oneof contact list`");
  }
  storage::remove_contact(session.wallet(), contact->public_key);
  session.report.add_fields(key_fields(*contact));
  session.report.say("Removed the contact '" + contact->name + "'.");
}

}  // namespace

Commands key_commands() {
  const Bound<KeyName> name{&KeyName::name, {"NAME", "", "The key's name in this wallet"}};
  return {
      {"key", "Make and keep your own keys", "oneof key new me", {}},
      command("key new", "Make a key pair and print its public key", "oneof key new me", {name},
              key_new),
      command("key list", "List your keys", "oneof key list", key_list),
      command("key show", "Print a key's public key", "oneof key show me", {name}, key_show),
      command("key remove", "Delete a secret key, after asking", "oneof key remove old",
              {name, {&KeyRemove::yes, {"-y,--yes", "", "Do not ask"}}}, key_remove),
      command("key export", "Write a secret key to an encrypted key file",
              "oneof key export me -o me.key",
              {name,
               {&KeyExport::output, output_option("The key file")},
               file_passphrase_option(),
               unencrypted_option()},
              key_export),
      command(
          "key import", "Add a secret key from a file", "oneof key import me.key",
          {{&KeyImport::file, {"FILE", "", "A key file, from `oneof key export` or the web page"}},
           {&KeyImport::name, {"--name", "NAME", "Its name here (default: the one in the file)"}},
           file_passphrase_option()},
          key_import),
      {"contact",
       "Save other people's public keys under names of your choice",
       "oneof contact list",
       {}},
      command("contact add", "Add a contact", "oneof contact add ana ana.pub",
              {name, {&ContactAdd::key, {"KEY", "", "The public key, or a file that holds it"}}},
              contact_add),
      command(
          "contact import", "Add all keys of a ring file; each needs a name",
          "oneof contact import staff.csv",
          {{&ContactImport::file, {"FILE", "", "A ring file with names"}}, name_column_option()},
          contact_import),
      command("contact list", "List your contacts", "oneof contact list", contact_list),
      command("contact remove", "Forget a contact", "oneof contact remove ana", {name},
              contact_remove),
  };
}

}  // namespace oneof::cli
