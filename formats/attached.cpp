#include "formats/attached.hpp"

#include "formats/document.hpp"

namespace oneof::formats {

void check_attachable(std::size_t message_bytes) {
  if (message_bytes > kMaxAttachedBytes) {
    throw Error(ErrorCode::kOverLimit, "an attached message has at most 64 MiB");
  }
}

void AttachedSignature::fields(Fields& list) {
  list.inner_file("signature", signature);
  list.on_reading([&] {
    expect_signature(kind_of(signature));
    AnyFile::decode(signature);
  });
  list.counted_bytes("message", message);
  list.on_reading([&] { check_attachable(message.size()); });
}

bool may_be_attached(ByteView start) {
  if (has_magic(start)) return kind_byte_of(start) == AttachedSignature::kKind;
  const std::string text = without_zeros(start);
  return text.find("ATTACHED") != std::string::npos ||
         text.find(about(AttachedSignature::kKind).name) != std::string::npos;
}

}  // namespace oneof::formats
