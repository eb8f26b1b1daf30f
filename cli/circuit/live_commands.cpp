#include "cli/circuit/circuit_input.hpp"
#include "cli/common/lookup.hpp"
#include "cli/common/signing_key.hpp"
#include "net/tcp.hpp"

namespace oneof::cli {
namespace {

struct Live : CircuitValues, WithMethod, WithKey {
  std::string address;
  std::optional<std::string> ring;
  std::optional<std::string> circuit;
  std::uint32_t timeout_seconds = 120;

  [[nodiscard]] net::Timeout timeout() const { return std::chrono::seconds(timeout_seconds); }
};

// Also checks that the options go together.
Method live_method(Session& session, const Live& arguments) {
  const Method method{arguments.system.value_or(ProofSystem::kGarbled),
                      arguments.soundness.value_or(kLiveSoundness), arguments.parties};
  session.report["system"] = method.system == ProofSystem::kKkw ? "kkw" : "garbled";
  if (method.system != ProofSystem::kKkw && (arguments.parties || arguments.soundness)) {
    throw_usage("--parties and --soundness go only with --system kkw");
  }
  const Given ring{"--ring", arguments.ring};
  const Given circuit{"--circuit", arguments.circuit};
  require_one_of({ring, circuit});
  only_with({"--secret", arguments.secret}, circuit);
  only_with({"--public", arguments.given}, circuit);
  only_with({"--output", arguments.outputs}, circuit);
  only_with({"--length", arguments.length}, circuit);
  only_with({"--key", arguments.key}, ring);
  return method;
}

Task membership_to_prove(Session& session, const Live& arguments) {
  const Ring ring = ring_named(session, *arguments.ring);
  const PublicKey key = own_key_in_ring(session, ring, arguments);
  report_ring(session, ring);
  return prover_task(ring, session.unlocked_wallet().secret(key));
}

void live_prove(Session& session, const Live& arguments) {
  const Method method = live_method(session, arguments);
  const Task task = arguments.ring ? membership_to_prove(session, arguments)
                                   : task_to_prove(session, *arguments.circuit, arguments);
  if (method.system == ProofSystem::kKkw)
    session.report.warn("with KKW, a dishonest verifier can keep a record that convinces others");
  net::SocketChannel verifier(net::connect_to(arguments.address, arguments.timeout()),
                              arguments.timeout());
  session.terminal.working_on("Proving");
  if (!prove_live(verifier, task, method, session.options)) {
    return session.report.fail(
        failure_of(Verdict::kInvalidProof, "the verifier says that it is not convinced"));
  }
  session.report["bytes"] = verifier.bytes_moved();
  session.report.say("The verifier is convinced.");
}

void listen(Session& session, const Live& arguments, const Task& task, const Method& method,
            const std::string& conclusion) {
  net::Listener listener(arguments.address);
  session.terminal.stop_progress();
  session.report.note("Listening on " + listener.address());
  net::SocketChannel prover(std::move(listener).accept_one(arguments.timeout()),
                            arguments.timeout());
  session.terminal.working_on("Verifying");
  if (!verify_live(prover, task, method, session.options)) {
    return session.report.fail(failure_of(Verdict::kInvalidProof, "the proof does not hold"));
  }
  session.report["bytes"] = prover.bytes_moved();
  session.report.say("Valid: the prover, or someone to whom they relayed this, " + conclusion);
}

void live_verify(Session& session, const Live& arguments) {
  const Method method = live_method(session, arguments);
  if (arguments.circuit) {
    return listen(session, arguments,
                  task_to_verify(session, *arguments.circuit, arguments, std::nullopt), method,
                  "knows secret inputs that give these outputs");
  }
  const Ring ring = ring_named(session, *arguments.ring);
  const Task task = verifier_task(ring);
  report_ring(session, ring);
  report_known_keys(session, ring.keys());
  listen(session, arguments, task, method,
         fmt::format("is one of {} of the ring {}", counted(ring.size(), "member"), ring.id()));
}

Bindings<Live> live_options(Bindings<Live> options) {
  options.insert(
      options.end(),
      {{&Live::ring,
        {"--ring", "RING",
         "Membership of this ring: a published ring, a ring file, or a name in the wallet"}},
       {&Live::circuit, {"--circuit", "CIRCUIT", "Knowledge of this circuit's secret inputs"}},
       public_option(),
       {&Live::system,
        {"--system", "garbled|kkw",
         "The proof system (default: garbled, which is not post-quantum)"},
        {ProofSystem::kGarbled, ProofSystem::kKkw}},
       parties_option(),
       soundness_option("For KKW: 128 or 256 (default: 128)"),
       {&Live::timeout_seconds,
        {"--timeout", "SECONDS", "The longest wait for the other side (default: 120)"},
        Range{1, 86'400}}});
  return options;
}

}  // namespace

Commands live_commands() {
  return {
      {"live",
       "Prove something to one person over a network connection",
       "oneof live verify --ring staff.txt --listen 127.0.0.1:7000",
       {}},
      command(
          "live verify", "Wait for one prover, and check their proof",
          "oneof live verify --ring staff.txt --listen 127.0.0.1:7000",
          live_options({{&Live::address, {"--listen", "HOST:PORT", "The one address to listen on"}},
                        expected_output_option(Count::kAny),
                        length_option()}),
          live_verify),
      command(
          "live prove", "Connect to a verifier, and prove",
          "oneof live prove --ring staff.txt --connect 127.0.0.1:7000",
          live_options({{&Live::address, {"--connect", "HOST:PORT", "Where the verifier listens"}},
                        key_option(),
                        secret_option(Count::kAny)}),
          live_prove),
  };
}

}  // namespace oneof::cli
