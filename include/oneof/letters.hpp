/// Messages that travel inside their signature, that follow each other under a pen name, or that
/// several members sign. The promises of oneof.hpp hold here too.
#pragma once

#include "oneof/oneof.hpp"

namespace oneof {

/// The same signature, whose file now holds the message too: up to 64 MiB, which it must sign.
[[nodiscard]] ONEOF_EXPORT Signature attach(const Signature& signature, std::string_view message);

struct Extracted {
  Verdict verdict = Verdict::kInvalidProof;
  std::optional<std::string> message;  ///< If the verdict is kValid.
};

/// Verifies a signature of the message attached to it. Throws kMalformed if there is none.
[[nodiscard]] ONEOF_EXPORT Extracted extract(const Signature& signature, const Signers& signers,
                                             const Options& options = {});

/// With its owner's secret key, a pen signs under one pen name. It takes both to tell whose that
/// name is. Wiped when its last copy goes.
class ONEOF_EXPORT Pen {
 public:
  static Pen create(const SecretKey& owner, const Ring& ring);
  [[nodiscard]] std::string name() const;  ///< "oneofpen1...".

  /// The file of `oneof pen new`. It is always encrypted, which takes about half a second.
  [[nodiscard]] std::string encode(std::string_view passphrase) const;
  static Pen decode(std::string_view file, std::string_view passphrase);

 private:
  friend struct Internals;
  Pen() = default;
  std::shared_ptr<const struct PenState> state_;
};

/// One pen name in two rings places its owner in both.
enum class OtherRing { kRefuse, kAllow };

/// As one of the ring, under the pen's name. Throws kNotAMember unless the pen is this key's.
[[nodiscard]] ONEOF_EXPORT Signature sign_with_pen(const SecretKey& key, const Pen& pen,
                                                   const Ring& ring, const Message& message,
                                                   OtherRing other_ring = OtherRing::kRefuse,
                                                   const Options& options = {});
/// Signs openly, as the pen name's owner. Verify it for the key, with Options::pen_name.
[[nodiscard]] ONEOF_EXPORT Signature claim_pen_name(const SecretKey& key, const Pen& pen,
                                                    const Message& message,
                                                    const Options& options = {});

/// As verify_many(), but kValid only if all are valid and have one pen name, or with
/// Options::scope one tag. Otherwise kNotAllValid or kNotSameSigner.
[[nodiscard]] ONEOF_EXPORT Batch
verify_same_signer(std::size_t count, const std::function<SignedMessage(std::size_t)>& load,
                   const Signers& ring, const Options& options = {});

/// As one of the ring, with a tag that is the same only for this key, ring and message.
[[nodiscard]] ONEOF_EXPORT Signature cosign(const SecretKey& key, const Ring& ring,
                                            const Message& message, const Options& options = {});

/// As verify_many(), but counts the members behind the valid co-signatures of one message. All
/// else counts for nothing. kValid if there are `at_least`, and otherwise kTooFewSigners.
[[nodiscard]] ONEOF_EXPORT Batch verify_cosigned(std::size_t count,
                                                 const std::function<Signature(std::size_t)>& load,
                                                 const Signers& ring, const Message& message,
                                                 std::size_t at_least, const Options& options = {});

/// Each block of a file that has several (armor, JSON or binary) as a file of its own; any other
/// file as it is. A mail or an archive is not unpacked: it gives the blocks that stand in it as
/// they are, and a last file that fails to decode, with an error that says what it is.
[[nodiscard]] ONEOF_EXPORT std::vector<std::string> split_blocks(std::string_view file);

}  // namespace oneof
