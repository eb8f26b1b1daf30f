#include "cli/common/group_lookup.hpp"
#include "cli/common/ssh_lists.hpp"
#include "cli/sign/ssh_signer.hpp"

namespace oneof::cli {
namespace {

struct Sign : Signing, WithKey {
  std::optional<std::string> ring;
  std::optional<std::string> group;
  std::optional<std::string> ssh_key;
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
  const PlainSigning options{session.options.threads, arguments.suite.value_or(Suite::kKkw)};
  const auto unlock = [&session, key, options]() -> SignMessage {
    return [options, secret = session.unlocked_wallet().secret(key)](const Message& message) {
      return sign_plain(secret, message, options);
    };
  };
  return {unlock, "A plain signature is not anonymous: it names your key."};
}

// The ring to sign for, and its list if it is the newest roster of one.
struct SignersRing {
  Ring ring;
  std::optional<PublishedRing> list;
};

SignersRing ring_to_sign_for(Session& session, const NamedKeys& members) {
  if (members.published) {
    report_list(session, *members.published);
    const RingRoster newest = members.published->about();
    session.report.note(fmt::format(
        "Signing under roster {} of {}. Check that the publisher announced this roster id: {}",
        newest.number, newest.date, newest.id));
  }
  return {ring_to_use(session, members), members.published};
}

SignMessage as_one_of(Session& session, const Sign& arguments, const SignersRing& among,
                      const PublicKey& key, const decltype(RingSigning::link)& link) {
  const RingSigning options{session.options.threads, arguments.suite, arguments.compact, link};
  return [among, options, secret = session.unlocked_wallet().secret(key)](const Message& message) {
    return among.list ? sign(secret, *among.list, message, options)
                      : sign(secret, among.ring, message, options);
  };
}

Signer ring_signer(Session& session, const Sign& arguments, const SignersRing& among) {
  const PublicKey key = own_key_in_ring(session, among.ring, arguments);
  const auto linked = [&](const decltype(RingSigning::link)& link, const char* note) -> Signer {
    return {[=, &session, &arguments] { return as_one_of(session, arguments, among, key, link); },
            note};
  };
  if (arguments.scope) {
    // Throws for a bad scope, before the passphrase is asked for.
    static_cast<void>(Verifier(among.ring, {.expect = InScope{*arguments.scope}}));
    return linked(
        InScope{*arguments.scope},
        "Your signatures for this ring and scope share a tag, and whoever gets your secret key can "
        "recognise them.");
  }
  if (arguments.cosign) {
    return linked(
        Cosigning(),
        "Whoever gets your secret key, or makes you co-sign this message again, can tell that this "
        "co-signature is yours.");
  }
  return linked(Unlinked(), "");
}

Signer pen_signer(Session& session, const Sign& arguments, const SignersRing& among) {
  const Candidates candidates = candidates_in(among.ring, storage::list_keys(session.wallet()));
  const auto open_pen = pen_in_file(session, *arguments.pen, arguments, candidates);
  return {[=, &session, &arguments] {
    const auto [pen, owners] = open_pen();
    warn_of_weak_cover(session, candidates);
    return as_one_of(session, arguments, among, chosen_key(session, owners, arguments),
                     WithPen{pen, arguments.other_ring, arguments.own_pen});
  }};
}

Signer signer_for_list(Session& session, const Sign& arguments) {
  const AnyMembers members = members_to_use(session, *arguments.ring);
  if (const auto* list = std::get_if<SshRing>(&members)) {
    if (arguments.key)
      throw_usage("--key names a key of the wallet; name an SSH key with --ssh-key");
    refuse_with_ssh_keys({{"--suite", arguments.suite},
                          {"--compact", arguments.compact},
                          {"--scope", arguments.scope},
                          {"--pen", arguments.pen},
                          {"--cosign", arguments.cosign}});
    return ssh_signer(session, *list, arguments.ssh_key);
  }
  if (arguments.ssh_key) throw_usage("--ssh-key goes only with a list of SSH keys");
  const SignersRing among = ring_to_sign_for(session, std::get<NamedKeys>(members));
  return arguments.pen ? pen_signer(session, arguments, among)
                       : ring_signer(session, arguments, among);
}

Signer group_signer(Session& session, const Sign& arguments) {
  storage::Wallet& wallet = session.wallet();
  const storage::StoredGroup stored = storage::load_group(wallet, *arguments.group);
  const std::vector<MemberRecord> memberships = storage::memberships(wallet, stored);
  const Candidates candidates =
      candidates_in(stored.group, stored.name, memberships, storage::list_keys(wallet));
  const PublicKey key = chosen_key(session, candidates, arguments);
  warn_of_weak_cover(session, candidates);
  session.report.add_fields(group_fields(stored.group));

  const GroupSigning options{session.options.threads, arguments.suite.value_or(Suite::kKkw),
                             arguments.compact};
  const auto unlock = [&session, group = stored.group, key, options,
                       tracing = tracing_key_of(key, memberships)]() -> SignMessage {
    storage::Wallet& unlocked = session.unlocked_wallet();
    return [group, options, secret = unlocked.secret(key),
            tracing_key = unlocked.secret(tracing)](const Message& message) {
      return sign(secret, tracing_key, group, message, options);
    };
  };
  return {
      unlock,
      fmt::format(
          "Signing under roster {}. If the manager has published a newer group file, run `oneof "
          "group import` and sign again. The group's manager can trace this signature to you.",
          stored.group.roster())};
}

void check_combination(const Sign& arguments) {
  const Given ring{"--ring", arguments.ring};
  const Given scope{"--scope", arguments.scope};
  const Given pen{"--pen", arguments.pen};
  const Given cosign{"--cosign", arguments.cosign};
  require_one_of({ring, {"--group", arguments.group}, {"--plain", arguments.plain}});
  for (const Given& link : {scope, pen, cosign}) only_with(link, ring);
  only_with({"--ssh-key", arguments.ssh_key}, ring);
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
  sign_files(session, arguments, [&] {
    if (arguments.ring) return signer_for_list(session, arguments);
    return arguments.group ? group_signer(session, arguments) : plain_signer(session, arguments);
  });
}

}  // namespace

Commands signing_commands() {
  return {with_everyday(
      {"--ring", "--group", "--key", "--ssh-key", "--attach", "--output"},
      command(
          "sign", "Sign files as one of a ring or a group", "oneof sign memo.pdf --ring staff.txt",
          {{&Sign::files, {"FILE", "", "The messages; - is standard input", Count::kSome}},
           {&Sign::ring,
            {"--ring", "RING",
             "Sign as one of this ring: a published ring, a ring file, a list of SSH keys, or a "
             "name in the wallet"}},
           {&Sign::group,
            {"--group", "GROUP", "Sign as a member of this group, whose manager can trace you"}},
           {&Sign::plain, {"--plain", "", "Sign openly with one key"}},
           key_option(),
           {&Sign::ssh_key,
            {"--ssh-key", "PATH",
             "The private SSH key (default: one in ~/.ssh that is in the list)"}},
           suite_option("vole is the smallest and fastest, but needs the ring's keys to verify, "
                        "and not just its id "
                        "(default: kkw, and vole with --scope or --cosign)"),
           {&Sign::compact,
            {"--compact", "",
             "Make a smaller signature, which needs the ring's keys to verify, and not just its "
             "id"}},
           {&Sign::scope,
            {"--scope", "TEXT",
             "Add a tag that is the same for all your signatures in this ring and scope"}},
           {&Sign::pen,
            {"--pen", "PEN",
             "Sign under this pen's name, which links your messages to each other"}},
           {&Sign::other_ring,
            {"--other-ring", "",
             "Use the pen with a ring that it was not made for, which shows that you are in both"}},
           own_pen_option(),
           file_passphrase_option("The pen's passphrase, if it is not the wallet's"),
           {&Sign::cosign,
            {"--cosign", "",
             "Make a co-signature, so that verifiers can count the members who signed this "
             "message"}},
           attach_option(),
           format_option(),
           signature_output_option()},
          sign_command))};
}

}  // namespace oneof::cli
