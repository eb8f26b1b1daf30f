#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#define ONEOF_EXPORT __attribute__((visibility("default")))

namespace oneof {

/// Why an operation failed. Values are stable; later releases may add more.
enum class ErrorCode {
  kUsage = 1,
  kMissingInput = 2,
  kMalformed = 3,
  kOverLimit = 4,
  kUnsupportedVersion = 5,
  kRingTooSmall = 6,
  kRingNeeded = 7,
  kNotAMember = 8,
  kRevoked = 9,
  kNotFound = 10,
  kAlreadyExists = 11,
  kNoWallet = 12,
  kPassphraseNeeded = 13,
  kWrongPassphrase = 14,
  kWrongCode = 15,
  kWalletBusy = 16,
  kWalletDamaged = 17,
  kWalletTooNew = 18,
  kOutputExists = 19,
  kOutputProtected = 20,
  kDiskFull = 21,
  kSystem = 22,
  kInvalidRoster = 23,
  kInvalidRequest = 24,
  kInvalidCredential = 25,
  kRosterRollback = 26,
  kRosterConflict = 27,
  kNotManager = 28,
  kCancelled = 29,
  kPeerFailed = 30,
  kPeerCheated = 31,
  kStatementsDiffer = 32,
  kInvalidSeal = 33,
  kUnsafeRing = 34,
  kContactConflict = 35,
  kAlreadyVoted = 36,
  kImportNeeded = 37,
  kBackupNeeded = 38,
  kCredentialNeeded = 39,
  kWrongId = 40,
  kInvalidTeller = 41,
  kInvalidBundle = 42,
  kPollClosed = 43,
  kPollOpen = 44,
  kOutOfTurn = 45,
  kAlreadyUnwrapped = 46,
  kMayHaveUnwrapped = 47,
};

/// Its name for scripts and logs, such as "wrong_passphrase". It never changes.
[[nodiscard]] ONEOF_EXPORT std::string_view stable_name(ErrorCode code);

/// The one exception that oneof throws, std::bad_alloc aside. An invalid signature is no error:
/// verification returns a Verdict.
class ONEOF_EXPORT Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] ErrorCode code() const noexcept { return code_; }

 private:
  ErrorCode code_;
};

}  // namespace oneof
