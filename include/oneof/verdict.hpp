#pragma once

#include "oneof/error.hpp"

namespace oneof {

/// The result of verifying: kValid, or the first check that failed. Values are stable; later
/// releases may add more, so treat everything but kValid as a refusal.
enum class Verdict {
  kInvalidProof = 0,  ///< Damaged or forged.
  kValid = 1,
  kWrongKind = 2,
  kWrongMessage = 3,
  kWrongSigner = 4,
  kWrongRing = 5,
  kWrongScope = 6,
  kWrongGroup = 7,
  kWrongRoster = 8,
  kWrongOpening = 9,
  kWrongCircuit = 10,
  kTooWeak = 11,
  kNotAllValid = 12,  ///< Of a batch.
  kRepeatedTag = 13,  ///< Of a batch whose signatures are all valid.
  kWrongSuite = 14,
  kNotCompact = 15,
  kWrongPenName = 16,
  kNotSameSigner = 17,  ///< Of a batch.
  kTooFewSigners = 18,  ///< Of a batch.
  kWrongPoll = 19,
  kWrongChoice = 20,
  kWrongBox = 21,  ///< Of a tally, as are the next two.
  kBallotAbsent = 22,
  kBallotVoid = 23,
  kSinceRevoked = 24,   ///< Genuine, but its roster has since lost a member, and no seal lists it.
  kOldTag = 25,         ///< Genuine, but its tag is of a sort that passes only with `old_tags`.
  kNoValidBallot = 26,  ///< Of a tally.
};

/// Its name for scripts and logs, such as "wrong_ring". It never changes, and no error has it.
[[nodiscard]] ONEOF_EXPORT std::string_view stable_name(Verdict verdict);

}  // namespace oneof
