#include "cli/common/lookup.hpp"
#include "cli/sign/signing.hpp"

namespace oneof::cli {
namespace {

struct PenNew : SecretExport, WithKey {
  std::string ring;
};

struct PenClaim : Signing {
  std::string pen;
};

void pen_new(Session& session, const PenNew& arguments) {
  const Ring ring = ring_named(session, arguments.ring);
  const PublicKey key = own_key_in_ring(session, ring, arguments);
  const Pen pen = Pen::create(session.unlocked_wallet().secret(key), ring);
  const auto passphrase = export_passphrase(session, arguments);
  const storage::Output output = export_output(session, arguments);
  session.write(output, in_encoding(export_pen(pen, passphrase), Encoding::kArmor),
                storage::Output::Readers::kOwner);
  report_ring(session, ring);
  session.report["pen_name"] = pen.name();
  session.report["path"] = output.path();
  session.report["encrypted"] = passphrase.has_value();
  session.report.say(pen.name());
  session.report.note(
      "Keep the pen's file, because no wallet or backup has a copy. Once you delete it, nobody can "
      "use, claim or trace the pen name.");
}

void pen_claim(Session& session, const PenClaim& arguments) {
  sign_files(session, arguments, [&]() -> Signer {
    const auto open_pen = pen_in_file(session, arguments.pen, arguments,
                                      {"the wallet", storage::list_keys(session.wallet())});
    const Claiming options{session.options.threads, arguments.suite.value_or(Suite::kKkw),
                           arguments.own_pen};
    const auto unlock = [&session, open_pen, options]() -> SignMessage {
      const OwnedPen owned = open_pen();
      const SecretKey secret =
          session.unlocked_wallet().secret(choose_key(owned.owners, std::nullopt));
      return [=](const Message& message) {
        return claim_pen_name(secret, owned.pen, message, options);
      };
    };
    return {unlock,
            "This claim shows your public key. Whoever gets it can prove that you signed every "
            "message under this pen name."};
  });
}

}  // namespace

Commands pen_commands() {
  return {
      {"pen",
       "Link your anonymous messages by a pen name, and perhaps claim it later",
       "oneof pen new --ring staff.txt -o source.pen",
       {}},
      command("pen new", "Make a pen for a ring, and print its pen name",
              "oneof pen new --ring staff.txt -o source.pen",
              {{&PenNew::ring,
                {"--ring", "RING",
                 "The ring to sign for: a published ring, a ring file, or a name in the wallet"}},
               key_option(),
               {&PenNew::output, output_option("The pen")},
               file_passphrase_option("The pen's passphrase, if it is not the wallet's"),
               unencrypted_option()},
              pen_new),
      command("pen claim", "Sign files openly, as the owner of a pen name",
              "oneof pen claim statement.txt --pen source.pen",
              {{&PenClaim::files, {"FILE", "", "The messages; - is standard input", Count::kSome}},
               {&PenClaim::pen, {"--pen", "PEN", "The pen"}},
               own_pen_option(),
               file_passphrase_option("The pen's passphrase, if it is not the wallet's"),
               suite_option("vole is the smallest and fastest (default: kkw)"),
               attach_option(),
               format_option(),
               signature_output_option()},
              pen_claim),
  };
}

}  // namespace oneof::cli
