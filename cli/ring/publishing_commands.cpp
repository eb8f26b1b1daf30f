// Publishing a ring, and following one that someone else publishes.
#include "cli/common/replacing.hpp"
#include "cli/common/signing_key.hpp"
#include "cli/ring/changes.hpp"
#include "core/base/encoding.hpp"
#include "storage/wallet/published.hpp"

namespace oneof::cli {
namespace {

struct RingPublish : WithKey, WithNameColumns, WithFormat {
  std::string name;
  std::string from;
  std::optional<std::string> new_key;
  std::string output;
};

struct RingImport {
  std::string file;
  std::optional<std::string> name;
  std::optional<std::string> id;
};

void report_stored_list(Session& session, const storage::StoredList& stored) {
  const RingRoster newest = stored.list.about();
  session.report["name"] = stored.name;
  session.report["ring_id"] = newest.ring_id;
  session.report["members"] = newest.members;
  describe_list(session, stored.list);
}

// The key that founds the list, or that has signed it so far.
PublicKey publishing_key(Session& session, const RingPublish& arguments,
                         const std::optional<storage::StoredList>& known,
                         const std::optional<PublicKey>& new_key) {
  storage::Wallet& wallet = session.wallet();
  if (!known) {
    if (new_key)
      throw_usage(
          "--new-key goes only with a published ring that the wallet has; see `oneof ring import`");
    return chosen_key(session, {"the wallet", storage::list_keys(wallet)}, arguments);
  }
  const PublicKey key = known->list.publisher();
  const auto own = storage::find_known_key(wallet, key);
  // A command that changed the key may be run again, and then names the old key as --key.
  const bool names_another =
      arguments.key && new_key != key && own_key_named(session, *arguments.key).public_key != key;
  if (!own || !own->is_own || names_another) {
    throw Error(ErrorCode::kNotManager,
                fmt::format("only the key {} can publish '{}'", key.to_string(), known->name));
  }
  return key;
}

// A mistyped name, or a wallet from before the list was founded, would found a new list over it.
void check_can_replace(Session& session, const storage::Output& output,
                       const std::optional<storage::StoredList>& known) {
  const auto replaced = file_replaced_by(
      output, [&](std::string_view file) { return PublishedRing::decode(file, session.options); });
  if (!replaced) return;
  if (known && known->list.id() == replaced->id())
    return check_loses_no_roster(output, *replaced, known->list);
  throw Error(ErrorCode::kOutputProtected, output.path() + " holds another published ring, '" +
                                               replaced->name() +
                                               "'; import it, or choose another output");
}

void ring_publish(Session& session, const RingPublish& arguments) {
  const NamedKeys listed = ring_members_named(session, arguments.from, arguments);
  // A history keeps every name for good, and a whole row may hold an address or a salary.
  if (listed.has_rows_for_names) {
    throw_usage(
        "no heading has the word \"name\", so whole rows would be published; give --name-column");
  }
  std::vector<Member> members;
  members.reserve(listed.keys.size());
  for (std::size_t i = 0; i < listed.keys.size(); ++i)
    members.push_back({listed.keys[i], listed.names[i]});
  std::optional<PublicKey> new_key;
  if (arguments.new_key) new_key = own_key_named(session, *arguments.new_key).public_key;
  const auto known = storage::find_list(session.wallet(), arguments.name, session.options);
  const PublicKey key = publishing_key(session, arguments, known, new_key);
  const storage::Output output = session.output(arguments.output);
  check_can_replace(session, output, known);

  storage::Wallet& wallet = session.unlocked_wallet();
  session.terminal.working_on("Publishing");
  const auto [before, stored] =
      storage::publish_list(wallet, arguments.name, members, key, new_key, session.options);
  session.write_document(output, stored.list, arguments.format);
  report_changes(session.report, before ? members_of(*before) : NamedKeys(),
                 members_of(stored.list));
  report_stored_list(session, stored);
  session.report["path"] = output.path();
  if (!before)
    session.report.note(
        "This is a new published ring. Run `oneof wallet backup` now, because only your key can "
        "add a roster to it.");
  session.report.note("Publish the file, and announce its roster id where all members see it.");
}

void ring_import(Session& session, const RingImport& arguments) {
  storage::Wallet& wallet = session.wallet();
  const SecretBytes binary = session.read_document(arguments.file, "published_ring");
  const PublishedRing list = storage::naming_file(arguments.file, [&] {
    PublishedRing read = PublishedRing::decode(text_of(binary), session.options);
    if (arguments.id) read.check_id(*arguments.id);
    return read;
  });
  report_stored_list(session, storage::import_list(wallet, list, arguments.name, session.options));
  if (!arguments.id)
    return session.report.note("Compare the roster id with the one that the publisher announced.");
  if (digest_in(*arguments.id) == digest_in(list.about().id)) return;
  session.report.warn(fmt::format(
      "that id does not cover roster {}, the newest in this file. Before you sign, check that the "
      "publisher announced its roster id: if only you got this roster, a signature identifies you",
      list.roster()));
}

}  // namespace

Commands publishing_commands() {
  return {
      command("ring publish", "Publish a ring of names and keys, or add a roster to it",
              "oneof ring publish staff --from staff.csv -o staff.ring",
              {{&RingPublish::name, {"NAME", "", "The ring's public name"}},
               {&RingPublish::from, {"--from", "RING", "All present members, with their names"}},
               name_column_option(),
               key_option(),
               {&RingPublish::new_key, {"--new-key", "NAME", "Change to this key of yours"}},
               format_option(),
               {&RingPublish::output, output_option("The published ring")}},
              ring_publish),
      command("ring import", "Add a published ring, or its newer roster",
              "oneof ring import staff.ring",
              {{&RingImport::file, {"FILE", "", "A published ring"}},
               {&RingImport::name,
                {"--name", "NAME", "A new ring's name here (default: the one in the file)"}},
               {&RingImport::id, id_option("published ring")}},
              ring_import),
  };
}

}  // namespace oneof::cli
