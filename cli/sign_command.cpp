#include "api/signatures.hpp"
#include "cli/group_lookup.hpp"
#include "cli/signing.hpp"
#include "cli/signing_key.hpp"

namespace oneof::cli {
namespace {

struct Sign : Signing, WithKey, WithOwnPen {
  std::optional<std::string> ring;
  std::optional<std::string> group;
  bool plain = false;
  bool compact = false;
  std::optional<std::string> scope;
  std::optional<std::string> pen;
  bool other_ring = false;
  bool cosign = false;
};

Signer plain_signer(Session& session, const Sign& arguments) {
  const PublicKey key =
      chosen_key(session, {"the wallet", storage::list_keys(session.wallet())}, arguments);
  const auto unlock = [&session, key]() -> SignMessage {
    return [secret = session.unlocked_wallet().secret(key)](const Message& message,
                                                            const Options& options) {
      return sign(secret, message, options);
    };
  };
  return {unlock, "A plain signature is not anonymous: it names your key."};
}

Signer ring_signer(Session& session, const Sign& arguments) {
  if (arguments.scope) check_scope(*arguments.scope);
  const Ring ring = ring_named(session, *arguments.ring);
  const PublicKey key = own_key_in_ring(session, ring, arguments);
  Signer signer{[&session, &arguments, ring, key]() -> SignMessage {
    return [&arguments, ring, secret = session.unlocked_wallet().secret(key)](
               const Message& message, const Options& options) {
      return arguments.cosign ? cosign(secret, ring, message, options)
                              : sign(secret, ring, message, options);
    };
  }};
  if (arguments.scope) {
    signer.note =
        "Your signatures for this ring and scope share a tag, and whoever gets your secret key can "
        "recognise them.";
  }
  if (arguments.cosign) {
    signer.note =
        "Whoever gets your secret key, or makes you co-sign this message again, can tell that this "
        "co-signature is yours.";
  }
  return signer;
}

Signer pen_signer(Session& session, const Sign& arguments) {
  const Ring ring = ring_named(session, *arguments.ring);
  check_can_hide(size_of(ring));
  const Candidates candidates = candidates_in(ring, storage::list_keys(session.wallet()));
  const auto open_pen = pen_in_file(session, *arguments.pen, arguments, arguments.own_pen);
  return {[&session, &arguments, ring, candidates, open_pen]() -> SignMessage {
    const Pen pen = open_pen();
    const OtherRing other_ring = arguments.other_ring ? OtherRing::kAllow : OtherRing::kRefuse;
    check_ring_of(pen, ring, other_ring);
    const PublicKey key = chosen_key(session, owners_of(session, pen, candidates), arguments);
    warn_of_weak_cover(session, candidates, size_of(ring));
    return [pen, ring, other_ring, secret = session.unlocked_wallet().secret(key)](
               const Message& message, const Options& options) {
      return sign_with_pen(secret, pen, ring, message, other_ring, options);
    };
  }};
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

  const auto unlock = [&session, group = stored.group, key,
                       tracing = tracing_key_of(key, memberships)]() -> SignMessage {
    storage::Wallet& unlocked = session.unlocked_wallet();
    return [group, secret = unlocked.secret(key), tracing_key = unlocked.secret(tracing)](
               const Message& message, const Options& options) {
      return sign(secret, tracing_key, group, message, options);
    };
  };
  return {unlock,
          fmt::format(
              "Signing under roster {}, the newest in this wallet; if there is a newer one, see "
              "`oneof group import`. The group's manager can trace this signature to you.",
              roster)};
}

void check_combination(const Sign& arguments) {
  const Given ring{"--ring", arguments.ring};
  const Given scope{"--scope", arguments.scope};
  const Given pen{"--pen", arguments.pen};
  const Given cosign{"--cosign", arguments.cosign};
  require_one_of({ring, {"--group", arguments.group}, {"--plain", arguments.plain}});
  for (const Given& link : {scope, pen, cosign}) only_with(link, ring);
  not_with(pen, scope);
  not_with(cosign, scope);
  not_with(cosign, pen);
  only_with({"--other-ring", arguments.other_ring}, pen);
  only_with({"--own-pen", arguments.own_pen}, pen);
  only_with({"--export-passphrase-file", arguments.passphrase_file}, pen);
  only_with({"--compact", arguments.compact}, {"--ring or --group", !arguments.plain});
}

void sign_command(Session& session, const Sign& arguments) {
  check_combination(arguments);
  Options options = session.options;
  options.compact = arguments.compact;
  options.scope = arguments.scope;
  options.own_pen = arguments.own_pen;
  sign_files(session, arguments, options, [&] {
    if (arguments.pen) return pen_signer(session, arguments);
    if (arguments.ring) return ring_signer(session, arguments);
    return arguments.group ? group_signer(session, arguments) : plain_signer(session, arguments);
  });
}

}  // namespace

Commands signing_commands() {
  return {command(
      "sign", "Sign files as one of a ring or a group", "oneof sign memo.pdf --ring staff.txt",
      {{&Sign::files, {"FILE", "", "The messages; - is standard input", Count::kSome}},
       {&Sign::ring,
        {"--ring", "RING", "Sign as one of this ring: a ring file, or a name in the wallet"}},
       {&Sign::group,
        {"--group", "GROUP", "Sign as a member of this group, whose manager can trace you"}},
       {&Sign::plain, {"--plain", "", "Sign openly with one key"}},
       key_option(),
       suite_option("vole is the smallest and fastest, but a ring id alone cannot check it "
                    "(default: kkw, and vole with --scope or --cosign)"),
       {&Sign::compact,
        {"--compact", "", "Make a smaller signature, which a ring id alone cannot check"}},
       {&Sign::scope,
        {"--scope", "TEXT",
         "Add a tag that is the same for all your signatures in this ring and scope"}},
       {&Sign::pen,
        {"--pen", "PEN", "Sign under this pen's name, which links your messages to each other"}},
       {&Sign::other_ring,
        {"--other-ring", "", "Use the pen in another ring than its own, which places you in both"}},
       own_pen_option(),
       file_passphrase_option(),
       {&Sign::cosign,
        {"--cosign", "", "Sign as one of several members who are counted behind this message"}},
       attach_option(),
       format_option(),
       signature_output_option()},
      sign_command)};
}

}  // namespace oneof::cli
