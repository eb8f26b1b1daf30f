/// Messages, signatures and signing.
#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <variant>

#include "oneof/published.hpp"
#include "oneof/rosters.hpp"
#include "oneof/ssh.hpp"
#include "oneof/suite.hpp"

namespace oneof {

/// What is signed: the SHA-256 of a message.
struct ONEOF_EXPORT Message {
  std::array<std::uint8_t, 32> sha256{};

  static Message of(std::string_view bytes);
  /// Reads to the end, in constant memory. Throws if the stream has failed or already hit its end.
  static Message of(std::istream& bytes);
  /// The same from a function that fills the start of a buffer and returns how far, or 0 at the
  /// end.
  static Message read(const std::function<std::size_t(std::span<std::uint8_t>)>& read_some);
};

/// What a signature says. Ids and tags are in hexadecimal.
struct ONEOF_EXPORT Facts {
  /// "plain", "ring", "scoped_signature", "group", "pen_signature", "claim", "cosignature" or
  /// "ssh_ring", or from release 0.2 "scoped_ring".
  std::string_view kind;
  std::string_view description;  ///< Of the kind, as a person would say it.
  Suite suite = Suite::kKkw;
  std::uint32_t members = 1;        ///< How many people could have made it.
  std::optional<PublicKey> signer;  ///< Of a plain signature or a claim, or as an opening proves.
  std::optional<std::string> ring_id;
  std::optional<std::string> group_id;
  std::optional<std::uint32_t> roster;
  std::optional<std::string> scope;
  std::optional<std::string> tag;  ///< Of a scoped or group signature, or a co-signature.
  std::optional<std::string> pen_name;
  /// Only verifying gives these four. The dates are like "2031-03-17", if the roster has one.
  std::optional<std::string> list_id;
  std::optional<std::string> date;
  std::optional<std::uint32_t> newest_roster;  ///< Of the verifier's group or published ring.
  std::optional<std::string> newest_date;
  bool has_message = false;  ///< Whether the message is attached.
  /// False for a signature by SSH keys. A quantum computer could forge that, though not find its
  /// signer.
  bool post_quantum = true;
  /// The SSH keys that it is for, in ascending order. One person may have several.
  std::vector<SshPublicKey> ssh_keys;
  /// From verifying with SshDemands::subset: the keys of the list that the signature lacks.
  std::vector<SshPublicKey> missing_keys;

  /// An object with the fields that `oneof verify --json` gives a valid signature.
  [[nodiscard]] std::string to_json() const;
};

/// A signature of any kind.
class ONEOF_EXPORT Signature {
 public:
  /// Also takes one with its message attached.
  static Signature decode(std::string_view file);
  [[nodiscard]] std::string encode(Encoding encoding) const;

  /// Anyone can write these into a file. Rely only on what verify() returns.
  [[nodiscard]] Facts unverified_claims() const;

 private:
  friend struct Internals;
  Signature() = default;
  std::shared_ptr<const struct SignatureState> state_;
};

struct PlainSigning {
  unsigned threads = 0;
  Suite suite = Suite::kKkw;
};

/// Signs openly: the signature names its signer.
[[nodiscard]] ONEOF_EXPORT Signature sign_plain(const SecretKey& key, const Message& message,
                                                const PlainSigning& options = {});

/// The ways in which a ring signature can be linked to others.
struct Unlinked {};
/// By a tag that is the same for one key, ring and scope.
struct InScope {
  std::string scope;
};
/// By a pen name.
struct WithPen {
  Pen pen;
  /// Allow another ring than the pen's own. One pen name in two rings places its owner in both.
  bool other_ring = false;
  /// You vouch that you made this pen of release 0.2 yourself. Anyone could have.
  bool own_pen = false;
};
/// By a tag that is the same for one key, ring and message, so that co-signers can be counted.
struct Cosigning {};

struct RingSigning {
  unsigned threads = 0;
  /// By default Suite::kVole for a signature with a tag, and otherwise Suite::kKkw.
  std::optional<Suite> suite = std::nullopt;
  /// Make the smaller signature, which a ring id alone cannot check. One with a tag always is.
  bool compact = false;
  std::variant<Unlinked, InScope, WithPen, Cosigning> link = Unlinked();
};

/// As one of a ring of at least two.
[[nodiscard]] ONEOF_EXPORT Signature sign(const SecretKey& key, const Ring& ring,
                                          const Message& message, const RingSigning& options = {});

/// As one of the newest roster. It is an ordinary ring signature for that roster's keys.
[[nodiscard]] ONEOF_EXPORT Signature sign(const SecretKey& key, const PublishedRing& list,
                                          const Message& message, const RingSigning& options = {});

/// As one of a list of at least two SSH keys. The signature is not post-quantum.
[[nodiscard]] ONEOF_EXPORT Signature sign(const SshKey& key, const SshRing& ring,
                                          const Message& message, ThreadOptions options = {});

struct GroupSigning {
  unsigned threads = 0;
  Suite suite = Suite::kKkw;
  bool compact = false;  ///< Make the smaller signature.
};

/// As a member of the group's newest roster.
[[nodiscard]] ONEOF_EXPORT Signature sign(const SecretKey& key, const SecretKey& tracing_key,
                                          const Group& group, const Message& message,
                                          const GroupSigning& options = {});

}  // namespace oneof
