#include <set>

#include "cli/common/lookup.hpp"
#include "cli/common/ssh_lists.hpp"
#include "cli/ring/changes.hpp"
#include "storage/wallet/rings.hpp"

namespace oneof::cli {
namespace {

struct RingName {
  std::string name;
};

struct RingChange : RingName, WithNameColumns {
  Words keys;
  std::optional<std::string> from;
};

struct AnyRing : WithNameColumns {
  std::string ring;
};

struct RingDiff : AnyRing {
  std::string other;
};

struct RingExport : AnyRing {
  std::optional<std::string> output;
  bool names = false;
  std::optional<Encoding> format;  // Nothing for text.
};

std::vector<PublicKey> listed_keys(Session& session, const RingChange& arguments) {
  std::set<PublicKey> keys;
  for (const std::string& word : arguments.keys) {
    const PublicKey key = public_key_named(session, word);
    if (!keys.insert(key).second)
      session.report.warn(key.to_string() + " is given twice; it counts once");
  }
  return {keys.begin(), keys.end()};
}

// A list without any names is common and deliberate, so it draws no warning.
void check_names_if_any(Session& session, const NamedKeys& members) {
  if (!std::ranges::all_of(members.names, &std::string::empty))
    warn_of_shared_names(session, members);
}

// May repeat a key, and is in no order.
NamedKeys given_members(Session& session, const RingChange& arguments) {
  NamedKeys members;
  only_with({"--name-column", arguments.name_columns}, {"--from", arguments.from});
  if (arguments.from) members = read_key_list(session, *arguments.from, arguments);
  check_names_if_any(session, members);
  for (const PublicKey& key : listed_keys(session, arguments)) members.push_back(key, "");
  session.terminal.working_on("Saving the ring");
  return members;
}

// A stored ring may be empty while it is being put together, and then has no id.
void report_stored_ring(Session& session, const RingName& arguments) {
  const std::string& name = arguments.name;
  const std::vector<PublicKey> keys = storage::load_ring(session.wallet(), name).keys;
  session.report["name"] = name;
  session.report["members"] = keys.size();
  session.report.say(fmt::format("The ring '{}' has {}.", name, counted(keys.size(), "key")));
  if (keys.empty()) return;
  const Ring ring = build_ring(session, keys);
  report_ring(session, ring);
  session.report.say("Ring id: " + ring.id());
}

void ring_create(Session& session, const RingChange& arguments) {
  storage::Wallet& wallet = session.wallet();
  storage::create_ring(wallet, arguments.name, given_members(session, arguments));
  report_stored_ring(session, arguments);
}

void ring_add(Session& session, const RingChange& arguments) {
  if (arguments.keys.empty() && !arguments.from) throw_usage("give a KEY or --from");
  storage::Wallet& wallet = session.wallet();
  session.report["added"] =
      storage::add_to_ring(wallet, arguments.name, given_members(session, arguments));
  report_stored_ring(session, arguments);
}

void ring_remove(Session& session, const RingChange& arguments) {
  storage::remove_from_ring(session.wallet(), arguments.name, listed_keys(session, arguments));
  report_stored_ring(session, arguments);
}

void ring_delete(Session& session, const RingName& arguments) {
  const std::string& name = arguments.name;
  session.terminal.working_on("Deleting the ring");
  storage::delete_ring(session.wallet(), name);
  session.report["name"] = name;
  session.report.say("Deleted the ring '" + name + "'.");
}

void ring_list(Session& session) {
  session.report["rings"] = Json::array();
  for (const auto& [name, members] : storage::list_rings(session.wallet())) {
    session.report["rings"].push_back({{"name", name}, {"members", members}});
    session.report.say(fmt::format("{} ({})", name, counted(members, "key")));
  }
}

void ring_show(Session& session, const AnyRing& arguments) {
  const AnyMembers found = any_members_named(session, arguments.ring, arguments);
  if (const auto* list = std::get_if<SshRing>(&found)) return show_ssh_list(session.report, *list);
  const auto& members = std::get<NamedKeys>(found);
  const Ring ring = build_ring(session, members.keys);
  report_ring(session, ring);
  session.report.say(
      fmt::format("Ring id: {} ({})", ring.id(), counted(members.keys.size(), "key")));
  if (members.published) describe_list(session, *members.published);
  const auto known = report_known_keys(session, members.keys);
  for (std::size_t i = 0; i < members.keys.size(); ++i) {
    const std::string key = members.keys[i].to_string();
    const auto found = known.find(members.keys[i]);
    const std::string status = found == known.end()   ? "unknown"
                               : found->second.is_own ? "own"
                                                      : "contact";
    const std::string& listed = members.names[i];
    std::string name = found == known.end() ? listed : found->second.name;
    // A member must be able to see the name that others see beside their key.
    const bool has_two_names = !listed.empty() && listed != name;
    if (session.report.is_json()) {
      Json fields{{"public_key", key}, {"name", name}, {"status", status}};
      if (has_two_names) fields["listed_name"] = listed;
      session.report.append("keys", std::move(fields));
    }
    if (has_two_names) name += " (listed as '" + listed + "')";
    // The status comes first, so that a name cannot imitate it.
    session.report.say(name.empty() ? key + " " + status : fmt::format("{} {:7} ", key, status),
                       name);
  }
}

void ring_export(Session& session, const RingExport& arguments) {
  NamedKeys members = ring_members_named(session, arguments.ring, arguments);
  const storage::Output output = session.output(arguments.output.value_or("-"));
  const Ring ring = build_ring(session, members.keys);
  if (!arguments.names) {
    members.names.clear();
  } else {
    session.consult_wallet([&](storage::Wallet& wallet) {
      session.report.warn(
          "the names can show whose wallet this came from; never send them with a signature");
      for (std::size_t i = 0; i < members.keys.size(); ++i) {
        if (const auto known = storage::find_known_key(wallet, members.keys[i]))
          members.names[i] = known->name;
      }
    });
  }
  session.write(output, write_ring_file(ring, std::move(members.names), arguments.format));
  report_ring(session, ring);
  session.report["path"] = output.path();
  if (output.path() == "-") return;
  session.report.say(fmt::format("Wrote {} to {}.", counted(ring.size(), "key"), output.path()));
}

void ring_id(Session& session, const AnyRing& arguments) {
  const AnyMembers found = any_members_named(session, arguments.ring, arguments);
  if (const auto* list = std::get_if<SshRing>(&found)) {
    report_ring(session.report, *list);
    return session.report.say(list->id());
  }
  const auto& members = std::get<NamedKeys>(found);
  check_names_if_any(session, members);
  const Ring ring = build_ring(session, members.keys);
  report_ring(session, ring);
  session.report.say(ring.id());
}

void ring_diff(Session& session, const RingDiff& arguments) {
  const NamedKeys before = ring_members_named(session, arguments.ring, arguments);
  report_changes(session.report, before, ring_members_named(session, arguments.other, arguments));
}

}  // namespace

Commands ring_commands() {
  const Bound<RingName> name{&RingName::name, {"NAME", "", "The ring's name in this wallet"}};
  const Bound<AnyRing> ring{
      &AnyRing::ring,
      {"RING", "", "A published ring, a ring file, or the name of a ring in the wallet"}};
  const Bound<AnyRing> any_list{
      &AnyRing::ring,
      {"RING", "", "A published ring, a ring file, a list of SSH keys, or a name in the wallet"}};
  const Bound<RingChange> keys{
      &RingChange::keys, {"KEY", "", "A public key, its file, or the name of a key or contact"}};
  const Bound<RingChange> from{&RingChange::from, {"--from", "FILE", "Take keys from a ring file"}};
  const Bound<WithNameColumns> columns = name_column_option();
  return {
      {"ring",
       "Keep sets of public keys to sign for",
       "oneof ring create staff --from staff.csv",
       {}},
      command("ring create", "Make a ring", "oneof ring create staff --from staff.csv",
              {name, keys, from, columns}, ring_create),
      command("ring add", "Add keys to a ring, which changes its id", "oneof ring add staff ana",
              {name, keys, from, columns}, ring_add),
      command("ring remove", "Take keys out of a ring, which changes its id",
              "oneof ring remove staff ana",
              {name, {&RingChange::keys, {keys.option.name, "", keys.option.help, Count::kSome}}},
              ring_remove),
      command("ring delete", "Forget a ring", "oneof ring delete staff", {name}, ring_delete),
      command("ring list", "List the wallet's rings", "oneof ring list", ring_list),
      command("ring show", "List a ring's keys, and which of them you know",
              "oneof ring show staff", {any_list, columns}, ring_show),
      command("ring export", "Write a ring file, without names",
              "oneof ring export staff -o staff.txt",
              {ring,
               {&RingExport::output, output_option("The ring file (default: -)")},
               {&RingExport::names, {"--names", "", "Include names, also those of your contacts"}},
               columns,
               {&RingExport::format,
                {"--format", "text|armor|binary|json", "The file's format (default: text)"},
                {std::nullopt, Encoding::kArmor, Encoding::kBinary, Encoding::kJson}}},
              ring_export),
      command("ring id", "Print the id by which a ring can be named to a verifier",
              "oneof ring id staff.txt", {any_list, columns}, ring_id),
      command("ring diff", "List who joined, left or was renamed between two rings",
              "oneof ring diff march.txt april.txt",
              {{&RingDiff::ring, {"OLD", "", ring.option.help}},
               {&RingDiff::other, {"NEW", "", "The same, for the later ring"}},
               columns},
              ring_diff),
  };
}

}  // namespace oneof::cli
