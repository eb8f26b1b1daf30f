// What all handles share, and the two containers.
#include <algorithm>

#include "bindings/c/arguments.hpp"

namespace oneof::c {
namespace {

Encoding encoding_of(int form) {
  switch (form) {
    case ONEOF_ARMOR: return Encoding::kArmor;
    case ONEOF_BINARY: return Encoding::kBinary;
    case ONEOF_JSON: return Encoding::kJson;
    default: misuse("there is no such form of a file");
  }
}

// Applies `use` to what the handle holds, which must be one of the types given.
template <class Result, class Value, class... Others, class Use>
Result with_one_of(const void* handle, const char* expected, const Use& use) {
  if (const auto* value = held_by<Value>(handle)) return use(*value);
  if constexpr (sizeof...(Others) > 0) {
    return with_one_of<Result, Others...>(handle, expected, use);
  } else {
    wrong_handle(handle, expected);
  }
}

}  // namespace

void wrong_handle(const void* handle, const char* expected) {
  misuse(std::string("expected a ") + expected + ", but got " +
         (handle == nullptr ? "null" : "another handle"));
}

std::vector<std::string> texts_in(const oneof_list* list) {
  const std::vector<WipedText> held = values_in<oneof_bytes>(list);
  std::vector<std::string> texts(held.size());
  std::ranges::transform(held, texts.begin(), &WipedText::text);
  return texts;
}

Signers signers_of(const oneof_signers* signers) {
  return with_one_of<Signers, PublicKey, Ring, RingId, PublishedRing, Group, SshRing>(
      signers, "public key, ring, ring id, published ring, group or SSH ring",
      [](const auto& value) { return value; });
}

}  // namespace oneof::c

using namespace oneof;
using namespace oneof::c;

extern "C" {

void oneof_free(void* handle) { delete static_cast<std::any*>(handle); }

oneof_status oneof_encode(const void* handle, int form, oneof_bytes** file) {
  return give(file, [&] {
    return with_one_of<std::string, Ring, Signature, Group, JoinRequest, Credential, Opening, Seal,
                       Poll, Ballot, PublishedRing, Teller, Bundle>(
        handle, "handle that has a public file",
        [&](const auto& value) { return value.encode(encoding_of(form)); });
  });
}

oneof_status oneof_inspect(const void* file, size_t size, oneof_bytes** json) {
  return give(json, [&] {
    auto outline = inspect(view_of(file, size));
    if (!outline) throw Error(ErrorCode::kNotFound, "it is not a oneof file");
    return std::move(*outline);
  });
}

oneof_status oneof_packaging_name(const void* start, size_t size, oneof_bytes** name) {
  return give(name, [&] { return std::string(packaging_name(view_of(start, size))); });
}

oneof_status oneof_bytes_new(const void* data, size_t size, oneof_bytes** bytes) {
  return give(bytes, [&] { return std::string(view_of(data, size)); });
}

const char* oneof_bytes_data(const oneof_bytes* bytes) {
  const auto* held = held_by<WipedText>(bytes);
  return held == nullptr ? nullptr : held->text().c_str();
}

size_t oneof_bytes_size(const oneof_bytes* bytes) {
  const auto* held = held_by<WipedText>(bytes);
  return held == nullptr ? 0 : held->text().size();
}

oneof_status oneof_list_new(oneof_list** list) {
  return give(list, [] { return List(); });
}

oneof_status oneof_list_add(oneof_list* list, const void* handle) {
  return guarded([&] {
    if (handle == nullptr) wrong_handle(handle, "handle");
    // Copied first, since it may be the list itself.
    std::any copy = *static_cast<const std::any*>(handle);
    changeable(list).items.push_back(std::move(copy));
  });
}

const void* oneof_list_at(const oneof_list* list, size_t index) {
  return index < oneof_list_size(list) ? &held_by<List>(list)->items[index] : nullptr;
}

size_t oneof_list_size(const oneof_list* list) {
  const auto* held = held_by<List>(list);
  return held == nullptr ? 0 : held->items.size();
}

}  // extern "C"
