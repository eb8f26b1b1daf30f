#include "cli/lookup.hpp"
#include "cli/signing_key.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text.hpp"

namespace oneof::cli {
namespace {

// Makes the signature's binary form from the message's digest.
using Signer = std::function<Bytes(const Digest&)>;

ring::Form form_of(const Session& session) {
  return session.arguments.has("--compact") ? ring::Form::kCompact : ring::Form::kDefault;
}

Signer plain_signer(Session& session) {
  if (session.arguments.has("--compact")) throw_usage("--compact goes only with --ring or --group");
  const ring::PublicKey key =
      choose_key(session, storage::list_keys(session.wallet()), "the wallet");
  return [&session, key](const Digest& message) {
    session.report["public_key"] = ring::to_text(key);
    session.report["members"] = 1;
    session.report.note("A plain signature is not anonymous: it names your key.");
    return ring::sign_plain(session.wallet().secret(key), message, session.compute).encode();
  };
}

Signer ring_signer(Session& session) {
  const auto scope = session.arguments.optional("--scope");
  if (scope) check_text(*scope, ring::kMaxScopeBytes, "a scope");
  ring::Ring ring = ring_named(session, session.arguments["--ring"]);
  ring::cap_height_for(ring.summary(), form_of(session));
  const ring::PublicKey key = own_key_in_ring(session, ring);

  return [&session, ring = std::move(ring), key, scope](const Digest& message) {
    const ring::Signature signature = ring::sign(session.wallet().secret(key), ring, message,
                                                 form_of(session), scope, session.compute);
    report_ring(session, ring);
    if (signature.scope) {
      session.report["scope"] = *signature.scope;
      session.report["tag"] = to_hex(signature.tag);
      session.report.note(
          "This signature has a tag that is the same whenever your key signs in this scope, in any "
          "ring. It links those signatures, it places you in every ring that they name, and "
          "whoever gets your secret key can recognise them.");
    }
    return signature.encode();
  };
}

Signer group_signer(Session& session) {
  const storage::StoredGroup group =
      storage::load_group(session.wallet(), session.arguments["--group"]);
  const std::uint32_t number = group.history.newest();
  const std::vector<group::Record> records = storage::memberships(session.wallet(), group);
  std::vector<storage::KnownKey> own;
  std::map<ring::PublicKey, ring::PublicKey> tracing;
  for (const group::Record& record : records) {
    const auto key = storage::find_known_key(session.wallet(), record.entry.member);
    if (record.revoked != 0 || !key || !key->is_own) continue;
    own.push_back(*key);
    tracing.emplace(record.entry.member, record.entry.tracing);
  }
  if (records.empty()) {
    throw Error(ErrorCode::kNotAMember, "you have not joined '" + group.name +
                                            "'; see `oneof group request` and `oneof group join`");
  }
  if (own.empty() && records.back().revoked != 0) {
    throw Error(ErrorCode::kRevoked, fmt::format("your membership of '{}' was revoked in roster {}",
                                                 group.name, records.back().revoked));
  }
  const ring::PublicKey key = choose_key(session, own, "the group");
  session.terminal.working_on("Building the roster's tree");
  group::Roster roster = group.history.roster(number, session.compute);
  ring::cap_height_for(roster.header().summary, form_of(session));
  warn_of_weak_cover(session, roster.entries().size(), own.size());
  session.report.add_fields(group_fields(group.history, number));

  return [&session, roster = std::move(roster), key,
          tracing = tracing.at(key)](const Digest& message) {
    const group::MemberKeys keys{session.wallet().secret(tracing), session.wallet().secret(key)};
    const group::Signature signature =
        group::sign(keys, roster, message, form_of(session), session.compute);
    session.report["tag"] = to_hex(signature.tag);
    session.report.note(
        fmt::format("Signing under roster {}. The group's manager can trace this "
                    "signature to you.",
                    roster.header().number));
    return signature.encode();
  };
}

void sign_file(Session& session) {
  const std::string mode = session.arguments.one_of({"--ring", "--group", "--plain"});
  session.arguments.only_with("--scope", "--ring");
  const std::string& file = session.input(session.arguments["FILE"]);
  const Signer signer = mode == "--ring"    ? ring_signer(session)
                        : mode == "--group" ? group_signer(session)
                                            : plain_signer(session);
  // Before the passphrase, so that a mistyped name does not cost the user a second try.
  if (file != "-" && !storage::exists(file)) {
    throw storage::system_error("cannot read " + file, ErrorCode::kMissingInput);
  }
  const storage::Output output = session.output(
      session.arguments.optional("--output").value_or(file == "-" ? "-" : file + ".oneof"));
  session.unlocked_wallet();
  const Digest message = session.hash_message(file);
  session.terminal.working_on("Signing");
  const Bytes signature = signer(message);
  session.write_document(output, signature);

  session.report["kind"] = name_of(storage::kind_of(signature));
  session.report["path"] = output.path();
  const std::string who =
      mode == "--plain"
          ? ""
          : " as one of " + counted(session.report["members"].get<std::size_t>(), "member");
  session.report.say(
      fmt::format("Signed{}: {}", who, output.path() == "-" ? "standard output" : output.path()));
}

}  // namespace

Commands signing_commands() {
  return {{"sign",
           "Sign a file as one of a ring or a group",
           "oneof sign memo.pdf --ring staff.txt",
           {{"FILE", "", "The message; - is standard input", Count::kOne},
            {"--ring", "RING", "Sign as one of this ring: a ring file, or a name in the wallet"},
            {"--group", "GROUP", "Sign as a member of this group, whose manager can trace you"},
            {"--plain", "", "Sign openly with one key"},
            {"--key", "NAME", "The key to use, if several would do"},
            {"--compact", "", "Make a smaller signature, which a ring id alone cannot check"},
            {"--scope", "TEXT", "Add a tag that is the same for all your signatures in this scope"},
            format_option("armor"),
            output_option("The signature (default: FILE.oneof)")},
           sign_file}};
}

}  // namespace oneof::cli
