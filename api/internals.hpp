// What the public types hold, and the conversions between them and those of the lower rooms. For
// this folder only.
#pragma once

#include <mutex>

#include "api/batches.hpp"
#include "core/base/locked.hpp"
#include "formats/document.hpp"
#include "group/joining.hpp"
#include "group/opening.hpp"
#include "group/seal.hpp"
#include "oneof/oneof.hpp"
#include "ring/plain.hpp"

namespace oneof {

struct SecretKeyState {
  ring::SecretKey key;
};
struct RingState {
  std::shared_ptr<const ring::Ring> ring;
};
struct RingIdState {
  ring::RingId id;
};
struct SignatureState {
  std::variant<ring::PlainSignature, ring::Signature, group::Signature, ring::PenClaim> typed;
  std::shared_ptr<const Bytes> attached = {};  // The message, if its file holds that.
};
struct OpeningState {
  group::OpeningProof proof;
};
struct SealState {
  group::Seal seal;
};

struct GroupState {
  GroupState(group::GroupFile from, bool with_proof)
      : file(std::move(from)), has_proof(with_proof) {}

  // Throws for a group that was put together from stored rows, without the manager's proof.
  [[nodiscard]] const group::GroupFile& signed_file() const;
  // Built and checked when first asked for. The newest is kept, and older ones within a budget.
  std::shared_ptr<const group::Roster> roster(std::uint32_t number, const Compute& compute) const;
  [[nodiscard]] std::size_t rosters_built() const;
  // As Seal::check_branch(), which hashes the whole chain of rosters, but once for a batch.
  void check_branch_of(const group::Seal& seal) const;
  // Whether anyone in that roster has been revoked since.
  [[nodiscard]] bool has_lost_members(std::uint32_t roster) const;
  // Whether the key has been a member, and is none now.
  [[nodiscard]] bool has_revoked(const ring::PublicKey& member) const;

  const group::GroupFile file;
  const bool has_proof;

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::uint32_t, std::shared_ptr<const group::Roster>> rosters_;
  mutable std::size_t kept_members_ = 0;  // Of the older ones.
  mutable std::size_t rosters_built_ = 0;
  mutable std::optional<group::RosterMark> known_mark_;
  mutable std::vector<bool> losses_;
  mutable std::optional<std::vector<ring::PublicKey>> revoked_;
};

template <class State>
constexpr bool kIsLongLivedSecret =
    std::is_same_v<State, SecretKeyState> || std::is_same_v<State, struct PenState> ||
    std::is_same_v<State, struct OneTimeCodeState>;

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

inline Compute compute_of(const Options& options) {
  return {options.threads == 0 ? available_cores() : std::min(options.threads, kMaxThreads)};
}

inline SecretKey wrap_key(const ring::SecretKey& key) {
  return Internals::wrap<SecretKey>(SecretKeyState{key});
}

inline Group wrap_group(group::GroupFile file, bool has_proof = true) {
  return Internals::share<Group>(std::make_shared<GroupState>(std::move(file), has_proof));
}

inline Signature wrap_signature(SignatureState state) {
  return Internals::wrap<Signature>(std::move(state));
}

inline const ring::Ring& ring_of(const Ring& ring) { return *Internals::of(ring).ring; }

inline const group::History& history_of(const Group& group) {
  return Internals::of(group).file.history;
}

// Null if the signature is of another kind.
template <class Typed>
const Typed* signature_as(const Signature& signature) {
  return std::get_if<Typed>(&Internals::of(signature).typed);
}

// Whether the signature's file holds no message, or this one.
bool fits_attachment(const Signature& signature, const Message& message);

// The suite to prove in.
Suite suite_of(const Options& options, Suite usual = Suite::kKkw);
inline ring::Form form_of(const Options& options) { return {suite_of(options), options.compact}; }

// An option that cannot apply must not be dropped in silence: the caller relies on it.
void refuse_scope(const Options& options);
void refuse_roster(const Options& options);
void refuse_pen_name(const Options& options);
void refuse_history(const Options& options);
void expect_newest_roster(const Group& group, const Options& options);
// Throws unless `manager` is the group's, and the options can apply to what a manager signs.
void check_can_manage(const Group& group, const SecretKey& manager, const Options& options);

// The roster to check a signature against, which says that it was made under `named`.
std::shared_ptr<const group::Roster> expected_roster(const Group& group, std::uint32_t named,
                                                     const Options& options);
// Spec 8.6: whether Options::history refuses this genuine group signature.
bool may_be_by_revoked(const Signature& signature, const Group& group, const Options& options);

std::vector<ring::PublicKey> unwrap_keys(std::span<const PublicKey> keys);
std::vector<PublicKey> wrap_keys(std::span<const ring::PublicKey> keys);

// The passphrase of a file that is always encrypted.
SecretBytes checked_passphrase(std::string_view passphrase);

SecretBytes copy_of(std::string_view file);
std::string encoded(ByteView binary, Encoding encoding);

template <class Structure>
Structure decoded(std::string_view file) {
  return formats::decode<Structure>(formats::to_binary(copy_of(file), Structure::kKind));
}

}  // namespace oneof
