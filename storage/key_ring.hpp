#pragma once

#include "ring/ring.hpp"

namespace oneof::storage {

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
  ring::Summary summary;
  KeyList members;

  [[nodiscard]] Bytes encode() const;
  static KeyRingFile decode(ByteView file);
};

}  // namespace oneof::storage
