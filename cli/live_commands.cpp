#include "cli/circuit_input.hpp"
#include "cli/lookup.hpp"
#include "cli/signing_key.hpp"
#include "core/base/encoding.hpp"
#include "core/systems/live.hpp"
#include "net/tcp.hpp"

namespace oneof::cli {
namespace {

net::Timeout timeout_of(const Session& session) {
  return std::chrono::seconds(session.arguments.number("--timeout", 1, 86'400).value_or(120));
}

std::optional<kkw::Parameters> live_system(Session& session) {
  const std::string system = session.arguments.optional("--system").value_or("garbled");
  session.report["system"] = system;
  if (system == "kkw") return chosen_kkw_parameters(session, systems::kDemandedSoundness);
  if (session.arguments.has("--parties") || session.arguments.has("--soundness")) {
    throw_usage("--parties and --soundness go only with --system kkw");
  }
  return std::nullopt;
}

bool is_about_ring(const Session& session) {
  const bool about_ring = session.arguments.one_of({"--ring", "--circuit"}) == "--ring";
  for (const char* option : {"--secret", "--public", "--output", "--length"})
    session.arguments.only_with(option, "--circuit");
  session.arguments.only_with("--key", "--ring");
  return about_ring;
}

void convince(Session& session, const systems::LiveStatement& statement,
              const circuit::Assignment& values) {
  if (statement.kkw)
    session.report.warn("with KKW, a dishonest verifier can keep a record that convinces others");
  net::SocketChannel verifier(net::connect_to(session.arguments["--connect"], timeout_of(session)),
                              timeout_of(session));
  session.terminal.working_on("Proving");
  if (!systems::prove_live(verifier, statement, values, session.compute)) {
    return session.report.fail(
        failure_of(Verdict::kInvalidProof, "the verifier says that it is not convinced"));
  }
  session.report["bytes"] = verifier.bytes_moved();
  session.report.say("The verifier is convinced.");
}

void live_prove(Session& session) {
  const std::optional<kkw::Parameters> kkw = live_system(session);
  if (!is_about_ring(session)) {
    const auto [statement, values] = prover_input(session, session.arguments["--circuit"]);
    return convince(session, {statement.circuit, statement.output, statement.digest(), kkw},
                    values);
  }
  const ring::Ring ring = ring_named(session, session.arguments["--ring"]);
  const ring::Claim claim = ring::live_claim(ring);
  const ring::PublicKey key = own_key_in_ring(session, ring);
  report_ring(session, ring);
  const BitString witness = ring::live_witness(session.unlocked_wallet().secret(key), ring);
  convince(session, {claim.circuit, claim.output, claim.statement, kkw},
           circuit::evaluate(claim.circuit, witness, session.compute.kernels));
}

void listen(Session& session, const systems::LiveStatement& statement,
            const std::string& conclusion) {
  net::Listener listener(session.arguments["--listen"]);
  session.terminal.stop_progress();
  session.report.note("Listening on " + listener.address());
  net::SocketChannel prover(std::move(listener).accept_one(timeout_of(session)),
                            timeout_of(session));
  session.terminal.working_on("Verifying");
  if (!systems::verify_live(prover, statement, session.compute)) {
    return session.report.fail(failure_of(Verdict::kInvalidProof, "the proof does not hold"));
  }
  session.report["bytes"] = prover.bytes_moved();
  session.report.say("Valid: the prover, or someone to whom they relayed this, " + conclusion);
}

void live_verify(Session& session) {
  const std::optional<kkw::Parameters> kkw = live_system(session);
  if (!is_about_ring(session)) {
    const systems::CircuitStatement statement =
        verifier_statement(session, session.arguments["--circuit"], std::nullopt);
    return listen(session, {statement.circuit, statement.output, statement.digest(), kkw},
                  "knows secret inputs that give these outputs");
  }
  const ring::Ring ring = ring_named(session, session.arguments["--ring"]);
  const ring::Claim claim = ring::live_claim(ring);
  report_ring(session, ring);
  report_known_keys(session, ring);
  listen(session, {claim.circuit, claim.output, claim.statement, kkw},
         fmt::format("is one of {} of the ring {}", counted(ring.keys().size(), "member"),
                     to_hex(ring.id())));
}

std::vector<Option> live_options(std::vector<Option> options) {
  options.insert(
      options.end(),
      {{"--ring", "RING", "Membership of this ring: a ring file, or a name in the wallet"},
       {"--circuit", "CIRCUIT", "Knowledge of this circuit's secret inputs"},
       public_option(),
       {"--system", "garbled|kkw",
        "The proof system (default: garbled, which is not post-quantum)"},
       parties_option(),
       {"--soundness", "BITS", "For KKW: 128 or 256 (default: 128)"},
       {"--timeout", "SECONDS", "The longest wait for the other side (default: 120)"}});
  return options;
}

}  // namespace

Commands live_commands() {
  return {
      {"live",
       "Convince one person over a connection, leaving nothing to show others",
       "oneof live verify --ring staff.txt --listen 127.0.0.1:7000",
       {}},
      {"live verify", "Wait for one prover, and check their proof",
       "oneof live verify --ring staff.txt --listen 127.0.0.1:7000",
       live_options({{"--listen", "HOST:PORT", "The one address to listen on", Count::kOne},
                     expected_output_option(Count::kAny),
                     length_option()}),
       live_verify},
      {"live prove", "Connect to a verifier, and prove",
       "oneof live prove --ring staff.txt --connect 127.0.0.1:7000",
       live_options({{"--connect", "HOST:PORT", "Where the verifier listens", Count::kOne},
                     {"--key", "NAME", "The key to use, if several would do"},
                     secret_option(Count::kAny)}),
       live_prove},
  };
}

}  // namespace oneof::cli
