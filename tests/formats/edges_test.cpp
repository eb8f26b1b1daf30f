// The limits of each reader, and text as mail programs and spreadsheets leave it.
#include "core/base/encryption.hpp"
#include "formats/armor.hpp"
#include "formats/attached.hpp"
#include "formats/document.hpp"
#include "formats/envelope.hpp"
#include "formats/json.hpp"
#include "oneof/files.hpp"
#include "tests/refusal.hpp"

namespace oneof::testing {
namespace {

std::string with_each(std::string text, std::string_view old, std::string_view replacement) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += replacement.size())
    text.replace(at, old.size(), replacement);
  return text;
}

TEST_CASE("formats: armor survives odd spaces, quoting marks and dashes, but no other change") {
  const Bytes binary = start_file({formats::kind_named("seal").kind}).finish();
  const std::string armor(text_of(formats::to_armor(binary)));
  const auto reads_back = [&](std::string_view old, std::string_view replacement) {
    return std::ranges::equal(formats::from_armor(with_each(armor, old, replacement)).value(),
                              binary);
  };
  for (const char* space : {"\u00a0", "\u202f", "\u2000", "\u200b", "\ufeff", "\n| ", "\n# "})
    CHECK(reads_back("\n", space));
  for (const char* dash : {"\u2010", "\u2015"}) CHECK(reads_back("--", dash));
  for (const char* other : {"\b", "\u2016"}) CHECK_ERROR(kMalformed, reads_back("\n", other));
  CHECK_REFUSAL(kMalformed, "wrong label", reads_back("SEAL", "POLL"));
}

TEST_CASE("formats: an attached signature is known by its start in every encoding") {
  CHECK(formats::may_be_attached(start_file({formats::AttachedSignature::kKind}).finish()));
  CHECK(!formats::may_be_attached(start_file({Kind{2}}).finish()));
  CHECK(formats::may_be_attached(bytes_of(std::string_view(R"({"kind": "attached_signature")"))));
  CHECK(!formats::may_be_attached(bytes_of(std::string_view(R"({"kind": "ring")"))));
}

TEST_CASE("formats: a wallet is told from another database, however short") {
  std::string database = "SQLite format 3";
  CHECK(!formats::holds_secrets(bytes_of(database)));
  database.resize(100);
  CHECK(!formats::holds_secrets(bytes_of(database)));
  database.replace(68, 4, text_of(big_endian<4>(kWalletMark)));
  CHECK(formats::holds_secrets(bytes_of(database)));
  CHECK_REFUSAL(kMalformed, "it is a wallet", inspect(database));
}

TEST_CASE("formats: an envelope that is damaged is refused before a passphrase is asked for") {
  const auto open_with = [](std::uint8_t protection) {
    Writer out = start_file({ring::Pen::kKind});
    out.u8(protection);
    write_fields(out, PassphraseHash::with_fresh_salt());
    return formats::open_envelope(ring::Pen::kKind, out.finish(), {});
  };
  CHECK_REFUSAL(kMalformed, "truncated", open_with(1));
  CHECK_REFUSAL(kMalformed, "header is damaged", open_with(2));
}

TEST_CASE("formats: a circuit proof of an unknown system is from a newer release") {
  for (const int system : {0, 4}) {
    Writer out = start_file({formats::kind_named("circuit_proof").kind});
    out.bytes(Bytes(32 + 3 * 4));  // The id and the sizes of the circuit.
    out.u8(static_cast<std::uint8_t>(system));
    CHECK_REFUSAL(kUnsupportedVersion, "proof system", formats::AnyFile::decode(out.written()));
  }
}

TEST_CASE("formats: an object of JSON has at most 32 keys") {
  std::string object = "{\"last\": 0}";
  for (int i = 1; i < 32; ++i) object.insert(1, '"' + std::to_string(i) + "\": 0, ");
  CHECK(formats::parse_json(object).size() == 32);
  CHECK_REFUSAL(kMalformed, "too many keys", formats::parse_json(object.insert(1, "\"\": 0, ")));
}

TEST_CASE("formats: a member's name is found in lists and tables of each style") {
  const std::string key = SecretKey::generate().public_key().to_string();
  const auto name_in = [&](const std::string& file) {
    return member_names(with_each(file, "KEY", key)).at(0);
  };
  CHECK(name_in("1) Ana KEY\n") == "1) Ana");
  CHECK(name_in("KEY (Ana) (chair)\n") == "(Ana) (chair)");
  CHECK(name_in("Pubkey,Name\nKEY\n").empty());
  CHECK(name_in("PublicKey,Room,Name\nKEY,Attic\n").empty());
  CHECK(name_in("KEY;\"Ana\nLi\"\n") == "Ana Li");
  CHECK(name_in("KEY\t\"Ana\nLi\"\n") == "Ana Li");
  CHECK(name_in(R"([{"key": "KEY", "name": 7}])").empty());
  CHECK_REFUSAL(kMalformed, "line 6", name_in("a\nb\nc\nd\ne\nf\nKEY\n"));
  CHECK_ERROR(kOverLimit, name_in("KEY,\"" + std::string(5000, 'x') + "\"\n"));
}

TEST_CASE("formats: a ring file draws twenty warnings, and then their count") {
  const std::string line = SecretKey::generate().public_key().to_string() + "\n";
  std::vector<std::string> warnings;
  CHECK(Ring::decode(with_each(std::string(31, '.'), ".", line), &warnings).keys().size() == 1);
  REQUIRE(warnings.size() == 21);
  CHECK(warnings.back() == "it has 30 warnings in all");
}

}  // namespace
}  // namespace oneof::testing
