#include "cli/common/failure.hpp"

#include "core/base/failure.hpp"

namespace oneof::cli {
namespace {

int exit_status_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::kInvalidRoster:
    case ErrorCode::kInvalidRequest:
    case ErrorCode::kInvalidCredential:
    case ErrorCode::kInvalidSeal:
    case ErrorCode::kInvalidTeller:
    case ErrorCode::kInvalidBundle:
    case ErrorCode::kRosterRollback:
    case ErrorCode::kRosterConflict:
    case ErrorCode::kContactConflict:
    case ErrorCode::kWrongId:
    case ErrorCode::kPeerCheated:
    case ErrorCode::kStatementsDiffer: return kExitInvalid;
    case ErrorCode::kUsage: return kExitUsage;
    case ErrorCode::kMissingInput:
    case ErrorCode::kMalformed:
    case ErrorCode::kOverLimit:
    case ErrorCode::kUnsupportedVersion:
    case ErrorCode::kRingTooSmall:
    case ErrorCode::kUnsafeRing:
    case ErrorCode::kRingNeeded: return kExitInput;
    default: return kExitSystem;
  }
}

// The advice is appended to the error's message, so it starts with punctuation.
const char* advice_for(Trouble trouble) {
  switch (trouble) {
    case Trouble::kWalletAsFile: return "; see `oneof wallet check --wallet FILE`";
    case Trouble::kFileTooLarge: return "; use --format binary, or leave the names out";
    case Trouble::kProofTooLarge: return "; use --system kkw";
    case Trouble::kSecretAsPublicKey: return ", and get the public key with `oneof key show NAME`";
    case Trouble::kOutputExists: return "; choose another name, or replace it with --force";
    case Trouble::kPeerStalled: return "; allow it more time with --timeout";
    case Trouble::kNobodyConnected: return "; wait longer with --timeout";
    case Trouble::kNoWallet: return "; make one with `oneof init`";
    case Trouble::kWalletDamaged:
      return "; restore a backup with `oneof wallet restore FILE --force`";
    case Trouble::kWalletInTheWay: return "; restore to another with --wallet, or add --force";
    case Trouble::kNoSuchRing: return "; see `oneof ring list`";
    case Trouble::kNoSuchGroup: return "; see `oneof group list`, or `oneof group import FILE`";
    case Trouble::kNoSuchMember: return "; see `oneof group show`";
    case Trouble::kGroupNameTaken:
      return "; if you trust this one too, give it another name with --name";
    case Trouble::kNotJoined: return "; see `oneof group request` and `oneof group join`";
    case Trouble::kNoKeyToSignWith:
      return "; one of the public keys from `oneof key list` must be in it";
    case Trouble::kSeveralKeysToSignWith: return "; choose one with --key";
    case Trouble::kPenOfOtherRing: return "; to sign anyway, add --other-ring";
    case Trouble::kNothingAttached: return "; name the message, and leave out --extract";
    case Trouble::kForkedHistory:
      return ". If the wallet's is the wrong one, remove it with `oneof group forget`";
    case Trouble::kListNameTaken:
      return "; if you trust this one too, add it with `oneof ring import FILE --name NAME`";
    case Trouble::kForkedRing:
      return ". If the wallet's is the wrong one, remove it with `oneof ring delete`";
    case Trouble::kRestoredPublisher:
      return ". First import the newest published file with `oneof ring import`";
    case Trouble::kForeignRing:
      return ". If that is your successor, remove the ring with `oneof ring delete` and import it "
             "again";
    case Trouble::kBackupNeeded: return "; run `oneof wallet backup`, and then this command again";
    case Trouble::kCredentialNeeded:
      return "; get your new credential from the manager, and run `oneof group join`";
    case Trouble::kGroupFileNeeded: return "; give the newest group file with --group FILE";
    case Trouble::kOldPen: return ". If you made it yourself, add --own-pen";
    case Trouble::kContactConflict:
      return ". Ask them which key is theirs. If it is the first, run `oneof contact remove` and "
             "add the contact again; if not, do not trust this file";
    case Trouble::kAlreadyVoted: return ". If the first one was never sent, add --never-sent";
    case Trouble::kMayHaveUnwrapped:
      return ". If no copy of this key has unwrapped a bundle of this poll, add --never-unwrapped";
    case Trouble::kRestoredWallet:
      return ". First import the newest published group file with `oneof group import`. If you "
             "never published this roster, write it with `oneof group export` and import that";
    case Trouble::kForeignRoster:
      return ". If you made it yourself with another copy of this wallet, restore a backup and "
             "import the file next";
    case Trouble::kFilePassphrase:
      return ". A file keeps the passphrase that it was written with, even after `oneof wallet "
             "passwd`; give that one with --export-passphrase-file";
  }
  return "";
}

const char* usual_wording(Verdict verdict) {
  switch (verdict) {
    case Verdict::kWrongKind: return "it is another kind of signature";
    case Verdict::kWrongMessage:
      return "the message differs from the one that was signed; even changed line ends count";
    case Verdict::kWrongSigner: return "another key made this signature";
    case Verdict::kWrongRing: return "the signature is for another ring";
    case Verdict::kWrongScope: return "the signature is for another scope";
    case Verdict::kWrongGroup: return "the signature is for another group";
    case Verdict::kWrongRoster:
      return "the signature's roster is not the group's roster of that number";
    case Verdict::kWrongOpening:
      return "the signature is valid, but the proof of opening does not fit it";
    case Verdict::kWrongCircuit:
      return "the proof is for another circuit or --length, or other inputs of it are public; give "
             "--public for each public input, as the prover did";
    case Verdict::kNotCompact:
      return "the signature is not in the compact form that --compact demands";
    case Verdict::kWrongBox:
      return "the box digest differs, so these are not the ballots of the published count; ask the "
             "organiser for those";
    case Verdict::kBallotAbsent:
      return "no valid ballot here has that receipt; if the receipt is right, tell the organiser "
             "that your vote was not counted";
    case Verdict::kBallotVoid:
      return "the ballot with that receipt is void: its key also signed a different ballot";
    case Verdict::kOldTag:
      return "its tag is of a weaker sort that release 0.2 made; to accept those, add --old-tags";
    case Verdict::kTooWeak: return "the proof has less soundness than is demanded";
    default: return "the proof does not hold: the file is damaged or forged";
  }
}

}  // namespace

std::string message_of(const Error& error) {
  const auto* mendable = dynamic_cast<const MendableError*>(&error);
  return std::string(error.what()) + (mendable != nullptr ? advice_for(mendable->trouble()) : "");
}

Failure failure_of(const Error& error) {
  return {stable_name(error.code()), exit_status_of(error.code()), message_of(error)};
}

Failure failure_of(Verdict verdict, const std::string& message) {
  return {stable_name(verdict), kExitInvalid, message.empty() ? usual_wording(verdict) : message};
}

}  // namespace oneof::cli
