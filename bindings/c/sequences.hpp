// The signatures or ballots of a batch, which are at hand or are loaded in their turn.
#pragma once

#include "bindings/c/arguments.hpp"

namespace oneof::c {

struct Files {
  std::size_t count;
  oneof_loader loader;
  void* context;
};

template <class Value>
struct Sequence {
  std::size_t count;
  std::function<Value(std::size_t)> load;
};

template <class Handle>
Sequence<ValueOf<Handle>> sequence_of(const oneof_list* list) {
  if (const auto* files = held_by<Files>(list)) {
    return {files->count, [files](std::size_t i) {
              const std::unique_ptr<oneof_bytes, void (*)(void*)> file(
                  files->loader(files->context, i), oneof_free);
              if (!file) throw Error(ErrorCode::kMissingInput, "cannot read the file");
              return ValueOf<Handle>::decode(value_of(file.get()).text());
            }};
  }
  auto values = values_in<Handle>(list);
  return {values.size(), [all = std::move(values)](std::size_t i) { return all[i]; }};
}

inline Sequence<SignedMessage> signed_messages_in(const oneof_list* signatures,
                                                  const oneof_list* messages) {
  auto sequence = sequence_of<oneof_signature>(signatures);
  auto hashed = values_in<oneof_message>(messages);
  if (sequence.count != hashed.size()) misuse("each signature needs one message");
  return {sequence.count,
          [load = std::move(sequence.load), all = std::move(hashed)](std::size_t i) {
            return SignedMessage{load(i), all[i]};
          }};
}

}  // namespace oneof::c
