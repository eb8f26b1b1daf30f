#include <set>

#include "cli/lookup.hpp"
#include "core/base/encoding.hpp"
#include "storage/ring_file.hpp"
#include "storage/wallet_rings.hpp"

namespace oneof::cli {
namespace {

std::vector<ring::PublicKey> listed_keys(Session& session) {
  std::set<ring::PublicKey> keys;
  for (const std::string& word : session.arguments.all("KEY")) {
    const ring::PublicKey key = public_key_named(session, word);
    if (!keys.insert(key).second)
      session.report.warn(ring::to_text(key) + " is given twice; it counts once");
  }
  return {keys.begin(), keys.end()};
}

// May repeat a key, and is in no order.
storage::KeyList given_members(Session& session) {
  storage::KeyList members;
  if (const auto file = session.arguments.optional("--from"))
    members = read_key_list(session, *file);
  for (const ring::PublicKey& key : listed_keys(session)) members.push_back(key, "");
  session.terminal.working_on("Saving the ring");
  return members;
}

// A stored ring may be empty while it is being put together, and then has no id.
void report_stored_ring(Session& session) {
  const std::string& name = session.arguments["NAME"];
  std::vector<ring::PublicKey> keys = storage::load_ring(session.wallet(), name).keys;
  session.report["name"] = name;
  session.report["members"] = keys.size();
  session.report.say(fmt::format("The ring '{}' has {}.", name, counted(keys.size(), "key")));
  if (keys.empty()) return;
  const ring::Ring ring = build_ring(session, std::move(keys));
  report_ring(session, ring);
  session.report.say("Ring id: " + to_hex(ring.id()));
}

void ring_create(Session& session) {
  storage::Wallet& wallet = session.wallet();
  storage::create_ring(wallet, session.arguments["NAME"], given_members(session));
  report_stored_ring(session);
}

void ring_add(Session& session) {
  if (!session.arguments.has("KEY") && !session.arguments.has("--from"))
    throw_usage("give a KEY or --from");
  storage::Wallet& wallet = session.wallet();
  session.report["added"] =
      storage::add_to_ring(wallet, session.arguments["NAME"], given_members(session));
  report_stored_ring(session);
}

void ring_remove(Session& session) {
  storage::remove_from_ring(session.wallet(), session.arguments["NAME"], listed_keys(session));
  report_stored_ring(session);
}

void ring_delete(Session& session) {
  const std::string& name = session.arguments["NAME"];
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

void ring_show(Session& session) {
  const storage::KeyList members = ring_members_named(session, session.arguments["RING"]);
  const ring::Ring ring = build_ring(session, members.keys);
  report_ring(session, ring);
  session.report.say(
      fmt::format("Ring id: {} ({})", to_hex(ring.id()), counted(members.keys.size(), "key")));
  const auto known = report_known_keys(session, ring);
  for (std::size_t i = 0; i < members.keys.size(); ++i) {
    const std::string key = ring::to_text(members.keys[i]);
    const auto found = known.find(members.keys[i]);
    const std::string status = found == known.end()   ? "unknown"
                               : found->second.is_own ? "own"
                                                      : "contact";
    const std::string& name = found == known.end() ? members.names[i] : found->second.name;
    if (session.report.is_json()) {
      session.report["keys"].push_back({{"public_key", key}, {"name", name}, {"status", status}});
    }
    // The status comes first, so that no name can fake it.
    session.report.say(name.empty() ? key + " " + status
                                    : fmt::format("{} {:7} {}", key, status, name));
  }
}

void ring_export(Session& session) {
  storage::KeyList members = ring_members_named(session, session.arguments["RING"]);
  const storage::Output output =
      session.output(session.arguments.optional("--output").value_or("-"));
  const ring::Ring ring = build_ring(session, members.keys);
  if (!session.arguments.has("--names")) {
    members.names.assign(members.keys.size(), "");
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
  if (session.arguments.optional("--format").value_or("text") == "text") {
    session.write(output, bytes_of(storage::format_ring_file(members, ring.id())));
  } else {
    session.write_document(output,
                           storage::KeyRingFile{ring.summary(), std::move(members)}.encode());
  }
  report_ring(session, ring);
  session.report["path"] = output.path();
  if (output.path() == "-") return;
  session.report.say(
      fmt::format("Wrote {} to {}.", counted(ring.keys().size(), "key"), output.path()));
}

void ring_id(Session& session) {
  const ring::Ring ring = ring_named(session, session.arguments["RING"]);
  report_ring(session, ring);
  session.report.say(to_hex(ring.id()));
}

}  // namespace

Commands ring_commands() {
  const Option name{"NAME", "", "The ring's name in this wallet", Count::kOne};
  const Option ring{"RING", "", "A ring file, or the name of a ring in the wallet", Count::kOne};
  const Option keys{"KEY", "", "A public key, or the name of a key or contact", Count::kAny};
  const Option from{"--from", "FILE", "Take keys from a ring file"};
  return {
      {"ring",
       "Keep sets of public keys to sign for",
       "oneof ring create staff --from staff.csv",
       {}},
      {"ring create",
       "Make a ring",
       "oneof ring create staff --from staff.csv",
       {name, keys, from},
       ring_create},
      {"ring add",
       "Add keys to a ring, which changes its id",
       "oneof ring add staff ana",
       {name, keys, from},
       ring_add},
      {"ring remove",
       "Take keys out of a ring, which changes its id",
       "oneof ring remove staff ana",
       {name, {keys.name, "", keys.help, Count::kSome}},
       ring_remove},
      {"ring delete", "Forget a ring", "oneof ring delete staff", {name}, ring_delete},
      {"ring list", "List the wallet's rings", "oneof ring list", {}, ring_list},
      {"ring show",
       "List a ring's keys, and which of them you know",
       "oneof ring show staff",
       {ring},
       ring_show},
      {"ring export",
       "Write a ring file, without names",
       "oneof ring export staff -o staff.txt",
       {ring,
        output_option("The ring file (default: -)"),
        {"--names", "", "Include names, your private nicknames too"},
        format_option("text", "text|armor|binary|json")},
       ring_export},
      {"ring id",
       "Print the id by which a ring can be named to a verifier",
       "oneof ring id staff.txt",
       {ring},
       ring_id},
  };
}

}  // namespace oneof::cli
