// Files made from fixed entropy, by their digests. A change here breaks every stored signature:
// it needs a new format version, not a new digest.
#include "core/builtin/builtin.hpp"
#include "core/circuit/bristol.hpp"
#include "core/systems/circuit_proof.hpp"
#include "group/manager.hpp"
#include "group/opening.hpp"
#include "poll/ballot.hpp"
#include "poll/telling.hpp"
#include "ring/plain.hpp"
#include "ring/published.hpp"
#include "ssh/signature.hpp"
#include "tests/ring/fixture.hpp"

namespace oneof::testing {
namespace {

std::string fingerprint(ByteView file) { return to_hex(sha256(file)).substr(0, 16); }

TEST_CASE("frozen: signatures") {
  const KnownRing known(3);
  const Digest message = digest_of("memo");
  const auto form = ring::Form::kCompact;
  CHECK(fingerprint(ring::sign_plain(known.keys[0], message, Suite::kKkw, {}, {}).encode()) ==
        "a9f93bdd0b64e09b");
  CHECK(fingerprint(
            sign_in_old_scope(known.keys[0], known.ring, message, ring::Form::kDefault, "poll")
                .encode()) == "ab1f8e71bab76718");
  CHECK(fingerprint(ring::live_statement(known.ring).digest) == "a699c04c11b47798");

  const auto keys = known.ring.keys();
  const group::Roster roster({group::group_id(keys[2]), 1, {}, {}},
                             {{keys[0], keys[1]}, {keys[2], {}}}, {});
  const group::Signature signature =
      group::sign({known.keys[0], known.keys[1]}, roster, message, form, {}, {});
  CHECK(fingerprint(signature.encode()) == "c425d9ada72fa73b");
  CHECK(fingerprint(
            group::prove_opening(signature, roster.entries()[0], known.keys[0], Suite::kKkw, {}, {})
                .encode()) == "9016219983865095");
}

TEST_CASE("frozen: signatures of suite 2") {
  const KnownRing known(3);
  const Digest message = digest_of("memo");
  const auto form = ring::Form::kVole;
  CHECK(fingerprint(ring::sign_plain(known.keys[0], message, Suite::kVole, {}, {}).encode()) ==
        "40bbc8cb70189835");
  CHECK(fingerprint(sign_in_old_scope(known.keys[0], known.ring, message, form, "poll").encode()) ==
        "88fec9c9db9c35e7");
  const auto keys = known.ring.keys();
  const group::Roster roster({group::group_id(keys[2]), 1, {}, {}},
                             {{keys[0], keys[1]}, {keys[2], {}}}, {});
  CHECK(fingerprint(
            group::sign({known.keys[0], known.keys[1]}, roster, message, form, {}, {}).encode()) ==
        "9f93aa9ec677a1f6");
}

TEST_CASE("frozen: pen names, co-signatures and ballots") {
  const KnownRing known(3);
  const ring::SecretKey& key = known.keys[0];
  const Digest message = digest_of("memo");
  const auto form = ring::Form::kVole;
  const ring::Pen pen{
      ring::Pen::kOldKind, {}, known.ring.id(), ring::pen_name_of({}, ring::public_key_of(key))};
  CHECK(fingerprint(ring::sign_with_pen(key, pen, known.ring, message, form, {}, {}).encode()) ==
        "ed4372471504eca5");
  CHECK(fingerprint(ring::claim_pen_name(key, pen, message, Suite::kVole, {}, {}).encode()) ==
        "fa3e18bd3fcd9e8b");
  CHECK(fingerprint(ring::cosign(key, known.ring, message, Suite::kVole, {}, {}).encode()) ==
        "017727d3c09c36f4");

  CHECK(fingerprint(ring::Pen::create(key, known.ring, {}).name) == "7b9ee8beea523d34");
  CHECK(fingerprint(
            ring::sign_in_scope(key, known.ring, message, "poll", Suite::kVole, {}, {}).encode()) ==
        "c0cd3dd8374849c0");

  polls::Poll drawn{.voters = std::make_shared<const ring::Ring>(known.ring),
                    .paper = {{"Friday?", {"yes", "no"}}}};
  const auto poll = formats::decode<polls::Poll>(drawn.encode());
  const polls::Ballot ballot = polls::cast_ballot(key, poll, {{1}}, {}, {});
  CHECK(fingerprint(ballot.encode()) == "5759a13be8de5415");
  CHECK(fingerprint(ballot.receipt()) == "df5c1ce2d689051b");
  CHECK(fingerprint(polls::box_of(poll.id, std::array{ballot.vote})) == "2ca23bb268470bba");
}

TEST_CASE("frozen: a poll with a paper and a teller, its ballot and its bundle") {
  const KnownRing known(3);
  const polls::Poll drawn{.voters = std::make_shared<const ring::Ring>(known.ring),
                          .paper = {{"Friday?", {"yes", "no"}}, {"Who?", {"a", "b", "c"}, 2}},
                          .tellers = {polls::Teller::sign(known.keys[1], "Ana", {})},
                          .closes = 2'000'000'000};
  const auto poll = formats::decode<polls::Poll>(drawn.encode());
  CHECK(fingerprint(poll.id) == "63090f713431315d");
  const polls::Ballot ballot = polls::cast_ballot(known.keys[0], poll, {{}, {0, 2}}, {}, {});
  CHECK(fingerprint(ballot.encode()) == "73fae9e3ab686e4b");
  CHECK(fingerprint(ballot.receipt()) == "f17d894241fdb142");
  const polls::Stage stage = polls::stage_of(poll.id, 1, std::array{digest_of("entry")});
  CHECK(fingerprint(polls::turn_statement(poll, {poll.id, {{}, stage}, {}}, 0).digest) ==
        "e833b6ffd2d00cf2");
}

TEST_CASE("frozen: a signature by SSH keys") {
  const auto key = ssh::SecretKey::from_seed(Bytes(32, 1));
  std::vector<ssh::PublicKey> keys{key.public_key,
                                   ssh::SecretKey::from_seed(Bytes(32, 2)).public_key};
  std::ranges::sort(keys);
  CHECK(fingerprint(ssh::sign(key, keys, digest_of("memo"), 1, {}).encode()) == "c944bdb5d1801b8b");
  CHECK(fingerprint(ssh::ring_id(keys)) == "fa6a3e35881ba091");
}

TEST_CASE("frozen: a published ring's ids, and its change of key") {
  const KnownRing known(3);
  const auto keys = known.ring.keys();
  auto list = ring::PublishedRing::found("staff", keys[0]);
  const std::vector<ring::Listing> members{{keys[1], "Ben"}, {keys[2], "Cy"}};
  list.publish(members, known.keys[0], known.keys[1], {});
  const Digest change = Transcript("key change")
                            .add("history", list.history.id)
                            .add("roster", list.history.id_of(1))
                            .add("key", keys[1])
                            .finish();
  CHECK(ring::key_statement({ring::PublishedRing::kKind}, keys[0], change)
            .is_proven_by(list.history.key_changes.at(0).proof, {}));

  list.nonce = {};
  list.history.days.assign(2, 20310317);
  const auto read = formats::decode<ring::PublishedRing>(list.encode());
  CHECK(fingerprint(read.history.id) == "8ab8bb56347cd288");
  CHECK(fingerprint(read.history.id_of(1)) == "7156f58669d1e083");
}

TEST_CASE("frozen: a tracing key from its seed") {
  const KnownRing known(3);
  const auto keys = known.ring.keys();
  CHECK(fingerprint(group::tracing_key_of(known.keys[0], group::group_id(keys[2]), keys[1], 7)) ==
        "b8f38d291daab1a6");
}

TEST_CASE("frozen: circuits and their proofs") {
  CHECK(fingerprint(builtin::sha256_netlist(70).digest()) == "bdb401f3df693067");
  CHECK(fingerprint(builtin::sha1_netlist(70).digest()) == "0826ddfce7c6cb08");
  CHECK(fingerprint(builtin::md5_netlist(70).digest()) == "776ab71db5414293");
  CHECK(fingerprint(builtin::aes128_netlist().digest()) == "472d29ac0a4d81b9");
  CHECK(fingerprint(builtin::program("md5", 70).id) == "8fb88c876a231cc6");

  systems::CircuitStatement statement(circuit::parse_bristol("1 17\n2 8 8\n1 1\n2 1 0 9 16 AND\n"),
                                      {{}, BitString(Bytes{2})});
  const auto values = circuit::evaluate(statement.circuit, BitString(Bytes{1}), Kernels::best());
  statement.output = {0x80};
  CHECK(
      fingerprint(systems::prove_with_kkw(statement, values, kkw::kSound128[5], {}, {}).encode()) ==
      "64eebd0b7ce5e230");
  CHECK(fingerprint(systems::prove_with_zkboo(statement, values, 69, {}, {}).encode()) ==
        "9588bdfa4e6e98bd");
}

}  // namespace
}  // namespace oneof::testing
