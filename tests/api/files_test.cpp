// files.hpp, through the shared library alone.
#include "oneof/files.hpp"

#include "oneof/signatures.hpp"
#include "tests/refusal.hpp"

namespace oneof::testing {
namespace {

// Whether the JSON has this key with this value, however it is spaced.
bool has_field(std::string json, const std::string& key, std::string value) {
  for (std::string* text : {&json, &value}) std::erase(*text, ' ');
  return json.find('"' + key + "\":" + value) != std::string::npos;
}

TEST_CASE("api: inspecting gives a file's claims in every encoding, without its proof") {
  const SecretKey key = SecretKey::generate();
  const Signature signature = sign_plain(key, Message::of("abc"), {.suite = Suite::kVole});
  const std::string outline = inspect(signature.encode(Encoding::kBinary)).value_or("");
  CHECK(has_field(outline, "kind", "\"plain\""));
  CHECK(has_field(outline, "description", "\"plain signature\""));
  CHECK(has_field(outline, "signer", '"' + key.public_key().to_string() + '"'));
  CHECK(has_field(outline, "message_sha256", "\"ba7816bf8f01cfea"));
  CHECK(!has_field(outline, "proof", ""));
  CHECK(inspect(signature.encode(Encoding::kArmor)) == outline);
  CHECK(inspect(signature.encode(Encoding::kJson)) == outline);
  CHECK_ERROR(kMalformed, inspect(signature.encode(Encoding::kBinary).substr(0, 100)));
}

TEST_CASE("api: inspecting says little of a list of keys, and nothing of what is not ours") {
  const std::string outline =
      inspect(SecretKey::generate().public_key().to_string() + " Ana\n").value_or("");
  CHECK(has_field(outline, "kind", "\"key_ring\""));
  CHECK(has_field(outline, "description", "\"ring\""));
  CHECK(outline.find("Ana") == std::string::npos);
  for (const char* foreign : {"", "Dear all", "Dear all, try oneof."}) CHECK(!inspect(foreign));
}

TEST_CASE("api: the names of a ring file are in the order of the ring's keys") {
  const Ring ring({SecretKey::generate().public_key(), SecretKey::generate().public_key(),
                   SecretKey::generate().public_key()});
  const std::vector<PublicKey> keys = ring.keys();
  // The repeated key draws a warning, which is no refusal.
  const std::string file = keys[2].to_string() + " Cy\n" + keys[0].to_string() + " Ana Li\n" +
                           keys[1].to_string() + "\n" + keys[2].to_string() + "\n";
  CHECK(member_names(file) == std::vector<std::string>{"Ana Li", "", "Cy"});
  CHECK(member_names(ring.encode(Encoding::kJson)) == std::vector<std::string>(3));
  CHECK_ERROR(kMalformed, member_names("Ana\n"));
}

TEST_CASE("api: joined ring files keep each key once, and tell of a name with two keys") {
  const std::string ana = SecretKey::generate().public_key().to_string();
  const std::string twin = SecretKey::generate().public_key().to_string();
  std::vector<std::string> shared;
  const std::string joined =
      join_ring_files({ana, "name,key\n\"Li, Ana\"," + ana + "\n", twin + " Li, Ana"}, shared);
  CHECK(member_names(joined) == std::vector<std::string>(2, "Li, Ana"));
  CHECK(shared == std::vector<std::string>{"Li, Ana"});
  CHECK_ERROR(kMalformed, join_ring_files({ana, "Ben\n"}, shared));
}

TEST_CASE("api: a passphrase is very weak if it is short, or made of runs and repeats") {
  for (const char* weak : {"", "horse", "Tr0ub4dor", "Password1234!", "aaaaaaaaaaaaaaaaaaaaaaaa",
                           "hunter2hunter2hunter2", "qwertyuiop123456", "17031984260", "\xFF\xFE",
                           "Correct horse battery staple", "\u00e9t\u00e9 \u00e0 A\u00efx"})
    CHECK_MESSAGE(is_very_weak_var(weak), std::string(weak));
  for (const char* fair :
       {"lamp river otter", "x7#Kp2!vQz9m", "my secret is a blue otter", "5820917364058172936"})
    CHECK_MESSAGE(!is_very_weak_var(fair), std::string(fair));
}

}  // namespace
}  // namespace oneof::testing
