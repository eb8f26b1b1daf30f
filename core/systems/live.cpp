#include "core/systems/live.hpp"

#include "core/base/header.hpp"
#include "core/garble/protocol.hpp"
#include "core/hash/transcript.hpp"
#include "core/kkw/interactive.hpp"
#include "oneof/error.hpp"

namespace oneof::systems {
namespace {

enum class Role : std::uint8_t { kProver, kVerifier };

// Returns the session's id, to which both sides contribute.
Digest agree(Channel& peer, const LiveStatement& statement, Role role) {
  const kkw::Parameters parameters = statement.kkw.value_or(kkw::Parameters{});
  const Digest terms = Transcript("live terms")
                           .add("version", kFormatVersion)
                           .add("statement", statement.digest)
                           .add("parties", parameters.parties)
                           .add("executions", parameters.executions)
                           .add("opened", parameters.opened)
                           .finish();
  const auto ours = random_value<Digest>();
  if (role == Role::kVerifier) peer.send(bytes_of(std::array{terms, ours}));
  const Bytes hello = peer.receive(2 * Digest::kSize);
  Reader in(hello);
  const bool agreed = in.value<Digest>() == terms;
  // The prover's terms hash the outputs of its secret, so only one who has them gets to see them.
  if (role == Role::kProver) peer.send(bytes_of(std::array{agreed ? terms : Digest{}, ours}));
  if (!agreed) {
    throw Error(ErrorCode::kStatementsDiffer,
                "the other side has another ring, circuit, public input, output or system in mind");
  }
  const auto theirs = in.value<Digest>();
  return Transcript("live session")
      .add("terms", terms)
      .add("prover", role == Role::kProver ? ours : theirs)
      .add("verifier", role == Role::kProver ? theirs : ours)
      .finish();
}

}  // namespace

bool prove_live(Channel& verifier, const LiveStatement& statement,
                const circuit::Assignment& values, const Compute& compute) {
  const Digest session = agree(verifier, statement, Role::kProver);
  if (statement.kkw) {
    kkw::prove_live(verifier, *statement.kkw, statement.circuit, values, session, compute);
  } else {
    garble::prove_live(verifier, {statement.circuit, statement.output, session}, values.witness,
                       compute);
  }
  return verifier.receive(1) == Bytes{1};
}

bool verify_live(Channel& prover, const LiveStatement& statement, const Compute& compute) {
  const Digest session = agree(prover, statement, Role::kVerifier);
  const bool convinced =
      statement.kkw
          ? kkw::verify_live(prover, *statement.kkw, statement.circuit, statement.output, compute)
          : garble::verify_live(prover, {statement.circuit, statement.output, session}, compute);
  try {
    prover.send(big_endian<1>(convinced ? 1 : 0));
  } catch (const Error&) {
    // The verdict stands whether or not the prover stays to hear it.
  }
  return convinced;
}

}  // namespace oneof::systems
