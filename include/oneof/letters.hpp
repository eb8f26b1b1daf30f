/// Messages that travel inside their signature, that follow each other under a pen name, or that
/// several members sign.
#pragma once

#include "oneof/verifying.hpp"

namespace oneof {

inline constexpr std::size_t kMaxAttachedMessageBytes = std::size_t{64} << 20;

/// The same signature, whose file now holds the message too, which it must sign.
[[nodiscard]] ONEOF_EXPORT Signature attach(const Signature& signature, std::string_view message);

struct Extracted : Verified {
  std::optional<std::string> message = std::nullopt;  ///< If the verdict is kValid.
};

/// Verifies a signature of the message attached to it. Throws kMalformed if there is none.
[[nodiscard]] ONEOF_EXPORT Extracted extract(const Signature& signature, const Verifier& verifier);

struct Claiming {
  unsigned threads = 0;
  Suite suite = Suite::kKkw;
  bool own_pen = false;  ///< As in WithPen.
};

/// Signs openly, as the pen name's owner. Verify it for the key, with KeyDemands::pen_name.
[[nodiscard]] ONEOF_EXPORT Signature claim_pen_name(const SecretKey& key, const Pen& pen,
                                                    const Message& message,
                                                    const Claiming& options = {});

/// As verify_many(), but kValid only if all are valid and have one pen name, or in a scope one tag.
/// Otherwise kNotAllValid or kNotSameSigner.
[[nodiscard]] ONEOF_EXPORT Batch verify_same_signer(std::size_t count,
                                                    const Loader<SignedMessage>& load,
                                                    const RingSigners& ring,
                                                    const RingDemands& demands = {});

/// As in RingDemands.
struct CosignerDemands {
  unsigned threads = 0;
  std::optional<Suite> suite_only = std::nullopt;
  bool compact_only = false;
  bool old_tags = false;
};

/// As verify_many(), but counts the members behind the valid co-signatures of one message. All
/// else counts for nothing. kValid if there are `at_least`, and otherwise kTooFewSigners.
[[nodiscard]] ONEOF_EXPORT Batch verify_cosigned(std::size_t count, const Loader<Signature>& load,
                                                 const RingSigners& ring, const Message& message,
                                                 std::size_t at_least,
                                                 const CosignerDemands& demands = {});

/// Each block of a file that has several (armor, JSON or binary) as a file of its own; any other
/// file as it is. A mail or an archive is not unpacked: it gives the blocks that stand in it as
/// they are, and a last file that fails to decode, with an error that says what it is.
[[nodiscard]] ONEOF_EXPORT std::vector<std::string> split_blocks(std::string_view file);

}  // namespace oneof
