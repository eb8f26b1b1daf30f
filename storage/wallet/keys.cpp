#include "storage/wallet/keys.hpp"

#include "core/base/text.hpp"
#include "storage/wallet/unsaved.hpp"

namespace oneof::storage {
namespace {

// SQLite has no checksums, so each key is looked up in the index that has a second copy of it.
constexpr std::string_view kOwnKeys =
    "SELECT name, public_key, 1, public_key IN (SELECT public_key FROM secrets) FROM keys ";
constexpr std::string_view kContacts =
    "SELECT name, public_key, 0, public_key IN (SELECT public_key FROM contacts) FROM contacts ";

std::vector<KnownKey> known_keys(Query rows) {
  std::vector<KnownKey> keys;
  while (rows.next()) {
    if (rows.integer(3) == 0) throw_damaged("a public key has changed");
    keys.push_back({rows.text(0), rows.key(1), rows.integer(2) != 0});
  }
  return keys;
}

template <class Value>
std::optional<KnownKey> find_by(Wallet& wallet, const std::string& column, const Value& value) {
  const std::string condition = "WHERE " + column + " = ?1 ";
  const auto found = known_keys(wallet.database().query(
      std::string(kOwnKeys) + condition + "UNION ALL " + std::string(kContacts) + condition,
      value));
  return found.empty() ? std::nullopt : std::optional(found.front());
}

// A name that reads as a key could stand in for that key.
std::string checked_key_name(std::string_view name) {
  if (public_key_in(name)) throw_malformed("a name cannot be a public key");
  return normalized_name(name);
}

void check_unused(Wallet& wallet, const std::string& name, const PublicKey& key) {
  if (const auto other = find_known_key(wallet, key)) {
    throw Error(ErrorCode::kAlreadyExists,
                "the wallet already has this key, as " +
                    std::string(other->is_own ? "your key '" : "the contact '") + other->name +
                    "'");
  }
  if (find_known_key(wallet, name)) {
    throw Error(ErrorCode::kAlreadyExists, "the wallet already has a key or contact named '" +
                                               name + "'; choose another name");
  }
}

}  // namespace

std::vector<KnownKey> list_keys(Wallet& wallet) {
  return known_keys(wallet.database().prepare(std::string(kOwnKeys) + "ORDER BY name"));
}

std::vector<KnownKey> list_contacts(Wallet& wallet) {
  return known_keys(wallet.database().prepare(std::string(kContacts) + "ORDER BY name"));
}

std::optional<KnownKey> find_known_key(Wallet& wallet, std::string_view name) {
  return find_by(wallet, "name", normalized_name(name));
}

std::optional<KnownKey> find_known_key(Wallet& wallet, const PublicKey& key) {
  return find_by(wallet, "public_key", key);
}

KnownKey add_key(Wallet& wallet, std::string_view name, const SecretKey& key) {
  KnownKey added{checked_key_name(name), key.public_key(), true};
  wallet.write([&] {
    remove_contact(wallet, added.public_key);  // A contact's key may turn out to be our own.
    check_unused(wallet, added.name, added.public_key);
    wallet.put_secrets({&added.public_key, 1}, {&key, 1});
    wallet.database().change("INSERT INTO keys VALUES (?, ?)", added.name, added.public_key);
    mark_unsaved(wallet, added.public_key);
  });
  return added;
}

KnownKey make_key(Wallet& wallet, std::string_view name) {
  return wallet.write_and_return([&] {
    KnownKey made = add_key(wallet, name, SecretKey::generate());
    wallet.database().change("INSERT INTO made_here VALUES (?)", made.public_key);
    return made;
  });
}

bool was_made_here(Wallet& wallet, const PublicKey& key) {
  return wallet.database().query("SELECT 1 FROM made_here WHERE public_key = ?", key).next();
}

void remove_key(Wallet& wallet, const PublicKey& key) {
  wallet.write([&] {
    wallet.database().change("DELETE FROM keys WHERE public_key = ?", key);
    wallet.database().change("DELETE FROM secrets WHERE public_key = ?", key);
  });
}

std::size_t add_contacts(Wallet& wallet, const NamedKeys& contacts) {
  std::size_t added = 0;
  wallet.write([&] {
    Query insert = wallet.database().prepare("INSERT INTO contacts VALUES (?, ?)");
    for (std::size_t i = 0; i < contacts.keys.size(); ++i) {
      const PublicKey& key = contacts.keys[i];
      const auto known = find_known_key(wallet, key);
      // A list of colleagues has the owner in it too.
      if (known && known->is_own && contacts.keys.size() > 1) continue;
      if (contacts.names[i].empty()) throw_malformed("a contact needs a name: " + key.to_string());
      const std::string name = checked_key_name(contacts.names[i]);
      if (known && !known->is_own && known->name == name) continue;
      check_unused(wallet, name, key);
      insert.bind(name, key).run();
      ++added;
    }
  });
  return added;
}

void remove_contact(Wallet& wallet, const PublicKey& key) {
  wallet.write([&] { wallet.database().change("DELETE FROM contacts WHERE public_key = ?", key); });
}

}  // namespace oneof::storage
