#include "core/base/binary_fields.hpp"
#include "core/base/constant_time.hpp"
#include "core/base/encryption.hpp"
#include "core/base/text.hpp"
#include "core/hash/sampler.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

TEST_CASE("core: a reader refuses short, long and padded input") {
  const Bytes bytes{0, 2, 'h', 'i', 0x81};
  Reader in(bytes);
  CHECK(in.text() == "hi");
  CHECK_ERROR(kMalformed, in.expect_end());
  CHECK_ERROR(kMalformed, Reader(in).u16());
  CHECK_ERROR(kMalformed, Reader(in).bits(7));
  CHECK_ERROR(kMalformed, Reader(in).values<Digest>(UINT32_MAX));
  CHECK(in.bits(8) == Bytes{0x81});
  CHECK_NOTHROW(in.expect_end());
  CHECK_ERROR(kOverLimit, Writer().text(std::string(65536, 'x')));
}

TEST_CASE("core: base64 and hexadecimal take one spelling") {
  CHECK(text_of(to_base64(bytes_of(std::string_view("fo")))) == "Zm8=");
  for (const auto decode : {from_base64, from_base64_var}) {
    CHECK(decode("Zm8=") == SecretBytes{'f', 'o'});
    CHECK(decode("") == SecretBytes());
    for (const char* text : {"Zm8", "Zm9=", "Zm8==", " Zm8", "Zm8=Zm8=", "Zm8\xC3", "===="})
      CHECK(!decode(text));
  }
  Bytes two(2);
  for (const char* text : {"", "ab", "abc", "abcdef", "abcg"}) CHECK(!from_hex(text, two));
}

TEST_CASE("core: text is checked, normalised and shown safely") {
  CHECK(normalized_name("e\u0301") == "\u00e9");
  CHECK_ERROR(kMalformed, normalized_name(""));
  CHECK_ERROR(kMalformed, normalized_name("\xC0\x80"));
  CHECK_ERROR(kMalformed, to_nfc("\xFF"));
  CHECK_ERROR(kOverLimit, normalized_name(std::string(kMaxNameBytes + 1, 'x')));
  CHECK(escaped("a\x1b[0m\n\xff\u00e9\u2028\u2029\u200e\U000E0001") ==
        "a\\x1b[0m\\x0a\\xff\u00e9\\u2028\\u2029\\u200e\\U000e0001");
}

TEST_CASE("core: normal form C keeps a vowel after a Hangul syllable") {
  CHECK(normalized("\u1100\u1161\u11A7\u11A7e\u0301", 99, "") == "\uAC00\u11A7\u11A7\u00E9");
  CHECK(normalized("\uAC00\u11A8", 99, "") == "\uAC01");
}

TEST_CASE("core: a transcript frames its fields") {
  const auto digest = [](std::string_view label, std::string_view value) {
    return Transcript("test").add(label, bytes_of(value)).finish();
  };
  CHECK(digest("a", "bc") != digest("ab", "c"));
  CHECK(digest("a", "bc") == digest("a", "bc"));
}

TEST_CASE("core: the sampler has no modulo bias") {
  // Modulo 3, the words 0 to 3 would give 0 half of the time.
  Sampler sampler(digest_of("seed"));
  std::array<int, 3> counts{};
  for (int i = 0; i < 3000; ++i) ++counts.at(sampler.below(3));
  for (const int count : counts) CHECK(std::abs(count - 1000) < 100);
}

TEST_CASE("core: encrypted bytes open only with their key and context") {
  Random random(1);
  const auto key = random.value<EncryptionKey>();
  const Bytes encrypted = encrypt(key, Bytes{1, 2, 3}, Bytes{9});
  CHECK(decrypt(key, encrypted, Bytes{9}) == SecretBytes{1, 2, 3});
  CHECK(encrypted != encrypt(key, Bytes{1, 2, 3}, Bytes{9}));
  CHECK(!decrypt(key, encrypted, Bytes{8}));
  CHECK(!decrypt(random.value<EncryptionKey>(), encrypted, Bytes{9}));
  CHECK(!decrypt(key, ByteView(encrypted).first(39), Bytes{9}));
}

TEST_CASE("core: a passphrase hash has a capped cost and ignores the normal form") {
  const auto reread = [](std::uint32_t passes, std::uint32_t memory_kib) {
    Writer out;
    write_fields(out, PassphraseHash{passes, memory_kib, {}});
    Reader in(out.written());
    return read_fields<PassphraseHash>(in);
  };
  CHECK_ERROR(kOverLimit, reread(11, 8));
  CHECK_ERROR(kOverLimit, reread(1, PassphraseHash::kMaxMemoryKiB + 1));
  CHECK_ERROR(kMalformed, reread(0, 8));
  CHECK_ERROR(kMalformed, reread(1, 7));
  const auto key = [&](std::string_view text) { return reread(1, 8).derive(bytes_of(text)); };
  CHECK(ct::equal(key("\u00e9"), key("e\u0301")) != 0);
  CHECK(ct::equal(key("\u00e9"), key("e")) == 0);
  CHECK(PassphraseHash::with_fresh_salt().salt != PassphraseHash::with_fresh_salt().salt);
}

TEST_CASE("core: threads do each job once, and hand a failure back") {
  std::vector<int> done(1000);
  share_jobs(4, done.size(), [&](Jobs& jobs) {
    while (const auto job = jobs.next()) ++done[*job];
  });
  CHECK(done == std::vector<int>(1000, 1));
  CHECK(affordable_threads(8, 200'000'000) == 2);
  CHECK(affordable_threads(8, 900'000'000) == 1);
  CHECK_ERROR(kMalformed, share_jobs(4, 100, [](Jobs& jobs) {
                while (const auto job = jobs.next()) {
                  if (*job == 50) throw_malformed("on purpose");
                }
              }));
}

}  // namespace
}  // namespace oneof::testing
