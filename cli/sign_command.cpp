#include "api/signatures.hpp"
#include "cli/lookup.hpp"
#include "cli/signing_key.hpp"
#include "core/base/header.hpp"

namespace oneof::cli {
namespace {

struct Sign : WithKey, WithSuite, WithFormat {
  std::string file;
  std::optional<std::string> ring;
  std::optional<std::string> group;
  bool plain = false;
  bool compact = false;
  std::optional<std::string> scope;
  std::optional<std::string> output;
};

// All is looked up before there is one, so that a mistake costs no passphrase.
using Signer = std::function<Signature(const Message&, const Options&)>;

Signer plain_signer(Session& session, const Sign& arguments) {
  const PublicKey key =
      chosen_key(session, {"the wallet", storage::list_keys(session.wallet())}, arguments);
  return [&session, key](const Message& message, const Options& options) {
    session.report["public_key"] = key.to_string();
    session.report["members"] = 1;
    session.report.note("A plain signature is not anonymous: it names your key.");
    return sign(session.wallet().secret(key), message, options);
  };
}

Signer ring_signer(Session& session, const Sign& arguments) {
  if (arguments.scope) check_scope(*arguments.scope);
  const Ring ring = ring_named(session, *arguments.ring);
  const PublicKey key = own_key_in_ring(session, ring, arguments);

  return [&session, ring, key](const Message& message, const Options& options) {
    Signature signature = sign(session.wallet().secret(key), ring, message, options);
    report_ring(session, ring);
    if (const auto scope = facts_of(signature).scope) {
      session.report["scope"] = *scope;
      session.report.note(
          "This signature has a tag that is the same whenever your key signs in this scope, in any "
          "ring. It links those signatures, it places you in every ring that they name, and "
          "whoever gets your secret key can recognise them.");
    }
    return signature;
  };
}

Signer group_signer(Session& session, const Sign& arguments) {
  storage::Wallet& wallet = session.wallet();
  const storage::StoredGroup stored = storage::load_group(wallet, *arguments.group);
  const std::vector<MemberRecord> memberships = storage::memberships(wallet, stored);
  const Candidates candidates = candidates_in(stored.name, memberships, storage::list_keys(wallet));
  const PublicKey key = chosen_key(session, candidates, arguments);
  session.terminal.working_on("Building the roster's tree");
  const std::uint32_t roster = prepare_roster(stored.group, session.options);
  const std::size_t members = summary_of(stored.group, roster).members;
  check_can_hide(members);
  warn_of_weak_cover(session, candidates, members);
  session.report.add_fields(group_fields(stored.group, roster));

  return [&session, &wallet, group = stored.group, key, tracing = tracing_key_of(key, memberships)](
             const Message& message, const Options& options) {
    Signature signature = sign(wallet.secret(key), wallet.secret(tracing), group, message, options);
    session.report.note(
        fmt::format("Signing under roster {}. The group's manager can trace this signature to you.",
                    group.roster()));
    return signature;
  };
}

void sign_file(Session& session, const Sign& arguments) {
  require_one_of(
      {{"--ring", arguments.ring}, {"--group", arguments.group}, {"--plain", arguments.plain}});
  only_with({"--scope", arguments.scope}, {"--ring", arguments.ring});
  only_with({"--compact", arguments.compact}, {"--ring or --group", !arguments.plain});
  const std::string& file = session.input(arguments.file);
  const Signer signer = arguments.ring    ? ring_signer(session, arguments)
                        : arguments.group ? group_signer(session, arguments)
                                          : plain_signer(session, arguments);
  // Before the passphrase, so that a mistyped name does not cost the user a second try.
  if (file != "-" && !storage::exists(file)) {
    throw system_error("cannot read " + file, ErrorCode::kMissingInput);
  }
  const storage::Output output =
      session.output(arguments.output.value_or(file == "-" ? "-" : file + ".oneof"));
  session.unlocked_wallet();
  const Message message = session.hash_message(file);
  session.terminal.working_on("Signing");
  Options options = session.options;
  options.compact = arguments.compact;
  options.suite = arguments.suite;
  options.scope = arguments.scope;
  const Signature signature = signer(message, options);
  const SignatureFacts facts = facts_of(signature);
  if (facts.tag) session.report["tag"] = *facts.tag;
  session.write_document(output, signature, arguments.format);

  session.report["kind"] = facts.kind;
  session.report["suite"] = name_of(facts.suite);
  session.report["path"] = output.path();
  const std::string who = arguments.plain ? "" : " as one of " + counted(facts.members, "member");
  session.report.say(
      fmt::format("Signed{}: {}", who, output.path() == "-" ? "standard output" : output.path()));
}

}  // namespace

Commands signing_commands() {
  return {command(
      "sign", "Sign a file as one of a ring or a group", "oneof sign memo.pdf --ring staff.txt",
      {{&Sign::file, {"FILE", "", "The message; - is standard input"}},
       {&Sign::ring,
        {"--ring", "RING", "Sign as one of this ring: a ring file, or a name in the wallet"}},
       {&Sign::group,
        {"--group", "GROUP", "Sign as a member of this group, whose manager can trace you"}},
       {&Sign::plain, {"--plain", "", "Sign openly with one key"}},
       key_option(),
       suite_option(
           "vole is the smallest and fastest, but a ring id alone cannot check it (default: kkw)"),
       {&Sign::compact,
        {"--compact", "", "Make a smaller signature, which a ring id alone cannot check"}},
       {&Sign::scope,
        {"--scope", "TEXT", "Add a tag that is the same for all your signatures in this scope"}},
       format_option(),
       {&Sign::output, output_option("The signature (default: FILE.oneof)")}},
      sign_file)};
}

}  // namespace oneof::cli
