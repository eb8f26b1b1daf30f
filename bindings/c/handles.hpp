// A handle is the address of a std::any, so one function frees all, and each use checks the type.
#pragma once

#include <any>
#include <deque>

#include "bindings/c/status.hpp"
#include "bindings/options.hpp"
#include "bindings/wiped_text.hpp"

namespace oneof::c {

using bindings::AnyOptions;
using bindings::Signers;
using bindings::WipedText;

struct List {
  List() = default;
  template <class Value>
  explicit List(const std::vector<Value>& values) : items(values.begin(), values.end()) {}
  explicit List(std::vector<std::string> texts) {
    for (std::string& text : texts) items.emplace_back(WipedText(std::move(text)));
  }

  std::deque<std::any> items;  // Adding one moves none that was lent.
};

// What each type of handle holds.
template <class Handle>
struct Holds;
#define ONEOF_HOLDS(Handle, Type)                 \
  template <>                                     \
  struct Holds<Handle> {                          \
    using Value = Type;                           \
    static constexpr const char* kName = #Handle; \
  }
ONEOF_HOLDS(oneof_bytes, WipedText);
ONEOF_HOLDS(oneof_list, List);
ONEOF_HOLDS(oneof_options, AnyOptions);
ONEOF_HOLDS(oneof_message, Message);
ONEOF_HOLDS(oneof_public_key, PublicKey);
ONEOF_HOLDS(oneof_secret_key, SecretKey);
ONEOF_HOLDS(oneof_ring, Ring);
ONEOF_HOLDS(oneof_ring_id, RingId);
ONEOF_HOLDS(oneof_published, PublishedRing);
ONEOF_HOLDS(oneof_ssh_key, SshKey);
ONEOF_HOLDS(oneof_ssh_ring, SshRing);
ONEOF_HOLDS(oneof_signature, Signature);
ONEOF_HOLDS(oneof_batch, Batch);
ONEOF_HOLDS(oneof_pen, Pen);
ONEOF_HOLDS(oneof_group, Group);
ONEOF_HOLDS(oneof_request, JoinRequest);
ONEOF_HOLDS(oneof_credential, Credential);
ONEOF_HOLDS(oneof_code, OneTimeCode);
ONEOF_HOLDS(oneof_opening, Opening);
ONEOF_HOLDS(oneof_seal, Seal);
ONEOF_HOLDS(oneof_poll, Poll);
ONEOF_HOLDS(oneof_ballot, Ballot);
ONEOF_HOLDS(oneof_teller, Teller);
ONEOF_HOLDS(oneof_bundle, Bundle);
ONEOF_HOLDS(oneof_tally, Tally);
#undef ONEOF_HOLDS

template <class Handle>
using ValueOf = typename Holds<Handle>::Value;

// Null if the handle is null, or holds something else.
template <class Value>
const Value* held_by(const void* handle) noexcept {
  return std::any_cast<Value>(static_cast<const std::any*>(handle));
}

[[noreturn]] void wrong_handle(const void* handle, const char* expected);

template <class Handle>
const ValueOf<Handle>& value_of(const Handle* handle) {
  const auto* value = held_by<ValueOf<Handle>>(handle);
  if (value == nullptr) wrong_handle(handle, Holds<Handle>::kName);
  return *value;
}

template <class Handle>
ValueOf<Handle>& changeable(Handle* handle) {
  return const_cast<ValueOf<Handle>&>(value_of(handle));
}

template <class Handle>
std::vector<ValueOf<Handle>> values_in(const oneof_list* list) {
  std::vector<ValueOf<Handle>> values;
  for (const std::any& item : value_of(list).items) {
    values.push_back(value_of(reinterpret_cast<const Handle*>(&item)));
  }
  return values;
}

std::vector<std::string> texts_in(const oneof_list* list);
Signers signers_of(const oneof_signers* signers);
const AnyOptions& any_options(const oneof_options* options);

template <class Typed = ThreadOptions>
Typed options_of(const oneof_options* options, Typed typed = {}) {
  return any_options(options).as(std::move(typed));
}

inline Verifier verifier_of(const oneof_signers* signers, const oneof_options* options) {
  return any_options(options).verifier_for(signers_of(signers));
}

}  // namespace oneof::c
