#include "formats/document.hpp"

#include "core/base/text_file.hpp"
#include "formats/armor.hpp"
#include "formats/foreign.hpp"
#include "formats/json_form.hpp"

namespace oneof::formats {
namespace {

bool looks_like_wallet(ByteView file_start) {
  constexpr std::size_t kIdOffset = 68;
  const std::string_view start = text_of(file_start);
  return start.starts_with("SQLite format 3") && start.size() > kIdOffset &&
         start.substr(kIdOffset).starts_with(text_of(big_endian<4>(kWalletMark)));
}

SecretBytes written_as(ByteView binary, Encoding encoding) {
  if (encoding == Encoding::kArmor) return to_armor(binary);
  if (encoding == Encoding::kBinary) return {binary.begin(), binary.end()};
  const std::string text = to_json_form(binary);
  return {text.begin(), text.end()};
}

}  // namespace

std::optional<SecretBytes> binary_if_ours(SecretBytes file) {
  if (has_magic(file)) return file;
  if (looks_like_wallet(file)) {
    throw MendableError(ErrorCode::kMalformed, Trouble::kWalletAsFile, "it is a wallet");
  }
  const SecretBytes text = decode_text(std::move(file));
  auto binary = binary_in_text(text_of(text));
  if (!binary) refuse_foreign(text_of(text));
  return binary;
}

SecretBytes to_binary(SecretBytes file) {
  if (file.empty()) throw_malformed("the file is empty");
  auto binary = binary_if_ours(std::move(file));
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

SecretBytes to_encoding(ByteView binary, Encoding encoding) {
  SecretBytes file = written_as(binary, encoding);
  check_readable_size(file.size(), kind_of(binary).max_bytes);
  return file;
}

void check_readable_size(std::size_t bytes, std::size_t limit) {
  if (bytes <= limit) return;
  throw MendableError(
      ErrorCode::kOverLimit, Trouble::kFileTooLarge,
      "the file would be larger than the " + std::to_string(limit >> 20) + " MiB that oneof reads");
}

Kind kind_byte_of(ByteView start) {
  constexpr std::size_t kKindOffset = 8;
  return start.size() > kKindOffset ? Kind{start[kKindOffset]} : Kind{};
}

std::string without_zeros(ByteView start) {
  std::string text(text_of(start));
  std::erase(text, '\0');
  return text;
}

bool may_be_ours(ByteView file) {
  return looks_like_wallet(file) || mentions(without_zeros(file), {"oneof"});
}

bool holds_secrets(ByteView start) {
  if (!has_magic(start)) return looks_like_wallet(start) || has_secret_armor(without_zeros(start));
  return std::ranges::any_of(all_kinds(), [&](const KindOfFile& known) {
    return known.kind == kind_byte_of(start) && known.role == Role::kSecret;
  });
}

}  // namespace oneof::formats
