#pragma once

#include "core/base/binary_fields.hpp"
#include "ring/ring.hpp"

namespace oneof::formats {

// Distinct keys in ascending order, each with a name that may be empty.
struct KeyList {
  std::vector<ring::PublicKey> keys;
  std::vector<std::string> names;

  void push_back(const ring::PublicKey& key, std::string name) {
    keys.push_back(key);
    names.push_back(std::move(name));
  }
};

// A ring as a binary, armored or JSON file (spec 7.5). Its summary shows any damage to the keys.
struct KeyRingFile {
  static constexpr Kind kKind{9};

  ring::Summary summary;
  KeyList members;

  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file({kKind}, *this); }
};

}  // namespace oneof::formats
