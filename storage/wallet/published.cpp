#include "storage/wallet/published.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "storage/wallet/rings.hpp"
#include "storage/wallet/unsaved.hpp"

namespace oneof::storage {
namespace {

std::optional<StoredList> find_by(Wallet& wallet, const std::string& column, std::string_view value,
                                  ThreadOptions options) {
  Query row = wallet.database().query(
      "SELECT name, is_own, is_restored, file FROM published WHERE " + column + " = ?", value);
  if (!row.next()) return std::nullopt;
  try {
    return StoredList{row.text(0), row.integer(1) != 0, row.integer(2) != 0,
                      PublishedRing::decode(text_of(row.bytes(3)), options)};
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kSystem) throw;
    throw_damaged("the ring '" + row.text(0) + "' is not as its publisher signed it");
  }
}

void store(Wallet& wallet, const StoredList& stored) {
  const PublishedRing& list = stored.list;
  wallet.database().change("REPLACE INTO published VALUES (?, ?, ?, ?, 0, ?)", stored.name,
                           list.id(), static_cast<std::int64_t>(list.about().members),
                           std::int64_t{stored.is_own}, bytes_of(list.encode(Encoding::kBinary)));
}

void check_follows(const StoredList& known, const PublishedRing& offered) {
  check_continues(offered, known.list);
  if (!known.is_own || known.is_restored || offered.roster() == known.list.roster()) return;
  throw MendableError(ErrorCode::kRosterConflict, Trouble::kForeignRing,
                      "this wallet publishes '" + known.name + "' and never signed its roster " +
                          std::to_string(known.list.roster() + 1) +
                          ", so someone else who has the key did");
}

}  // namespace

std::optional<StoredList> find_list(Wallet& wallet, std::string_view name, ThreadOptions options) {
  return find_by(wallet, "name", normalized_name(name), options);
}

void check_is_news(Wallet& wallet, const PublishedRing& offered, ThreadOptions options) {
  if (const auto known = find_by(wallet, "list_id", offered.id(), options))
    return check_follows(*known, offered);
  // Anyone can found a list of the same name, and give one source a list of their own.
  if (find_list(wallet, offered.name(), options)) {
    throw MendableError(ErrorCode::kRosterConflict, Trouble::kListNameTaken,
                        "the wallet knows another published ring as '" + offered.name() + "'");
  }
}

StoredList import_list(Wallet& wallet, const PublishedRing& list,
                       const std::optional<std::string>& name, ThreadOptions options) {
  return wallet.write_and_return([&] {
    const std::optional<StoredList> known = find_by(wallet, "list_id", list.id(), options);
    if (known) check_follows(*known, list);
    // After a change of key that it did not make, a wallet is no longer the publisher's.
    const bool is_own = known && known->is_own && known->list.publisher() == list.publisher();
    StoredList stored{known ? known->name : normalized_name(name.value_or(list.name())), is_own,
                      false, list};
    if (!known && has_ring(wallet, stored.name)) {
      throw MendableError(ErrorCode::kRosterConflict, Trouble::kListNameTaken,
                          "the wallet knows another ring as '" + stored.name + "'");
    }
    store(wallet, stored);
    return stored;
  });
}

Publication publish_list(Wallet& wallet, std::string_view name, const std::vector<Member>& members,
                         const PublicKey& key, const std::optional<PublicKey>& new_key,
                         ThreadOptions options) {
  return wallet.write_and_return([&]() -> Publication {
    const std::optional<StoredList> known = find_list(wallet, name, options);
    if (!known) {
      check_ring_name_is_free(wallet, name);
      const StoredList founded{normalized_name(name), true, false,
                               PublishedRing::create(name, wallet.secret(key), members, options)};
      store(wallet, founded);
      return {std::nullopt, founded};
    }
    Publishing publishing{options.threads};
    if (new_key && *new_key != key) {
      check_is_saved(wallet, *new_key, known->name);
      publishing.new_key = wallet.secret(*new_key);
    }
    const StoredList next{known->name, true, false,
                          publish(known->list, wallet.secret(key), members, publishing)};
    if (next.list.roster() == known->list.roster()) return {known->list, *known};
    if (known->is_restored) {
      throw MendableError(ErrorCode::kImportNeeded, Trouble::kRestoredPublisher,
                          "this wallet was restored at roster " +
                              std::to_string(known->list.roster()) + " of '" + known->name +
                              "', and would fork its history if a later roster exists");
    }
    store(wallet, next);
    return {known->list, next};
  });
}

}  // namespace oneof::storage
