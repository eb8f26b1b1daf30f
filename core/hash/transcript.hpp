#pragma once

#include "core/hash/sha256.hpp"

namespace oneof {

// Hashes labelled, length-framed fields, so that no two lists of fields share an input (spec 1).
class Transcript {
 public:
  explicit Transcript(std::string_view purpose) { add("oneof", bytes_of(purpose)); }

  Transcript& add(std::string_view label, ByteView value) {
    hash_.update(big_endian<1>(label.size())).update(bytes_of(label));
    hash_.update(big_endian<8>(value.size())).update(value);
    return *this;
  }
  Transcript& add(std::string_view label, std::uint64_t number) {
    return add(label, big_endian<8>(number));
  }

  template <class Value = Digest>
  Value finish() {
    Value value;
    hash_.finish(value);
    return value;
  }

 private:
  Sha256 hash_;
};

}  // namespace oneof
