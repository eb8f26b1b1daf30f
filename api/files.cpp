#include "api/files.hpp"

#include "api/internals.hpp"
#include "api/rings.hpp"
#include "formats/document.hpp"
#include "formats/envelope.hpp"
#include "formats/json.hpp"
#include "formats/json_form.hpp"
#include "formats/ring_file.hpp"
#include "oneof/files.hpp"

namespace oneof {

const std::size_t kFileLimit = formats::kMaxFileBytes;
const std::size_t kBulkyFileLimit = formats::kMaxBulkyFileBytes;

SecretBytes binary_of(SecretBytes file) { return formats::to_binary(std::move(file)); }

SecretBytes binary_or_ring_of(SecretBytes file, const Warn& warn, const Options& options) {
  if (!formats::is_ring_text(file)) return binary_of(std::move(file));
  const std::vector<PublicKey> keys = read_ring_keys(std::move(file), warn);
  const Ring ring(keys, options);
  warn_of_zero_key(ring, warn);
  return write_ring_file(ring, {}, Encoding::kBinary);
}

SecretBytes in_encoding(ByteView binary, Encoding encoding) {
  return formats::to_encoding(binary, encoding);
}

FileKind kind_of(ByteView binary) {
  const formats::KindOfFile& kind = formats::kind_of(binary);
  return {kind.name, kind.description, kind.role == formats::Role::kSignature};
}

bool holds_secrets(ByteView start) { return formats::holds_secrets(start); }

void check_public_file(ByteView binary) { formats::AnyFile::decode(binary); }

nlohmann::json outline_of(ByteView binary) {
  if (!holds_secrets(binary)) {
    return formats::to_json(formats::AnyFile::decode(binary), formats::Detail::kHeader);
  }
  return {{"kind", kind_of(binary).name}, {"encrypted", formats::is_encrypted(binary)}};
}

std::optional<std::string> inspect(std::string_view file) {
  if (!formats::may_be_ours(bytes_of(file))) return std::nullopt;
  nlohmann::json outline{{"kind", "key_ring"}};
  if (SecretBytes copy = copy_of(file); !formats::is_ring_text(copy)) {
    const auto binary = formats::binary_if_ours(std::move(copy));
    if (!binary) return std::nullopt;
    outline = outline_of(*binary);
  }
  outline["description"] = formats::kind_named(outline["kind"].get<std::string>()).description;
  return json_text_of(outline);
}

std::vector<std::string> member_names(std::string_view ring_file) {
  return read_ring_file(copy_of(ring_file), [](const std::string& /*warning*/) {}).names;
}

std::string json_text_of(const nlohmann::json& value) { return formats::dump_json(value); }

SecretBytes wrap_backup(ByteView contents, const std::optional<SecretBytes>& passphrase) {
  SecretBytes backup = formats::close_envelope(formats::kBackupKind, contents, passphrase);
  if (backup.size() > kBulkyFileLimit) {
    throw Error(ErrorCode::kOverLimit, "a backup has at most 1 GiB");
  }
  return backup;
}

SecretBytes unwrap_backup(ByteView binary, const PassphraseSource& passphrase) {
  return formats::open_envelope(formats::kBackupKind, binary, passphrase);
}

}  // namespace oneof
