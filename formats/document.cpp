#include "formats/document.hpp"

#include <functional>

#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "formats/armor.hpp"
#include "formats/blocks_json.hpp"
#include "formats/foreign.hpp"
#include "formats/json_form.hpp"
#include "formats/key_ring.hpp"
#include "formats/key_text.hpp"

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

bool is_archive(std::string_view file) {
  const Packaging packaging = packaging_of(file);
  return packaging != Packaging::kNone && packaging != Packaging::kMail &&
         packaging != Packaging::kMailbox;
}

// If none is of that kind, one of another is left, so that its reader can say what it is.
std::vector<Block> blocks_of_kind(std::vector<Block> blocks, Kind wanted) {
  const auto is_wanted = [&kind = about(wanted)](const Block& block) {
    if (block.kind != nullptr) return are_read_alike(*block.kind, kind);
    return !block.is_whole && block.form != Block::Form::kRemnant;
  };
  if (std::ranges::none_of(blocks, is_wanted)) {
    blocks.resize(std::min<std::size_t>(blocks.size(), 1));
  } else {
    std::erase_if(blocks, std::not_fn(is_wanted));
  }
  return blocks;
}

SecretBytes only_binary_in(std::span<const Block> blocks) {
  SecretBytes binary = binary_in(blocks.front());
  // A reply may quote the same block again.
  for (const Block& block : blocks.subspan(1)) {
    if (binary_in(block) == binary) continue;
    const std::string where =
        block.line == 0 ? "" : " (the second is at line " + std::to_string(block.line) + ")";
    throw_malformed("it holds several different blocks" + where + "; keep one");
  }
  return binary;
}

// Nothing else would tell that a key which was appended to JSON is not in the ring.
void refuse_keys_beside_json(std::string_view text, std::span<const Block> blocks) {
  for (const Block& block : blocks) {
    if (!key_words({text.data(), block.text.data()}).empty()) break;
    text = {block.text.data() + block.text.size(), text.data() + text.size()};
  }
  if (!key_words(text).empty()) throw_malformed("it has a key outside its JSON");
}

}  // namespace

std::optional<SecretBytes> binary_if_ours(SecretBytes file, std::optional<Kind> wanted) {
  if (looks_like_wallet(file)) {
    throw MendableError(ErrorCode::kMalformed, Trouble::kWalletAsFile, "it is a wallet");
  }
  // An archive may hold one file as it is, and others that are compressed.
  if (is_archive(text_of(file))) refuse_foreign(text_of(file));
  const bool is_binary = has_magic(file);
  Blocks found(std::move(file));
  if (is_binary && found.list().size() == 1) return std::move(found).release();
  const std::vector<Block> blocks = wanted ? blocks_of_kind(found.list(), *wanted) : found.list();
  if (!blocks.empty()) return blaming_foreign(found.text(), [&] { return only_binary_in(blocks); });
  refuse_foreign(found.text());
  if (wanted && !key_words(found.text()).empty())
    throw_malformed("it is a text with public keys, not a " +
                    std::string(about(*wanted).description));
  return std::nullopt;
}

SecretBytes to_binary(SecretBytes file, std::optional<Kind> wanted) {
  if (file.empty()) throw_malformed("the file is empty");
  auto binary = binary_if_ours(std::move(file), wanted);
  if (!binary) throw_malformed("it is not a oneof file");
  return std::move(*binary);
}

std::optional<SecretBytes> binary_in_text(std::string_view text) {
  std::vector<Block> all = blocks_in_text(text);
  // A member's name in a list of keys must not turn the list into something else.
  std::erase_if(all, [](const Block& block) {
    const bool fits_a_name = block.form == Block::Form::kJson &&
                             block.text.size() <= kMaxNameBytes && !block.text.starts_with('\0');
    return block.form == Block::Form::kRemnant || fits_a_name;
  });
  if (all.empty() && starts_as_json(text)) all.push_back({Block::Form::kJson, text});
  if (all.empty()) return std::nullopt;
  const std::vector<Block> blocks = blocks_of_kind(all, KeyRingFile::kKind);
  SecretBytes binary = blaming_foreign(text, [&] { return only_binary_in(blocks); });
  if (blocks.front().form == Block::Form::kJson &&
      are_read_alike(kind_of(binary), about(KeyRingFile::kKind)))
    refuse_keys_beside_json(text, all);
  return binary;
}

std::vector<std::string> split_into_blocks(std::string_view file) {
  if (!may_have_blocks(file)) return {std::string(file)};
  const Blocks found({file.begin(), file.end()});
  const bool is_packed = packaging_of(file) != Packaging::kNone;
  const std::string mark = foreign_mark(is_packed ? file : found.text());
  if (found.list().size() < (is_packed ? 1 : 2)) return {std::string(file)};
  std::vector<std::string> blocks;
  for (const Block& block : found.list()) {
    if (is_packed && block.form == Block::Form::kRemnant) continue;
    // With the mark, the error for a block that cannot be read names what the file is.
    const bool is_named = block.form != Block::Form::kBinary && !is_archive(file);
    blocks.emplace_back(is_named ? mark : "").append(block.text);
  }
  if (is_packed) blocks.push_back(mark + "It may hold more files of oneof.\n");
  return blocks;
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
