#include "storage/armor.hpp"
#include "storage/document.hpp"
#include "storage/files.hpp"
#include "storage/json.hpp"
#include "storage/ring_file.hpp"
#include "storage/schema.hpp"
#include "storage/text_file.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

SecretBytes file_of(std::string_view text) { return {text.begin(), text.end()}; }

TEST_CASE("storage: armor carries payloads of every length modulo its line") {
  Random random(1);
  for (std::size_t size = 0; size < 150; ++size) {
    Writer out = start_file(Kind::kJoinRequest);
    out.bytes(random.bytes(size));
    const SecretBytes armor = storage::to_armor(out.written());
    CHECK(storage::from_armor(text_of(armor)) == file_of(text_of(out.written())));
    CHECK_ERROR(kMalformed, storage::from_armor(text_of(armor).substr(0, armor.size() - 7)));
  }
  CHECK(!storage::from_armor("BEGIN with no armor"));
}

TEST_CASE("storage: no file is written that would be too large to read") {
  Bytes ring = start_file(Kind::kKeyRing).finish();
  ring.resize(storage::kMaxFileBytes + 1);
  CHECK_ERROR(kOverLimit, storage::to_format(ring, storage::Format::kBinary));
  CHECK_NOTHROW(storage::check_readable_size(storage::kMaxFileBytes));
}

TEST_CASE("storage: text is read from every common encoding") {
  using namespace std::string_view_literals;
  const auto decoded = [](std::string_view file) {
    return std::string(text_of(storage::decode_text(file_of(file))));
  };
  for (const std::string_view file : {"a\u20ac\n"sv, "\uFEFFa\u20ac\r\n"sv, "a\x80\r"sv,
                                      "\xFF\xFE"
                                      "a\0\xAC\x20\n\0"sv,
                                      "\xFE\xFF\0a\x20\xAC\0\n"sv, "a\0\xAC\x20\r\0\n\0"sv}) {
    CHECK(decoded(file) == "a\u20ac\n");
  }
  CHECK(decoded("\xFF\xFE\x3D\xD8\x00\xDE"sv) == "\U0001F600");
  CHECK_ERROR(kMalformed, decoded("\xFF\xFE\x3D\xD8"sv));
}

TEST_CASE("storage: names survive a ring file") {
  storage::KeyList members{Random(1).values<ring::PublicKey>(6),
                           {"", "Doe, Ana", "#7", "\"Ben\" O'Hara", " x;", "\u00e9"}};
  std::ranges::sort(members.keys);
  const auto parsed = storage::parse_ring_file(file_of(storage::format_ring_file(members, {})),
                                               [](const std::string& warning) { FAIL(warning); });
  CHECK(parsed.keys == members.keys);
  CHECK(parsed.names == members.names);
}

TEST_CASE("storage: no name makes an exported ring file unreadable") {
  const auto keys = Random(1).values<ring::PublicKey>(2);
  for (const std::string& name :
       {std::string(200, '\x01'), ring::to_text(keys[1]), std::string("--BEGIN ONEOF x")}) {
    const std::string text = storage::format_ring_file({{keys[0]}, {name}}, {});
    CHECK(storage::parse_ring_file(file_of(text), {}).keys == std::vector{keys[0]});
  }
}

TEST_CASE("storage: the JSON parser avoids its library's traps") {
  using namespace std::string_view_literals;
  CHECK(storage::parse_json(R"({"a": {"a": 1}, "b": [true, null]})")["a"]["a"] == 1);
  for (const std::string_view text :
       {R"({"a": 1, "\u0061": 1})"sv, "{}\0junk"sv, "[1.0]"sv, "[-1]"sv, "[18446744073709551616]"sv,
        "[\"\xFF\"]"sv, "{} {}"sv}) {
    CHECK_ERROR(kMalformed, storage::parse_json(text));
  }
  CHECK_ERROR(kMalformed,
              storage::parse_json(std::string(100'000, '[') + std::string(100'000, ']')));
  CHECK(storage::dump_json("\x1b\xFF") == "\"\\u001b\\ufffd\"\n");
}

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

}  // namespace
}  // namespace oneof::testing
