#pragma once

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
};

}  // namespace oneof
