#include "formats/blocks.hpp"

#include "formats/document.hpp"
#include "formats/key_ring.hpp"
#include "ring/plain.hpp"
#include "tests/refusal.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

Bytes random_ring_file(Random& random) {
  formats::KeyRingFile file;
  file.members.keys = {random.value<ring::PublicKey>(), random.value<ring::PublicKey>()};
  std::ranges::sort(file.members.keys);
  file.members.names = {"-----BEGIN ONEOF POLL-----", R"(}{"format": "oneof"\)"};
  file.summary = ring::Ring(file.members.keys, {}).summary();
  return encode_file({formats::KeyRingFile::kKind}, file);
}

TEST_CASE("formats: every block is found with its line, in any mix of forms and amid any text") {
  constexpr std::array kProse{"Dear all,", "```json", "{sic}", "x = {\"a\": [1, ",
                              "\"",        "-- ",     "}",     ""};
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    std::string text;
    std::vector<std::pair<Bytes, std::size_t>> expected;
    bool has_binary = false;
    for (std::uint32_t left = 1 + random.below(4); left != 0; --left) {
      text.append(kProse[random.below(kProse.size())]).append("\n");
      const auto encoding =
          std::array{Encoding::kArmor, Encoding::kJson, Encoding::kBinary}[random.below(3)];
      has_binary |= encoding == Encoding::kBinary;
      expected.emplace_back(random_ring_file(random), 1 + std::ranges::count(text, '\n'));
      text += text_of(formats::to_encoding(expected.back().first, encoding));
    }
    const formats::Blocks found({text.begin(), text.end()});
    REQUIRE(found.list().size() == expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
      CHECK(std::ranges::equal(formats::binary_in(found.list()[i]), expected[i].first));
      CHECK(found.list()[i].line == (has_binary ? 0 : expected[i].second));
    }
  }
}

TEST_CASE("formats: a binary file that happens to hold a header is still one file") {
  Random random(1);
  const Bytes header = random_ring_file(random);
  Digest message;
  put(message, ByteView(header).first(message.size()));
  const auto key = random.value<ring::SecretKey>();
  const Bytes file = ring::sign_plain(key, message, Suite::kVole, {}).encode();
  CHECK(std::ranges::equal(formats::to_binary({file.begin(), file.end()}), file));
  CHECK(formats::split_into_blocks(text_of(file)).size() == 1);
}

TEST_CASE("formats: the blocks in a jumble of scraps are in order and do not overlap") {
  constexpr std::array kScraps{"-----BEGIN ONEOF ",
                               "-----END ONEOF ",
                               "BALLOT",
                               "-",
                               "\u2014",
                               "{",
                               "}",
                               "\"",
                               "\"\"",
                               "\\",
                               "\n",
                               "> ",
                               ",",
                               "{\"format\":\"oneof\"",
                               "{\"\"format\"\":\"\"oneof\"\"",
                               "\"kind\":",
                               "AAAA"};
  Random random(2);
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (std::uint32_t left = random.below(30); left != 0; --left)
      text += kScraps[random.below(kScraps.size())];
    const char* end = text.data();
    for (const formats::Block& block : formats::blocks_in_text(text)) {
      CHECK(block.text.data() >= end);
      end = block.text.data() + block.text.size();
      CHECK_THROWS_AS(formats::binary_in(block), Error);
    }
    CHECK(end <= text.data() + text.size());
  }
}

TEST_CASE("formats: splitting a mail ends with a file that says what was not unpacked") {
  Random random(3);
  const Bytes binary = random_ring_file(random);
  const std::string mail = "From: ana@example.org\n\n" +
                           std::string(text_of(formats::to_encoding(binary, Encoding::kJson)));
  const std::vector<std::string> files = formats::split_into_blocks(mail);
  REQUIRE(files.size() == 2);
  CHECK(std::ranges::equal(formats::to_binary({files[0].begin(), files[0].end()}), binary));
  CHECK_REFUSAL(kMalformed, "saved e-mail", formats::to_binary({files[1].begin(), files[1].end()}));
}

}  // namespace
}  // namespace oneof::testing
