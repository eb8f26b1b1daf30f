// Run under valgrind with every secret marked undefined, so that a branch or an address that
// depends on one is an error. With the argument "leak", it makes one on purpose. With "kernels",
// it stops when each proof system has run once, and so every kernel.
//
// Under valgrind a KKW proof takes many times as long as a VOLE proof. So only the plain signature
// is signed with KKW. The other kinds are signed with VOLE, which runs the same code up to the
// choice of proof system, and their KKW statements are then proven with fewer executions.
#include <cstdio>

#include "core/circuit/clear.hpp"
#include "core/kkw/prover.hpp"
#include "core/zkboo/zkboo.hpp"
#include "formats/kinds.hpp"
#include "group/manager.hpp"
#include "group/opening.hpp"
#include "ring/member.hpp"
#include "ring/plain.hpp"
#include "ssh/signature.hpp"

namespace oneof::testing {
namespace {

template <class Value>
Value secret(Value value) {
  classify({reinterpret_cast<const std::uint8_t*>(&value), sizeof value});
  return value;
}

// A signature is published whole.
template <class Signature>
Signature published(const Signature& signature) {
  const Bytes file = signature.encode();
  declassify(file);
  return formats::decode<Signature>(file);
}

Entropy entropy() { return secret(random_value<Entropy>()); }

// Every execution runs the same code, so more of them would only repeat it. These are enough for
// several batches, and leave empty nodes in the trees as 1,662 do.
constexpr kkw::Parameters kFewExecutions{
    .parties = kkw::kSuiteParameters.parties, .executions = 42, .opened = 17};

void prove_with_few_executions(const systems::Statement& statement, const BitString& witness,
                               const Compute& compute) {
  const circuit::Assignment values = circuit::evaluate(statement.circuit, witness, compute.kernels);
  kkw::prove(kFewExecutions, statement.circuit, values, statement.digest, entropy(), compute);
}

// Proves what `signature` would state in another form, one of KKW's. It takes a ring signature with
// its key and ring, or a group signature with its keys and roster.
template <class Signature, class Keys, class Members>
void prove_again(Signature signature, const Keys& keys, const Members& members,
                 const ring::Summary& summary, ring::Form form, const Compute& compute) {
  using group::witness_of, ring::witness_of;
  signature.proof = systems::SuiteProof::of(form.suite);
  signature.cap_height = ring::cap_height_for(summary, form);
  prove_with_few_executions(statement_of(signature, members),
                            witness_of(keys, members, signature.cap_height), compute);
}

// The seed is secret, and so are the scalar, the public key and its place in the list.
bool sign_with_ssh_key() {
  const ssh::SecretKey key = ssh::SecretKey::from_seed(secret(random_value<Digest>()));
  std::vector<ssh::PublicKey> keys{declassified(ssh::PublicKey{key.public_key.bytes})};
  while (keys.size() < 3)
    keys.push_back(ssh::SecretKey::from_seed(random_value<Digest>()).public_key);
  declassify(bytes_of(keys));
  std::ranges::sort(keys);
  return ssh::has_valid_proof(published(ssh::sign(key, keys, {}, 1, entropy())), 1);
}

bool run(std::string_view mode) {
  const Compute compute{1};
  std::printf("%s\n", compute.kernels.describe().c_str());
  const ring::SecretKey key = secret(ring::generate_key());
  const std::uint64_t index = secret(std::uint64_t{5});
  std::vector<ring::PublicKey> keys(600);
  fill_random(writable_bytes_of(keys));
  keys[0] = declassified(ring::public_key_of(key));
  const ring::Ring large(keys, compute);
  if (mode == "leak") return std::puts(ring::to_text(large.keys()[index]).c_str()) >= 0;

  BitString path;
  large.tree().append_path(path, index, 0);
  const ring::Ring small({keys[0], keys[1]}, compute);
  const auto scoped = ring::sign_in_scope(key, large, {}, "poll", Suite::kVole, compute, entropy());
  prove_again(scoped, key, large, large.summary(), ring::Form::kCompact, compute);
  zkboo::prove(5, ring::key_statement({ring::PlainSignature::kKind}, keys[0], {}).circuit, key, {},
               entropy(), compute);
  if (mode == "kernels") return true;

  const auto bare = ring::sign(key, small, {}, ring::Form::kVole, compute, entropy());
  prove_again(bare, key, small, small.summary(), ring::Form::kDefault, compute);
  const ring::Pen pen = ring::Pen::create(key, small, secret(random_value<ring::PenSecret>()));
  ring::sign_with_pen(key, pen, small, {}, ring::Form::kVole, compute, entropy());
  ring::claim_pen_name(key, pen, {}, Suite::kVole, compute, entropy());
  published(ring::sign_plain(key, {}, Suite::kKkw, compute, entropy()));

  group::History history = group::found_group("board", keys[2]);
  std::vector<ring::SecretKey> tracing =
      group::admit(history, std::array{keys[0], keys[1]}, compute);
  const group::Roster roster = group::roster_of(history, 1, compute);
  group::recover_tracing_keys(history, std::array{secret(ring::generate_key())}, compute);
  const group::MemberKeys member{secret(tracing[0]), key};
  if (roster.entries()[0].member != keys[0]) std::swap(tracing[0], tracing[1]);
  classify(bytes_of(tracing));
  const auto signature =
      published(group::sign(member, roster, {}, ring::Form::kVole, compute, entropy()));
  prove_again(signature, member, roster, roster.header().summary, ring::Form::kCompact, compute);
  const std::size_t signer = group::find_signer(signature, roster, tracing, compute).value();
  const group::Entry& entry = roster.entries()[signer];
  group::prove_opening(signature, entry, tracing[signer], Suite::kVole, compute, entropy());
  prove_with_few_executions(group::opening_statement(signature, entry, Suite::kKkw),
                            BitString(tracing[signer]), compute);
  return entry.member == keys[0] && sign_with_ssh_key();
}

}  // namespace
}  // namespace oneof::testing

int main(int argc, char** argv) try {
  return oneof::testing::run(argc > 1 ? argv[1] : "") ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
