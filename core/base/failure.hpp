// How errors are made and passed on.
#pragma once

#include <cstdint>
#include <string>

#include "oneof/error.hpp"

namespace oneof {

// A trouble that its user can mend. How depends on the program in their hands, so the message
// stops at the facts, and that program adds its own advice.
enum class Trouble : std::uint8_t {
  kWalletAsFile,
  kFileTooLarge,
  kProofTooLarge,
  kSecretAsPublicKey,
  kOutputExists,
  kPeerStalled,
  kNobodyConnected,
  kNoWallet,
  kWalletDamaged,
  kWalletInTheWay,
  kNoSuchRing,
  kNoSuchGroup,
  kNoSuchMember,
  kGroupNameTaken,
  kNotJoined,
  kNoKeyToSignWith,
  kSeveralKeysToSignWith,
  kPenOfOtherRing,
  kNothingAttached,
  kForkedHistory,
  kForkedRing,
  kListNameTaken,
  kRestoredPublisher,
  kForeignRing,
  kBackupNeeded,
  kCredentialNeeded,
  kGroupFileNeeded,
  kOldPen,
  kContactConflict,
  kAlreadyVoted,
  kMayHaveUnwrapped,
  kRestoredWallet,
  kForeignRoster,
  kFilePassphrase,
};

class MendableError : public Error {
 public:
  MendableError(ErrorCode code, Trouble trouble, const std::string& message)
      : Error(code, message), trouble_(trouble) {}
  [[nodiscard]] Trouble trouble() const noexcept { return trouble_; }

 private:
  Trouble trouble_;
};

[[noreturn]] inline void throw_malformed(const std::string& message) {
  throw Error(ErrorCode::kMalformed, message);
}

[[noreturn]] inline void throw_usage(const std::string& message) {
  throw Error(ErrorCode::kUsage, message);
}

[[noreturn]] inline void throw_unsupported(const std::string& what) {
  throw Error(ErrorCode::kUnsupportedVersion,
              "this release does not know its " + what + "; upgrade oneof to read it");
}

// Throws `error` again, with a place such as a file or a line before its message.
[[noreturn]] inline void throw_at(const std::string& place, const Error& error) {
  const std::string message = place + ": " + error.what();
  if (const auto* mendable = dynamic_cast<const MendableError*>(&error)) {
    throw MendableError(error.code(), mendable->trouble(), message);
  }
  throw Error(error.code(), message);
}

// Runs `work`, and names `place` in any error.
template <class Work>
auto naming(const std::string& place, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw_at(place, error);
  }
}

}  // namespace oneof
