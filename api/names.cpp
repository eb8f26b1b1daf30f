// The stable name of each error, verdict and suite.
#include "core/base/header.hpp"
#include "oneof/verdict.hpp"

namespace oneof {

std::string_view stable_name(Suite suite) { return about_any(suite).word; }

Suite suite_named(std::string_view name) {
  const auto found = std::ranges::find(kSuites, name, &SuiteRow::word);
  return about(found != kSuites.end() ? found->suite : Suite{}).suite;
}

std::string_view stable_name(ErrorCode code) {
  switch (code) {
    case ErrorCode::kUsage: return "usage";
    case ErrorCode::kMissingInput: return "missing_input";
    case ErrorCode::kMalformed: return "malformed";
    case ErrorCode::kOverLimit: return "over_limit";
    case ErrorCode::kUnsupportedVersion: return "unsupported_version";
    case ErrorCode::kRingTooSmall: return "ring_too_small";
    case ErrorCode::kRingNeeded: return "ring_needed";
    case ErrorCode::kNotAMember: return "not_a_member";
    case ErrorCode::kRevoked: return "revoked";
    case ErrorCode::kNotFound: return "not_found";
    case ErrorCode::kAlreadyExists: return "already_exists";
    case ErrorCode::kNoWallet: return "no_wallet";
    case ErrorCode::kPassphraseNeeded: return "passphrase_needed";
    case ErrorCode::kWrongPassphrase: return "wrong_passphrase";
    case ErrorCode::kWrongCode: return "wrong_code";
    case ErrorCode::kWalletBusy: return "wallet_busy";
    case ErrorCode::kWalletDamaged: return "wallet_damaged";
    case ErrorCode::kWalletTooNew: return "wallet_too_new";
    case ErrorCode::kOutputExists: return "output_exists";
    case ErrorCode::kOutputProtected: return "output_protected";
    case ErrorCode::kDiskFull: return "disk_full";
    case ErrorCode::kInvalidRoster: return "invalid_roster";
    case ErrorCode::kInvalidRequest: return "invalid_request";
    case ErrorCode::kInvalidCredential: return "invalid_credential";
    case ErrorCode::kRosterRollback: return "roster_rollback";
    case ErrorCode::kRosterConflict: return "roster_conflict";
    case ErrorCode::kNotManager: return "not_manager";
    case ErrorCode::kCancelled: return "cancelled";
    case ErrorCode::kPeerFailed: return "peer_failed";
    case ErrorCode::kPeerCheated: return "peer_cheated";
    case ErrorCode::kStatementsDiffer: return "statements_differ";
    case ErrorCode::kInvalidSeal: return "invalid_seal";
    case ErrorCode::kUnsafeRing: return "unsafe_ring";
    case ErrorCode::kContactConflict: return "contact_conflict";
    case ErrorCode::kAlreadyVoted: return "already_voted";
    case ErrorCode::kImportNeeded: return "import_needed";
    case ErrorCode::kBackupNeeded: return "backup_needed";
    case ErrorCode::kCredentialNeeded: return "credential_needed";
    case ErrorCode::kWrongId: return "wrong_id";
    case ErrorCode::kInvalidTeller: return "invalid_teller";
    case ErrorCode::kInvalidBundle: return "invalid_bundle";
    case ErrorCode::kPollClosed: return "poll_closed";
    case ErrorCode::kPollOpen: return "poll_open";
    case ErrorCode::kOutOfTurn: return "out_of_turn";
    case ErrorCode::kAlreadyUnwrapped: return "already_unwrapped";
    case ErrorCode::kMayHaveUnwrapped: return "may_have_unwrapped";
    case ErrorCode::kSystem: break;
  }
  return "system";
}

std::string_view stable_name(Verdict verdict) {
  switch (verdict) {
    case Verdict::kValid: return "valid";
    case Verdict::kWrongKind: return "wrong_kind";
    case Verdict::kWrongMessage: return "wrong_message";
    case Verdict::kWrongSigner: return "wrong_signer";
    case Verdict::kWrongRing: return "wrong_ring";
    case Verdict::kWrongScope: return "wrong_scope";
    case Verdict::kWrongGroup: return "wrong_group";
    case Verdict::kWrongRoster: return "wrong_roster";
    case Verdict::kWrongOpening: return "wrong_opening";
    case Verdict::kWrongCircuit: return "wrong_circuit";
    case Verdict::kTooWeak: return "weak_proof";
    case Verdict::kNotAllValid: return "not_all_valid";
    case Verdict::kRepeatedTag: return "repeated_tag";
    case Verdict::kWrongSuite: return "wrong_suite";
    case Verdict::kNotCompact: return "not_compact";
    case Verdict::kWrongPenName: return "wrong_pen_name";
    case Verdict::kNotSameSigner: return "not_same_signer";
    case Verdict::kTooFewSigners: return "too_few_signers";
    case Verdict::kWrongPoll: return "wrong_poll";
    case Verdict::kWrongChoice: return "wrong_choice";
    case Verdict::kWrongBox: return "wrong_box";
    case Verdict::kBallotAbsent: return "ballot_absent";
    case Verdict::kBallotVoid: return "ballot_void";
    case Verdict::kSinceRevoked: return "since_revoked";
    case Verdict::kOldTag: return "old_tag";
    case Verdict::kNoValidBallot: return "no_valid_ballot";
    case Verdict::kInvalidProof: break;
  }
  return "invalid_proof";
}

}  // namespace oneof
