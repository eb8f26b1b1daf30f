// What the public types hold, and the conversions between them and ours.
#pragma once

#include "oneof/oneof.hpp"
#include "storage/document.hpp"

namespace oneof {

struct SecretKeyState {
  ring::SecretKey key;
};
struct RingState {
  ring::Ring ring;
};
struct GroupState {
  group::GroupFile file;
  group::Roster newest;
};
struct SignatureState {
  storage::Document document;
};
struct OpeningState {
  group::OpeningProof proof;
};

struct Internals {
  template <class Public, class State>
  static Public wrap(State state) {
    Public object;
    object.state_ = std::make_shared<const State>(std::move(state));
    return object;
  }

  template <class Public>
  static const auto& of(const Public& object) {
    if (!object.state_) throw Error(ErrorCode::kUsage, "this object was moved from");
    return *object.state_;
  }
};

inline Compute compute_of(const Options& options) {
  return {options.threads == 0 ? available_cores() : std::min(options.threads, kMaxThreads)};
}

inline ring::Form form_of(const Options& options) {
  return options.compact ? ring::Form::kCompact : ring::Form::kDefault;
}

inline SecretKey wrap_key(const ring::SecretKey& key) {
  return Internals::wrap<SecretKey>(SecretKeyState{key});
}

// Null if the signature is of another kind.
template <class Kind>
const Kind* signature_as(const Signature& signature) {
  return std::get_if<Kind>(&Internals::of(signature).document);
}

// An option that cannot apply must not be dropped in silence: the caller relies on it.
void refuse_scope(const Options& options);
void refuse_roster(const Options& options);

std::vector<ring::PublicKey> unwrap_keys(const std::vector<PublicKey>& keys);
SecretBytes copy_of(std::string_view file);
std::string encoded(ByteView binary, Encoding encoding);

}  // namespace oneof
