// A signature with its message in one file (spec 7.9).
#pragma once

#include "core/base/binary_fields.hpp"

namespace oneof::formats {

inline constexpr std::size_t kMaxAttachedBytes = std::size_t{64} << 20;

// Throws past the limit.
void check_attachable(std::size_t message_bytes);

struct AttachedSignature {
  static constexpr Kind kKind{18};

  Bytes signature;  // In binary form.
  Bytes message;

  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file({kKind}, *this); }
};

// Whether a file that starts like this, in any form, may be one.
bool may_be_attached(ByteView start);

}  // namespace oneof::formats
