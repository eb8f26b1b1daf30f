#include "cli/failure.hpp"

namespace oneof::cli {

Failure failure_of(const Error& error) {
  const auto as = [&error](const char* code, int status) {
    return Failure{code, status, error.what()};
  };
  switch (error.code()) {
    case ErrorCode::kInvalidRoster: return as("invalid_roster", kExitInvalid);
    case ErrorCode::kInvalidRequest: return as("invalid_request", kExitInvalid);
    case ErrorCode::kInvalidCredential: return as("invalid_credential", kExitInvalid);
    case ErrorCode::kRosterRollback: return as("roster_rollback", kExitInvalid);
    case ErrorCode::kRosterConflict: return as("roster_conflict", kExitInvalid);
    case ErrorCode::kPeerCheated: return as("peer_cheated", kExitInvalid);
    case ErrorCode::kStatementsDiffer: return as("statements_differ", kExitInvalid);
    case ErrorCode::kUsage: return as("usage", kExitUsage);
    case ErrorCode::kMissingInput: return as("missing_input", kExitInput);
    case ErrorCode::kMalformed: return as("malformed", kExitInput);
    case ErrorCode::kOverLimit: return as("over_limit", kExitInput);
    case ErrorCode::kUnsupportedVersion: return as("unsupported_version", kExitInput);
    case ErrorCode::kRingTooSmall: return as("ring_too_small", kExitInput);
    case ErrorCode::kRingNeeded: return as("ring_needed", kExitInput);
    case ErrorCode::kNotAMember: return as("not_a_member", kExitSystem);
    case ErrorCode::kRevoked: return as("revoked", kExitSystem);
    case ErrorCode::kNotFound: return as("not_found", kExitSystem);
    case ErrorCode::kAlreadyExists: return as("already_exists", kExitSystem);
    case ErrorCode::kNoWallet: return as("no_wallet", kExitSystem);
    case ErrorCode::kPassphraseNeeded: return as("passphrase_needed", kExitSystem);
    case ErrorCode::kWrongPassphrase: return as("wrong_passphrase", kExitSystem);
    case ErrorCode::kWrongCode: return as("wrong_code", kExitSystem);
    case ErrorCode::kWalletBusy: return as("wallet_busy", kExitSystem);
    case ErrorCode::kWalletDamaged: return as("wallet_damaged", kExitSystem);
    case ErrorCode::kWalletTooNew: return as("wallet_too_new", kExitSystem);
    case ErrorCode::kOutputExists: return as("output_exists", kExitSystem);
    case ErrorCode::kOutputProtected: return as("output_protected", kExitSystem);
    case ErrorCode::kDiskFull: return as("disk_full", kExitSystem);
    case ErrorCode::kNotManager: return as("not_manager", kExitSystem);
    case ErrorCode::kCancelled: return as("cancelled", kExitSystem);
    case ErrorCode::kPeerFailed: return as("peer_failed", kExitSystem);
    case ErrorCode::kSystem: break;
  }
  return as("system", kExitSystem);
}

Failure failure_of(Verdict verdict, const std::string& message) {
  const auto as = [&message](const char* code, const char* usual) {
    return Failure{code, kExitInvalid, message.empty() ? usual : message};
  };
  switch (verdict) {
    case Verdict::kWrongKind: return as("wrong_kind", "it is another kind of signature");
    case Verdict::kWrongMessage:
      return as("wrong_message",
                "the message differs from the one that was signed; even changed line ends count");
    case Verdict::kWrongSigner: return as("wrong_signer", "another key made this signature");
    case Verdict::kWrongRing: return as("wrong_ring", "the signature is for another ring");
    case Verdict::kWrongScope: return as("wrong_scope", "the signature is for another scope");
    case Verdict::kWrongGroup: return as("wrong_group", "the signature is for another group");
    case Verdict::kWrongRoster:
      return as("wrong_roster", "the signature's roster is not the group's roster of that number");
    case Verdict::kWrongOpening:
      return as("wrong_opening",
                "the signature is valid, but the proof of opening does not fit it");
    case Verdict::kWrongCircuit:
      return as("wrong_circuit", "the proof is for another circuit, or for other secret inputs");
    case Verdict::kTooWeak:
      return as("weak_proof", "the proof has less soundness than is demanded");
    case Verdict::kInvalidProof:
    case Verdict::kValid: break;
  }
  return as("invalid_proof", "the proof does not hold: the file is damaged or forged");
}

}  // namespace oneof::cli
