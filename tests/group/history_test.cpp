// Seals, tracing seeds and slim credentials.
#include <set>

#include "group/joining.hpp"
#include "group/manager.hpp"
#include "group/seal.hpp"
#include "ring/plain.hpp"
#include "tests/ring/fixture.hpp"

namespace oneof::testing {
namespace {

// Roster 1 has the first two keys. The fork's has them too, under other tracing keys.
struct Forked {
  Forked() {
    tracing_keys = group::admit(history, std::span(members).first(2), {});
    group::admit(fork, std::span(members).first(2), {});
  }

  ring::SecretKey manager = ring::generate_key();
  std::vector<ring::PublicKey> members = Random(1).values<ring::PublicKey>(4);
  group::History founded = group::found_group("board", ring::public_key_of(manager));
  group::History history = founded;
  group::History fork = founded;
  group::History foreign = group::found_group("board", members[3]);
  std::vector<ring::SecretKey> tracing_keys;
};

// Several checks throw one code, so their words tell them apart.
bool says(const std::function<void()>& work, std::string_view words) {
  try {
    work();
  } catch (const Error& error) {
    return std::string_view(error.what()).find(words) != std::string_view::npos;
  }
  return false;
}

TEST_CASE("group: the rosters with losses are those of anyone since revoked") {
  const auto keys = Random(2).values<ring::PublicKey>(6);
  group::History history = group::found_group("board", keys[5]);
  Random random(3);
  for (const std::uint8_t draw : random.values<std::uint8_t>(40)) {
    const ring::PublicKey& key = keys[draw % 5];
    const auto present = history.entries(history.newest());
    if (std::ranges::count(present, key, &group::Entry::member) != 0) {
      group::revoke(history, {&key, 1}, {});
    } else {
      group::admit(history, {&key, 1}, {});
    }
    const std::vector<bool> losses = history.rosters_with_losses();
    REQUIRE(losses.size() == history.rosters.size());
    for (std::uint32_t number = 0; number <= history.newest(); ++number) {
      CHECK(losses[number] ==
            !std::ranges::includes(history.entries(history.newest()), history.entries(number)));
    }
  }
}

TEST_CASE("group: a seal binds each of its fields, and holds only in its own history") {
  Forked known;
  const Digest a = digest_of("a");
  const Digest b = digest_of("b");
  const group::Seal seal = group::Seal::sign(known.history, {a, b, a}, known.manager, {});
  CHECK((seal.signatures.size() == 2 && seal.lists(a) && seal.lists(b)));
  CHECK(!seal.lists(digest_of("c")));
  check_all_bound(seal.encode(), field_offsets({32, 4, 32, 4, 32, 32}, seal.proof),
                  [&](ByteView file) {
                    formats::decode<group::Seal>(file).check(known.history, {});
                    return true;
                  });
  CHECK(says([&] { seal.check(known.foreign, {}); }, "another group"));
  CHECK(says([&] { seal.check(known.founded, {}); }, "newer group file"));
  CHECK_ERROR(kInvalidSeal, seal.check(known.fork, {}));
  group::revoke(known.history, {known.members.data(), 1}, {});
  CHECK_NOTHROW(seal.check(known.history, {}));

  group::Seal changed = seal;
  changed.signatures = {a, a};
  CHECK_ERROR(kMalformed, formats::decode<group::Seal>(changed.encode()));
  Bytes oversized = seal.encode();
  put(ByteSpan(oversized).subspan(9 + 68), big_endian<4>(group::kMaxSealed + 1));
  CHECK_ERROR(kOverLimit, formats::decode<group::Seal>(oversized));
}

TEST_CASE("group: a manager's plain signature of a seal's body is no seal") {
  const Forked known;
  group::Seal seal{group::header_of(known.history, 1).mark(), {digest_of("late")}, {}};
  const Bytes body = encode_file({group::Seal::kKind}, seal, &group::Seal::signed_fields);
  seal.proof = ring::sign_plain(known.manager, sha256(body), Suite::kKkw, {}).proof;
  CHECK_ERROR(kInvalidSeal, seal.check(known.history, {}));
}

TEST_CASE("group: a seed gives back the keys of its own admissions and no others") {
  Forked known;
  const std::array seeds{ring::generate_key(), ring::generate_key()};
  const std::span third(&known.members[2], 1);
  const auto first = group::admit(known.history, third, {}, seeds[0]);
  group::revoke(known.history, third, {});
  const auto again = group::admit(known.history, third, {}, seeds[0]);
  const auto renewed = group::admit(known.history, {&known.members[3], 1}, {}, seeds[1]);
  CHECK(first[0].bytes != again[0].bytes);

  const auto recovered = [&](std::size_t count) {
    auto keys = ring::public_keys_of(
        group::recover_tracing_keys(known.history, std::span(seeds).first(count), {}), {});
    return std::set(keys.begin(), keys.end());
  };
  std::set expected{ring::public_key_of(first[0]), ring::public_key_of(again[0])};
  CHECK(recovered(1) == expected);
  expected.insert(ring::public_key_of(renewed[0]));
  CHECK(recovered(2) == expected);
}

TEST_CASE("group: a slim credential binds each of its bytes, and needs its own roster") {
  Forked known;
  const auto code = random_value<group::OneTimeCode>();
  const auto issue = [&](std::size_t key) {
    return group::SlimCredential::issue({known.tracing_keys[key], known.members[0]}, code,
                                        group::header_of(known.history, 1).mark());
  };
  const group::SlimCredential credential = issue(0);
  std::vector<std::size_t> offsets(credential.encode().size());
  std::iota(offsets.begin(), offsets.end(), 0);
  check_all_bound(credential.encode(), offsets, [&](ByteView file) {
    return formats::decode<group::SlimCredential>(file)
               .redeem(code, known.history, {})
               .tracing_key.bytes == known.tracing_keys[0].bytes;
  });
  const auto redeem = [&](const group::History& history) {
    static_cast<void>(credential.redeem(code, history, {}));
  };
  CHECK_ERROR(kInvalidCredential, issue(1).redeem(code, known.history, {}));
  CHECK_ERROR(kInvalidCredential, redeem(known.foreign));
  CHECK(says([&] { redeem(known.founded); }, "needs roster 1"));
  CHECK_ERROR(kRosterConflict, redeem(known.fork));
}

}  // namespace
}  // namespace oneof::testing
