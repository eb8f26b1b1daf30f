#include <set>

#include "api/internals.hpp"
#include "storage/spool.hpp"
#include "storage/wallet/schema.hpp"
#include "storage/wallet/votes.hpp"
#include "tests/storage/scratch_folder.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

TEST_CASE("storage: a migration keeps the rows, and happens wholly or not at all") {
  std::vector<std::string_view> scripts(storage::wallet_migrations().begin(),
                                        storage::wallet_migrations().end());
  const auto released = static_cast<std::int64_t>(scripts.size());
  storage::Database database = storage::new_wallet_database();
  database.execute("INSERT INTO contacts VALUES ('ana', x'01')");

  scripts.insert(scripts.end(), {"ALTER TABLE contacts ADD note TEXT DEFAULT 'kept'", "NOT SQL"});
  CHECK_ERROR(kWalletDamaged, storage::migrate(database, scripts));
  CHECK(database.integer("PRAGMA user_version") == released);
  CHECK_NOTHROW(storage::check_structure(database));

  scripts.back() = "CREATE TABLE later (id INTEGER)";
  storage::migrate(database, scripts);
  CHECK(database.integer("PRAGMA user_version") == released + 2);
  CHECK(database.integer("SELECT count(*) FROM contacts WHERE name = 'ana' AND note = 'kept'") ==
        1);
  CHECK_NOTHROW(storage::check_structure(database, scripts));
  CHECK_ERROR(kWalletTooNew, storage::migrate(database));
}

TEST_CASE("storage: a wallet with a table or trigger of someone else's is damaged") {
  storage::Database database = storage::new_wallet_database();
  database.execute("CREATE TRIGGER planted AFTER INSERT ON keys BEGIN DELETE FROM contacts; END");
  CHECK_ERROR(kWalletDamaged, storage::check_structure(database));
}

TEST_CASE("storage: secret keys share their locked pages, and are wiped there") {
  std::vector<SecretKey> keys;
  std::set<std::uintptr_t> pages;
  for (int i = 0; i < 50'000; ++i) {
    keys.push_back(SecretKey::generate());
    pages.insert(reinterpret_cast<std::uintptr_t>(&Internals::of(keys.back())) / 4096);
  }
  CHECK(pages.size() * 4096 < 4'000'000);  // Half of the usual cap.

  // The pool keeps its pages, so a place may be read after its key is gone.
  const ByteView place = Internals::of(keys.front()).key;
  const Bytes zeros(place.size());
  CHECK_FALSE(std::ranges::equal(place, zeros));
  keys.clear();
  CHECK(std::ranges::equal(place, zeros));
}

TEST_CASE("storage: a private copy reads its source once and in order, and has no name") {
  const ScratchFolder folder;
  const Bytes contents = Random(1).bytes((std::size_t{2} << 20) + 5);
  std::uint64_t next = 0;
  const auto read_source = [&](std::uint64_t offset, ByteSpan buffer) {
    CHECK(offset == std::exchange(next, offset + buffer.size()));
    std::ranges::copy(ByteView(contents).subspan(offset, buffer.size()), buffer.begin());
  };
  const auto copy = storage::private_copy_of({contents.size(), read_source}, folder.at("wallet"));
  Bytes read(copy.size);
  copy.read_at(0, read);
  CHECK((read == contents && next == contents.size()));
  CHECK(std::filesystem::is_empty(folder.at("")));
}

TEST_CASE("storage: a wallet remembers a vote without its receipt") {
  const ScratchFolder folder;
  storage::Wallet::create(folder.at("wallet"), std::nullopt);
  storage::Wallet wallet(folder.at("wallet"));
  wallet.unlock({});
  const SecretKey key = SecretKey::generate();
  const Ring ring({key.public_key(), SecretKey::generate().public_key()});
  const Poll poll = Poll::create(ring, "Which?", {"Tea", "Milk"});
  const Ballot ballot = vote(key, poll, "Tea");
  storage::record_vote(wallet, poll, key, ballot, false);
  CHECK(wallet.private_notes().find(poll.id()) != std::string::npos);
  CHECK(wallet.private_notes().find(ballot.receipt()) == std::string::npos);
  CHECK_NOTHROW(storage::record_vote(wallet, poll, key, vote(key, poll, "Tea"), false));
  CHECK_ERROR(kAlreadyVoted,
              storage::record_vote(wallet, poll, key, vote(key, poll, "Milk"), false));
}

}  // namespace
}  // namespace oneof::testing
