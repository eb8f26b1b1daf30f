#include "core/base/text_file.hpp"
#include "formats/armor.hpp"
#include "formats/document.hpp"
#include "formats/json.hpp"
#include "formats/ring_file.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

SecretBytes file_of(std::string_view text) { return {text.begin(), text.end()}; }

TEST_CASE("formats: a header tells damage from a newer release") {
  const auto read_with = [](std::size_t at, std::uint8_t value) {
    Bytes file = start_file({Kind{2}}).finish();
    file[at] = value;
    return formats::kind_of(file).name;
  };
  CHECK(read_with(8, 4) == "group");
  CHECK_ERROR(kMalformed, read_with(1, 'x'));
  for (const std::size_t at : {6U, 7U, 8U}) {
    CHECK_ERROR(kMalformed, read_with(at, 0));
    CHECK_ERROR(kUnsupportedVersion, read_with(at, 99));
  }
  CHECK(formats::kind_named("backup").kind == Kind{11});
  CHECK_ERROR(kUnsupportedVersion, formats::kind_named("tomorrow"));
}

TEST_CASE("formats: armor carries payloads of every length modulo its line") {
  Random random(1);
  for (std::size_t size = 0; size < 150; ++size) {
    Writer out = start_file({formats::kind_named("join_request").kind});
    out.bytes(random.bytes(size));
    const SecretBytes armor = formats::to_armor(out.written());
    CHECK(formats::from_armor(text_of(armor)) == file_of(text_of(out.written())));
    CHECK_ERROR(kMalformed, formats::from_armor(text_of(armor).substr(0, armor.size() - 7)));
  }
  CHECK(!formats::from_armor("BEGIN with no armor"));
}

TEST_CASE("formats: no file is written that would be too large to read") {
  Bytes ring = start_file({formats::KeyRingFile::kKind}).finish();
  ring.resize(formats::kMaxFileBytes + 1);
  CHECK_ERROR(kOverLimit, formats::to_encoding(ring, Encoding::kBinary));
  CHECK_NOTHROW(formats::check_readable_size(formats::kMaxFileBytes));
}

TEST_CASE("formats: text is read from every common encoding") {
  using namespace std::string_view_literals;
  const auto decoded = [](std::string_view file) {
    return std::string(text_of(decode_text(file_of(file))));
  };
  for (const std::string_view file : {"a\u20ac\n"sv, "\uFEFFa\u20ac\r\n"sv, "a\x80\r"sv,
                                      "\xFF\xFE"
                                      "a\0\xAC\x20\n\0"sv,
                                      "\xFE\xFF\0a\x20\xAC\0\n"sv, "a\0\xAC\x20\r\0\n\0"sv}) {
    CHECK(decoded(file) == "a\u20ac\n");
  }
  CHECK(decoded("\xFF\xFE\x3D\xD8\x00\xDE"sv) == "\U0001F600");
  for (const std::string_view broken : {"\xFF\xFE\x3D\xD8"sv, "\xFF\xFE\x00\xDE"sv, "a\0b"sv}) {
    CHECK_ERROR(kMalformed, decoded(broken));
  }
  CHECK(decoded("\x81\x8D\x8F\x90\x9D\x9F\xFF") == "\u0081\u008d\u008f\u0090\u009d\u0178\u00ff");
  CHECK(decoded(std::string(10'000, '\x80')).size() == 30'000);
}

TEST_CASE("formats: names survive a ring file") {
  formats::KeyList members{Random(1).values<ring::PublicKey>(6),
                           {"", "Doe, Ana", "#7", "\"Ben\" O'Hara", " x;", "\u00e9"}};
  std::ranges::sort(members.keys);
  const auto parsed = formats::parse_ring_file(file_of(formats::format_ring_file(members, {})),
                                               [](const std::string& warning) { FAIL(warning); });
  CHECK(parsed.keys == members.keys);
  CHECK(parsed.names == members.names);
}

TEST_CASE("formats: no name makes an exported ring file unreadable") {
  const auto keys = Random(1).values<ring::PublicKey>(2);
  for (const std::string& name :
       {std::string(200, '\x01'), ring::to_text(keys[1]), std::string("--BEGIN ONEOF x")}) {
    const std::string text = formats::format_ring_file({{keys[0]}, {name}}, {});
    CHECK(formats::parse_ring_file(file_of(text), {}).keys == std::vector{keys[0]});
  }
}

TEST_CASE("formats: the JSON parser avoids its library's traps") {
  using namespace std::string_view_literals;
  CHECK(formats::parse_json(R"({"a": {"a": 1}, "b": [true, null]})")["a"]["a"] == 1);
  for (const std::string_view text :
       {R"({"a": 1, "\u0061": 1})"sv, "{}\0junk"sv, "[1.0]"sv, "[-1]"sv, "[18446744073709551616]"sv,
        "[\"\xFF\"]"sv, "{} {}"sv}) {
    CHECK_ERROR(kMalformed, formats::parse_json(text));
  }
  CHECK_ERROR(kMalformed,
              formats::parse_json(std::string(100'000, '[') + std::string(100'000, ']')));
  CHECK(formats::dump_json("\x1b\xFF") == "\"\\u001b\\ufffd\"\n");
}

}  // namespace
}  // namespace oneof::testing
