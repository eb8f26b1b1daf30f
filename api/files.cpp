#include "api/files.hpp"

#include <bit>

#include "api/internals.hpp"
#include "api/rings.hpp"
#include "api/ssh.hpp"
#include "core/base/text_file.hpp"
#include "formats/attached.hpp"
#include "formats/blocks.hpp"
#include "formats/document.hpp"
#include "formats/envelope.hpp"
#include "formats/foreign.hpp"
#include "formats/json.hpp"
#include "formats/json_form.hpp"
#include "formats/ring_file.hpp"
#include "oneof/files.hpp"
#include "poll/bundle.hpp"

namespace oneof {
namespace {

// A proof grows by less than 32 KiB with each level of the ring's tree, and the rest of it is as
// large as a few levels. Base64 and the quoting of replies get four times that.
std::size_t largest_block_for(std::size_t members) {
  constexpr std::size_t kBytesPerLevel = std::size_t{4} * 32 * 1024;
  constexpr std::size_t kLevelsForTheRest = 8;
  return kBytesPerLevel * (kLevelsForTheRest + static_cast<std::size_t>(std::bit_width(members)));
}

std::variant<SecretBytes, Error> binary_or_error(const formats::Block& block,
                                                 const Sought& sought) try {
  // No proof is this short. Parse such a scrap at once, so that it never takes a place in the
  // batch.
  constexpr std::size_t kScrapBytes = 4096;
  const bool has_message =
      block.kind != nullptr && formats::holds<formats::AttachedSignature>(*block.kind);
  if (block.is_whole && !has_message && block.text.size() > largest_block_for(sought.members)) {
    return Error(ErrorCode::kOverLimit,
                 "it is larger than any " +
                     std::string(formats::kind_named(sought.kind).description) + " of this ring");
  }
  SecretBytes binary = formats::binary_in(block);
  if (binary.size() < kScrapBytes) check_public_file(binary);
  return binary;
} catch (const Error& error) {
  return error;
}

std::optional<std::string> outline_if_ssh_list(std::string_view file) {
  if (!is_ssh_list(file)) return std::nullopt;
  return json_text_of({{"kind", "ssh_list"}, {"description", "list of SSH keys"}});
}

}  // namespace

const std::size_t kFileLimit = formats::kMaxFileBytes;
const std::size_t kBulkyFileLimit = formats::kMaxBulkyFileBytes;

SecretBytes binary_of(SecretBytes file, std::string_view kind) {
  if (kind.empty()) return formats::to_binary(std::move(file));
  return formats::to_binary(std::move(file), formats::kind_named(kind).kind);
}

Packaging packaging_of(std::string_view start) { return formats::packaging_of(start); }

Findings find_all(SecretBytes file, const Sought& sought) {
  if (packaging_of(text_of(file)) != Packaging::kNone) formats::refuse_foreign(text_of(file));
  Findings findings;
  if (!formats::may_have_blocks(text_of(file))) return findings;
  const formats::KindOfFile& wanted = formats::kind_named(sought.kind);
  const formats::Blocks found(std::move(file));
  std::size_t number = 0;
  for (const formats::Block& block : found.list()) {
    ++number;
    if (block.kind != nullptr && !formats::are_read_alike(*block.kind, wanted)) {
      findings.other_kind = block.kind->description;
      continue;
    }
    std::string place = "block " + std::to_string(number);
    if (block.line != 0) place += " at line " + std::to_string(block.line);
    findings.blocks.push_back(
        {found.list().size() == 1 ? "" : place, binary_or_error(block, sought)});
  }
  return findings;
}

SecretBytes binary_or_ring_of(SecretBytes file, const Warn& warn, ThreadOptions options) {
  if (!formats::is_ring_text(file)) return binary_of(std::move(file));
  const std::vector<PublicKey> keys = read_ring_keys(std::move(file), warn).keys;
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

bool may_be_bundle(ByteView start) {
  if (has_magic(start)) return formats::kind_byte_of(start) == polls::BundleFile::kKind;
  // Our JSON has its fields in the order of the alphabet, so its kind comes after all the entries.
  return mentions(formats::without_zeros(start),
                  {"begin oneof bundle", R"("entries")", R"("bundle")"});
}

bool holds_secrets(ByteView start) {
  return formats::holds_secrets(start) ||
         (!has_magic(start) &&
          mentions(text_of(start), {"private key-----", "putty-user-key-file"}));
}

void check_public_file(ByteView binary) { formats::AnyFile::decode(binary); }

nlohmann::json outline_of(ByteView binary) {
  if (holds_secrets(binary))
    return {{"kind", kind_of(binary).name}, {"encrypted", formats::is_encrypted(binary)}};
  auto outline = formats::to_json(formats::AnyFile::decode(binary), formats::Detail::kHeader);
  if (outline.value("signature", outline)["suite"] == about_any(Suite::kEd25519).name)
    add_quantum_caution(outline);
  return outline;
}

std::optional<std::string> inspect(std::string_view file) {
  if (!formats::may_be_ours(bytes_of(file))) return outline_if_ssh_list(file);
  nlohmann::json outline{{"kind", "key_ring"}};
  if (SecretBytes copy = copy_of(file); !formats::is_ring_text(copy)) {
    const auto binary = formats::binary_if_ours(std::move(copy));
    if (!binary) return outline_if_ssh_list(file);
    outline = outline_of(*binary);
  } else if (auto listed = outline_if_ssh_list(file)) {
    // The name of an SSH key may look like a mistyped key of ours.
    return listed;
  }
  outline["description"] = formats::kind_named(outline["kind"].get<std::string>()).description;
  return json_text_of(outline);
}

std::vector<std::string> member_names(std::string_view ring_file) {
  return read_ring_file(copy_of(ring_file), warn_into(nullptr)).names;
}

std::string join_ring_files(const std::vector<std::string>& files,
                            std::vector<std::string>& shared_names, ThreadOptions options) {
  std::map<PublicKey, std::string> names;
  for (const std::string& file : files) {
    NamedKeys members = read_ring_file(copy_of(file), warn_into(nullptr));
    for (std::size_t i = 0; i < members.keys.size(); ++i) {
      std::string& name = names[members.keys[i]];
      if (name.empty()) name = std::move(members.names[i]);
    }
  }
  NamedKeys all;
  for (auto& [key, name] : names) all.push_back(key, std::move(name));
  shared_names = oneof::shared_names(all);
  return std::string(text_of(write_ring_file(Ring(all.keys, options), all.names, std::nullopt)));
}

std::string_view packaging_name(std::string_view start) {
  switch (packaging_of(start)) {
    case Packaging::kMail: return "mail";
    case Packaging::kMailbox: return "mailbox";
    case Packaging::kZip: return "zip";
    case Packaging::kTar: return "tar";
    case Packaging::kGzip: return "gzip";
    case Packaging::kBzip2: return "bzip2";
    case Packaging::kXz: return "xz";
    case Packaging::kOpaque: return "opaque";
    case Packaging::kNone: break;
  }
  return "none";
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
