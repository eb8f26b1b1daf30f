#include "api/internals.hpp"

namespace oneof {

std::vector<ring::PublicKey> unwrap_keys(std::span<const PublicKey> keys) {
  return Reader(bytes_of(keys)).values<ring::PublicKey>(keys.size());
}

std::vector<PublicKey> wrap_keys(std::span<const ring::PublicKey> keys) {
  return Reader(bytes_of(keys)).values<PublicKey>(keys.size());
}

std::vector<SshPublicKey> wrap_keys(std::span<const ssh::PublicKey> keys) {
  return Reader(bytes_of(keys)).values<SshPublicKey>(keys.size());
}

Warn warn_into(std::vector<std::string>* warnings) {
  return [warnings](const std::string& line) {
    if (warnings != nullptr) warnings->push_back(line);
  };
}

SecretBytes checked_passphrase(std::string_view passphrase) {
  if (passphrase.empty()) throw_usage("the passphrase cannot be empty");
  return copy_of(passphrase);
}

SecretBytes copy_of(std::string_view file) {
  if (file.size() > formats::kMaxFileBytes) {
    throw Error(ErrorCode::kOverLimit, "a file has at most 256 MiB");
  }
  // The constructor from a range would copy byte by byte, because of the allocator.
  SecretBytes copy(file.size());
  put(copy, bytes_of(file));
  return copy;
}

std::string encoded(ByteView binary, Encoding encoding) {
  return std::string(text_of(formats::to_encoding(binary, encoding)));
}

}  // namespace oneof
