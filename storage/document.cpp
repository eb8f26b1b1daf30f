#include "storage/document.hpp"

#include "storage/armor.hpp"
#include "storage/files.hpp"
#include "storage/json_form.hpp"
#include "storage/schema.hpp"
#include "storage/text_file.hpp"

namespace oneof::storage {
namespace {

bool looks_like_wallet(ByteView file_start) {
  constexpr std::size_t kIdOffset = 68;
  const std::string_view start = text_of(file_start);
  return start.starts_with("SQLite format 3") && start.size() > kIdOffset &&
         start.substr(kIdOffset).starts_with(text_of(big_endian<4>(kApplicationId)));
}

SecretBytes written_as(ByteView binary, Format format) {
  if (format == Format::kArmor) return to_armor(binary);
  if (format == Format::kBinary) return {binary.begin(), binary.end()};
  const std::string text = to_json_form(binary);
  return {text.begin(), text.end()};
}

}  // namespace

SecretBytes to_binary(SecretBytes file) {
  if (has_magic(file)) return file;
  if (looks_like_wallet(file))
    throw_malformed("it is a wallet; see `oneof wallet check --wallet FILE`");
  if (file.empty()) throw_malformed("the file is empty");
  auto binary = binary_in_text(text_of(decode_text(std::move(file))));
  if (!binary) throw_malformed("it is not a oneof file");
  return std::move(*binary);
}

std::optional<SecretBytes> binary_in_text(std::string_view text) {
  constexpr std::string_view kSpace = " \t\n";
  const std::size_t start = std::min(text.find_first_not_of(kSpace), text.size());
  const std::size_t next = std::min(text.find_first_not_of(kSpace, start + 1), text.size());
  const bool is_json = text.substr(start, 1) == "{" &&
                       (next == text.size() || text[next] == '"' || text[next] == '}');
  if (!is_json) return from_armor(text);
  const Bytes binary = from_json_form(text);
  return SecretBytes(binary.begin(), binary.end());
}

SecretBytes to_format(ByteView binary, Format format) {
  SecretBytes file = written_as(binary, format);
  const Kind kind = kind_of(binary);
  // These two have higher limits, which their makers check.
  if (kind != Kind::kBackup && kind != Kind::kCircuitProof) check_readable_size(file.size());
  return file;
}

void check_readable_size(std::size_t bytes) {
  if (bytes <= kMaxFileBytes) return;
  throw Error(ErrorCode::kOverLimit,
              "the file would be larger than the 256 MiB that oneof reads; use --format binary, or "
              "leave the names out");
}

Kind kind_of(ByteView binary) {
  Reader in(binary);
  return read_header(in);
}

Document decode_document(ByteView binary) {
  const Kind kind = kind_of(binary);
  switch (kind) {
    case Kind::kPlain: return ring::PlainSignature::decode(binary);
    case Kind::kRing:
    case Kind::kScopedRing: return ring::Signature::decode(binary);
    case Kind::kGroup: return group::Signature::decode(binary);
    case Kind::kOpening: return group::OpeningProof::decode(binary);
    case Kind::kRoster: return group::GroupFile::decode(binary);
    case Kind::kJoinRequest: return group::JoinRequest::decode(binary);
    case Kind::kCredential: return group::Credential::decode(binary);
    case Kind::kKeyRing: return KeyRingFile::decode(binary);
    case Kind::kCircuitProof: return systems::CircuitProof::decode(binary);
    case Kind::kSecretKey:
    case Kind::kBackup: break;
  }
  throw_malformed("it is a " + std::string(description_of(kind)) + ", which must stay private");
}

bool holds_secrets(ByteView start) {
  constexpr std::size_t kKindOffset = 8;
  if (has_magic(start) && start.size() > kKindOffset) {
    const auto kind = static_cast<Kind>(start[kKindOffset]);
    return kind == Kind::kSecretKey || kind == Kind::kBackup;
  }
  std::string text(text_of(start));
  std::erase(text, '\0');  // As good as decoding UTF-16, for these markers.
  return looks_like_wallet(start) || text.find("BEGIN ONEOF SECRET KEY") != std::string::npos ||
         text.find("BEGIN ONEOF BACKUP") != std::string::npos;
}

}  // namespace oneof::storage
