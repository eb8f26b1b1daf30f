#include "cli/common/lookup.hpp"

#include <filesystem>

#include "api/signatures.hpp"
#include "api/ssh.hpp"
#include "cli/common/group_lookup.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "storage/wallet/published.hpp"
#include "storage/wallet/rings.hpp"

namespace oneof::cli {
namespace {

// A long word may be a secret that was pasted in the wrong place.
std::string quoted_if_short(const std::string& word) {
  return word.size() < 32 ? "'" + word + "'" : "like that";
}

bool is_file_or_pipe(const std::string& word) {
  std::error_code ignored;
  return word == "-" || (storage::exists(word) && !std::filesystem::is_directory(word, ignored));
}

// `read` is read_ring_file() or read_ring_keys().
auto read_keys_with(auto read, Session& session, const std::string& path, const auto&... columns) {
  SecretBytes file = storage::read_file(session.input(path));
  const Warn warn = [&](const std::string& line) { session.report.warn(path + ": " + line); };
  return storage::naming_file(path, [&] {
    return read(std::move(file), warn, session.terminal.working_on("Reading the keys"), columns...);
  });
}

// As read_keys_with(), but a list of SSH keys is taken too.
AnyMembers read_any_with(auto read, Session& session, const std::string& path,
                         const auto&... columns) {
  const auto read_any = [&](SecretBytes file, const Warn& warn, const auto&... rest) -> AnyMembers {
    if (is_ssh_list(file)) return read_ssh_list(std::move(file), warn, session.options);
    return read(std::move(file), warn, rest...);
  };
  return read_keys_with(read_any, session, path, columns...);
}

NamedKeys stored_ring(Session& session, const std::string& name) {
  session.terminal.working_on("Reading the ring");
  return storage::load_ring(session.wallet(), name, session.options);
}

PublicKey key_in_file(Session& session, const std::string& path) {
  // A stranger can send a file that is named like a contact, so a bare word never means a file.
  if (path != "-" && path.find_first_of("./") == std::string::npos) {
    throw Error(ErrorCode::kNotFound,
                fmt::format("no key or contact is named '{0}'; write ./{0} for the file", path));
  }
  const std::vector<PublicKey> keys = read_keys_with(read_ring_keys, session, path).keys;
  if (keys.size() != 1) {
    throw_malformed(fmt::format("{}: it has {}, where one belongs", storage::shown_name(path),
                                counted(keys.size(), "key")));
  }
  return keys[0];
}

// A name in the wallet comes before a file, so that no file can stand in for a contact.
std::optional<PublicKey> key_meant_by(Session& session, const std::string& word) {
  if (const auto key = public_key_in(word)) return key;
  const bool is_file = is_file_or_pipe(word);
  if (!is_file && !session.has_wallet()) {
    throw Error(ErrorCode::kNoWallet, "there is no public key or file named " +
                                          quoted_if_short(word) + ", and no wallet to look in");
  }
  const bool may_be_name = !is_file || (is_utf8(word) && word.size() <= kMaxNameBytes);
  if (may_be_name && session.has_wallet()) {
    if (const auto known = storage::find_known_key(session.wallet(), word))
      return known->public_key;
  }
  return is_file ? std::optional(key_in_file(session, word)) : std::nullopt;
}

std::vector<KnownKey> contacts_at_hand(Session& session) {
  std::vector<KnownKey> contacts;
  session.consult_wallet(
      [&](storage::Wallet& wallet) { contacts = storage::list_contacts(wallet); });
  return contacts;
}

bool is_attached_signature(const std::string& path) try {
  std::error_code ignored;  // Reading a pipe would use it up.
  return std::filesystem::is_regular_file(path, ignored) &&
         read_signature(path).unverified_claims().has_message;
} catch (const Error&) {
  return false;
}

Ring tree_of(Session& session, const std::vector<PublicKey>& keys) {
  session.terminal.working_on("Building the ring's tree");
  return Ring(keys, session.options);
}

}  // namespace

bool means_file(Session& session, const std::string& word, const std::string& what,
                bool (*is_in_wallet)(storage::Wallet&, std::string_view)) {
  check_not_secret(word);
  const bool is_file = is_file_or_pipe(word);
  if (is_file && (word == "-" || word.find('/') != std::string::npos)) return true;
  bool is_stored = false;
  const auto look_up = [&](storage::Wallet& wallet) { is_stored = is_in_wallet(wallet, word); };
  // With a file at hand, a wallet that fails need not stop the command.
  if (is_file) {
    session.consult_wallet(look_up);
  } else if (session.has_wallet()) {
    look_up(session.wallet());
  }
  if (is_file && is_stored) {
    throw_usage(
        fmt::format("'{0}' is both a file and a {1} in the wallet; write ./{0} for the file, "
                    "or move the file away",
                    word, what));
  }
  if (!is_file && !is_stored && digest_in(word)) {
    throw Error(ErrorCode::kMissingInput, "an id is not enough here; name the " + what + "'s file");
  }
  if (!is_file && !is_stored) {
    throw Error(ErrorCode::kMissingInput,
                fmt::format("there is no file '{0}', and no {1} of that name in a wallet; see "
                            "`oneof {1} list`",
                            word, what));
  }
  return is_file;
}

PublicKey public_key_named(Session& session, const std::string& word) {
  if (const auto key = key_meant_by(session, word)) return *key;
  throw Error(ErrorCode::kNotFound, "there is no public key, file, key or contact named " +
                                        quoted_if_short(word) + "; see `oneof contact list`");
}

KnownKey own_key_named(Session& session, const std::string& word) {
  storage::Wallet& wallet = session.wallet();
  const auto key = key_meant_by(session, word);
  const auto known = key ? storage::find_known_key(wallet, *key) : std::nullopt;
  if (!known || !known->is_own) {
    throw Error(ErrorCode::kNotFound, "the wallet has no key of yours named " +
                                          quoted_if_short(word) + "; see `oneof key list`");
  }
  return *known;
}

Bound<WithNameColumns> name_column_option() {
  return {&WithNameColumns::name_columns,
          {"--name-column", "HEADING",
           "Take names from this column of a table (default: those with \"name\" in the heading)",
           Count::kAnyByOne}};
}

NamedKeys read_key_list(Session& session, const std::string& path, const WithNameColumns& names) {
  return read_keys_with(read_ring_file, session, path, names.name_columns);
}

NamedKeys ring_members_named(Session& session, const std::string& word,
                             const WithNameColumns& names) {
  if (means_file(session, word, "ring", storage::has_ring))
    return read_key_list(session, word, names);
  if (!names.name_columns.empty()) throw_usage("--name-column goes with a file");
  return stored_ring(session, word);
}

AnyMembers any_members_named(Session& session, const std::string& word,
                             const WithNameColumns& names) {
  if (!names.name_columns.empty() || !means_file(session, word, "ring", storage::has_ring))
    return ring_members_named(session, word, names);
  return read_any_with(read_ring_file, session, word, Words());
}

Ring build_ring(Session& session, const std::vector<PublicKey>& keys) {
  Ring ring = tree_of(session, keys);
  warn_of_zero_key(ring, [&](const std::string& line) { session.report.warn(line); });
  return ring;
}

void check_against_wallet(Session& session, const NamedKeys& members) {
  check_contacts(members, contacts_at_hand(session));
  // An old file must not bring back someone who has left. A wallet that cannot be opened is only
  // warned of, but a refusal must stop the command.
  if (members.published && session.consult_wallet([](storage::Wallet& /*opened*/) {}))
    storage::check_is_news(session.wallet(), *members.published, session.options);
  if (const auto known = members.group ? also_in_wallet(session, *members.group) : std::nullopt)
    check_continues(*members.group, known->group);
}

Ring ring_to_use(Session& session, const NamedKeys& members) {
  check_against_wallet(session, members);
  Ring ring = members.published ? members.published->ring(std::nullopt, session.options)
                                : tree_of(session, members.keys);
  ring.check_is_safe();
  return ring;
}

AnyMembers members_to_use(Session& session, const std::string& word) {
  if (!means_file(session, word, "ring", storage::has_ring)) return stored_ring(session, word);
  // Names take time and memory, and serve only for comparing with contacts.
  if (contacts_at_hand(session).empty()) return read_any_with(read_ring_keys, session, word);
  return read_any_with(read_ring_file, session, word, Words());
}

Ring ring_named(Session& session, const std::string& word) {
  return ring_to_use(session, ring_members_named(session, word, {}));
}

std::map<PublicKey, KnownKey> report_known_keys(Session& session, std::span<const PublicKey> ring) {
  std::map<PublicKey, KnownKey> known;
  const bool consulted = session.consult_wallet([&](storage::Wallet& wallet) {
    for (const auto list : {storage::list_keys, storage::list_contacts}) {
      for (const KnownKey& key : list(wallet)) {
        if (std::ranges::binary_search(ring, key.public_key)) known.emplace(key.public_key, key);
      }
    }
  });
  if (!consulted) return {};
  const auto own = static_cast<std::size_t>(
      std::ranges::count_if(known, [](const auto& entry) { return entry.second.is_own; }));
  const std::size_t unknown = ring.size() - known.size();
  session.report["known_contacts"] = known.size() - own;
  session.report["own_keys"] = own;
  session.report["unknown_keys"] = unknown;
  session.report.say(fmt::format(
      "In the ring: {}, {} of your own, {}.{}", counted(known.size() - own, "known contact"),
      counted(own, "key"), counted(unknown, "unknown key"),
      unknown == 0 ? "" : " Confirm unknown keys with their owners: anyone can invent one."));
  return known;
}

std::string signature_path(const std::optional<std::string>& given, const std::string& file) {
  if (given) return *given;
  if (file == "-") throw_usage("a message on standard input needs -s SIGNATURE");
  if (storage::exists(file + ".oneof")) return file + ".oneof";
  if (is_attached_signature(file)) {
    throw Error(ErrorCode::kMissingInput,
                file +
                    " is a signature with its message inside; check it with `oneof verify`, adding "
                    "--extract PATH, which writes the message to PATH");
  }
  if (file.ends_with(".oneof"))
    throw Error(ErrorCode::kMissingInput, file + " is a signature; name the signed file instead");
  if (storage::exists(file)) {
    throw Error(ErrorCode::kMissingInput,
                "cannot read " + file +
                    ".oneof: there is no such file. For a signature with another name, give this "
                    "file alone, with -s SIGNATURE");
  }
  return file + ".oneof";
}

Option signature_option(Count count) {
  return {"-s,--signature", "SIGNATURE", "The signature (default: FILE.oneof)", count};
}

Signature read_signature(const std::string& path) {
  const SecretBytes file = storage::read_file(path, kMaxSignatureBytes, may_be_attached);
  return storage::naming_file(path, [&] { return Signature::decode(text_of(file)); });
}

void warn_of_shared_names(Session& session, const NamedKeys& members) {
  constexpr std::size_t kMaxWarnings = 20;
  const std::vector<std::string> names = shared_names(members);
  for (std::size_t i = 0; i < std::min(names.size(), kMaxWarnings); ++i) {
    session.report.warn("several keys have the name '" + names[i] +
                        "'; one person with two keys has two votes");
  }
  if (names.size() > kMaxWarnings)
    session.report.warn(counted(names.size(), "name") + " in all have several keys");
  const auto unnamed = static_cast<std::size_t>(std::ranges::count(members.names, ""));
  if (unnamed == 0 && !members.has_rows_for_names) return;
  session.report.warn("could not check that nobody has two keys: " +
                      (members.has_rows_for_names
                           ? "no heading has the word \"name\"; give --name-column"
                           : "there is no name for " + counted(unnamed, "key")));
}

Option id_option(const std::string& what) {
  return {"--id", "ID", "Insist that the " + what + ", or one of its rosters, has this id"};
}

void report_list(Session& session, const PublishedRing& list) {
  const RingRoster newest = list.about();
  session.report["list_id"] = list.id();
  session.report["roster"] = newest.number;
  session.report["roster_id"] = newest.id;
  session.report["date"] = newest.date;
}

void report_ring(Session& session, const Ring& ring) {
  session.report["ring_id"] = ring.id();
  session.report["members"] = ring.size();
}

}  // namespace oneof::cli
