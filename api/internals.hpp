// What the public types hold, and the conversions between them and those of the lower rooms. For
// this folder only.
#pragma once

#include <mutex>

#include "api/kept_rosters.hpp"
#include "core/base/locked.hpp"
#include "formats/document.hpp"
#include "group/joining.hpp"
#include "group/opening.hpp"
#include "group/seal.hpp"
#include "oneof/oneof.hpp"
#include "ring/plain.hpp"
#include "ring/published.hpp"
#include "ssh/key_list.hpp"
#include "ssh/signature.hpp"

namespace oneof {

struct SecretKeyState {
  ring::SecretKey key;
};
struct PenState {
  ring::Pen pen;
};
struct RingState {
  std::shared_ptr<const ring::Ring> ring;
};
struct RingIdState {
  ring::RingId id;
};
struct SshKeyState {
  ssh::SecretKey key;
};
struct SshRingState {
  ssh::KeyList list;
};
struct SignatureState {
  std::variant<ring::PlainSignature, ring::Signature, group::Signature, ring::PenClaim,
               ssh::Signature>
      typed;
  std::shared_ptr<const Bytes> attached = {};  // The message, if its file holds that.
};
struct OpeningState {
  group::OpeningProof proof;
};
struct SealState {
  group::Seal seal;
};

struct GroupState {
  explicit GroupState(group::GroupFile from) : file(std::move(from)) {}

  // Builds and checks a roster on first use.
  std::shared_ptr<const group::Roster> roster(std::uint32_t number, const Compute& compute) const;
  // Whether anyone in that roster has been removed since.
  [[nodiscard]] bool has_lost_members(std::uint32_t roster) const;
  // Whether the key has been a member, and is none now.
  [[nodiscard]] bool has_revoked(const ring::PublicKey& member) const;
  [[nodiscard]] MemberRecord record(std::size_t index) const;

  const group::GroupFile file;

 private:
  KeptRosters<group::Roster> rosters_;
  mutable std::mutex mutex_;  // For the caches that follow.
  mutable std::vector<bool> losses_;
  mutable std::vector<std::uint32_t> removals_;
  mutable std::optional<std::vector<ring::PublicKey>> revoked_;
};

struct PublishedRingState {
  explicit PublishedRingState(ring::PublishedRing from);

  // Builds and checks a roster on first use.
  std::shared_ptr<const ring::Ring> ring(std::uint32_t number, const Compute& compute) const;

  const ring::PublishedRing file;
  const std::vector<bool> losses;                     // Whether each roster has lost a member.
  std::map<ring::RingId, std::uint32_t> newest_with;  // The newest roster with each ring id.

 private:
  KeptRosters<ring::Ring> rings_;
};

// The demands of any sort of verifier, checked and put into one form.
struct VerifierState {
  std::variant<PublicKey, RingSigners, Group, SshRing> signers;
  unsigned threads = 0;
  std::optional<Suite> suite = {};
  bool is_compact = false;
  bool is_cosignature = false;
  bool takes_old_tags = false;
  bool takes_subset = false;
  ring::Scope scope = {};
  std::optional<std::string> pen_name = {};
  std::optional<std::uint32_t> roster = {};  // If unset, any safe roster passes.
  std::optional<Seal> seal = {};
  std::optional<Opening> opening = {};
};

template <class State>
constexpr bool kIsLongLivedSecret =
    std::is_same_v<State, SecretKeyState> || std::is_same_v<State, PenState> ||
    std::is_same_v<State, SshKeyState> || std::is_same_v<State, struct OneTimeCodeState>;

struct Internals {
  template <class Public, class State>
  static Public share(std::shared_ptr<State> state) {
    Public object;
    object.state_ = std::move(state);
    return object;
  }

  template <class Public, class State>
  static Public wrap(State state) {
    if constexpr (kIsLongLivedSecret<State>) return share<Public>(locked_copy(state));
    return share<Public>(std::make_shared<State>(std::move(state)));
  }

  template <class Public>
  static const auto& of(const Public& object) {
    if (!object.state_) throw_usage("this object was moved from");
    return *object.state_;
  }
};

template <class AnyOptions>
Compute compute_of(const AnyOptions& options) {
  return {options.threads == 0 ? available_cores() : std::min(options.threads, kMaxThreads)};
}

inline SecretKey wrap_key(const ring::SecretKey& key) {
  return Internals::wrap<SecretKey>(SecretKeyState{key});
}

inline Group wrap_group(group::GroupFile file) {
  return Internals::share<Group>(std::make_shared<GroupState>(std::move(file)));
}

inline Signature wrap_signature(SignatureState state) {
  return Internals::wrap<Signature>(std::move(state));
}

inline const ring::Ring& ring_of(const Ring& ring) { return *Internals::of(ring).ring; }

inline const group::History& history_of(const Group& group) {
  return Internals::of(group).file.history;
}

inline std::optional<std::string> date_of(const ring::Chain& history, std::uint32_t roster) {
  const std::optional<ring::Day> day = history.day_of(roster);
  return day ? std::optional(ring::day_to_text(*day)) : std::nullopt;
}

// Null if the signature is of another kind.
template <class Typed>
const Typed* signature_as(const Signature& signature) {
  return std::get_if<Typed>(&Internals::of(signature).typed);
}

// The SHA-256 by which a seal lists a signature, without any message that its file holds.
Digest digest_of(const Signature& signature);

// As verify(), with the threads of `compute`.
Verified verify(const Signature& signature, const VerifierState& verifier, const Message& message,
                const Compute& compute);

// Runs `check` for each number below `count`, side by side, and gives each call its share of the
// threads. Keeps what it returns or throws.
std::vector<Result> check_each(std::size_t count, const Compute& compute,
                               const std::function<Verdict(std::size_t, const Compute&)>& check);

// All that these seals list, in ascending order.
std::vector<Digest> listed_in(const std::vector<Seal>& seals);

// Throws unless that is the key of the group's manager.
void check_manager(const Group& group, const SecretKey& manager);
// Throws for a pen that someone else could have made, unless the user vouches for it.
const ring::Pen& trusted_pen(const Pen& pen, bool is_own);

std::vector<ring::PublicKey> unwrap_keys(std::span<const PublicKey> keys);
std::vector<PublicKey> wrap_keys(std::span<const ring::PublicKey> keys);
std::vector<SshPublicKey> wrap_keys(std::span<const ssh::PublicKey> keys);

// Adds each warning to `warnings`, unless that is null.
Warn warn_into(std::vector<std::string>* warnings);

// The passphrase of a file that is always encrypted.
SecretBytes checked_passphrase(std::string_view passphrase);

SecretBytes copy_of(std::string_view file);
std::string encoded(ByteView binary, Encoding encoding);

template <class Structure>
Structure decoded(std::string_view file) {
  return formats::decode<Structure>(formats::to_binary(copy_of(file), Structure::kKind));
}

}  // namespace oneof
