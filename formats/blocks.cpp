#include "formats/blocks.hpp"

#include "core/base/text_file.hpp"
#include "formats/armor.hpp"
#include "formats/attached.hpp"
#include "formats/blocks_json.hpp"
#include "formats/json_form.hpp"
#include "formats/key_ring.hpp"
#include "group/joining.hpp"
#include "poll/envelope.hpp"
#include "ring/pen.hpp"
#include "ring/published.hpp"

namespace oneof::formats {
namespace {

using namespace std::string_view_literals;
constexpr std::size_t kAbsent = std::string_view::npos;

bool has_our_name(std::string_view bytes) {
  return bytes.find("ONEOF") != kAbsent || bytes.find("oneof") != kAbsent;
}

bool has_our_name_in_utf16(std::string_view bytes) {
  return bytes.find('\0') != kAbsent &&
         (bytes.find("O\0N\0E\0O\0F"sv) != kAbsent || bytes.find("o\0n\0e\0o\0f"sv) != kAbsent);
}

// Shells append in an encoding of their own. Without its zeros, UTF-16 reads as ASCII.
SecretBytes text_in_any_mix(SecretBytes bytes) {
  const auto is_of_utf16 = [](std::uint8_t byte) { return byte == 0 || byte >= 0xFE; };
  const bool starts_in_utf16 = bytes.size() > 1 && (is_of_utf16(bytes[0]) || bytes[1] == 0);
  if (starts_in_utf16 ? has_our_name(text_of(bytes)) : has_our_name_in_utf16(text_of(bytes)))
    std::erase_if(bytes, is_of_utf16);
  return decode_text(std::move(bytes));
}

bool has_line_of_base64(std::string_view text) {
  constexpr std::size_t kShortestLine = 40;
  std::size_t run = 0;
  return std::ranges::any_of(text, [&run](char c) {
    const bool is_letter = (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
    run = is_letter || (c >= '/' && c <= '9') || c == '+' ? run + 1 : 0;
    return run == kShortestLine;
  });
}

struct Trace {
  std::string_view mark;
  std::size_t reach;  // How many bytes before the mark confirm it.
  bool (*confirms)(std::string_view before);
};

// How the base64 of every file starts.
constexpr std::string_view kMagicInBase64 = "iW9uZW9m";

// Whether there are more control characters than any text has, as in a compressed file.
bool has_binary_data(std::string_view bytes) {
  constexpr std::ptrdiff_t kMostInText = 16;
  return std::ranges::count_if(bytes, [](char c) { return c > 0 && c < '\a'; }) > kMostInText;
}

// Armor that lost its first line or both, JSON that is quoted in a way that we do not know, and an
// attachment in the source of a mail that was pasted into other text.
constexpr auto kTraces = std::to_array<Trace>({
    {"END ONEOF", 256, has_line_of_base64},
    {kMagicInBase64, 0, [](std::string_view /*before*/) { return true; }},
    {"oneof", 24,
     [](std::string_view before) {
       const std::size_t key = before.find("format");
       return key != kAbsent && before.find(':', key) != kAbsent && !before.ends_with(' ');
     }},
    {": base64", 17,
     [](std::string_view before) { return mentions(before, {"transfer-encoding"}); }},
});

// One stands for all in `text`, which lies between blocks.
void add_remnant(std::vector<Block>& blocks, std::string_view text) {
  if (has_binary_data(text)) return blocks.push_back({Block::Form::kRemnant, text, nullptr, false});
  for (const auto& [mark, reach, confirms] : kTraces) {
    for (std::size_t at = text.find(mark); at != kAbsent; at = text.find(mark, at + 1)) {
      const std::size_t start = at - std::min(at, reach);
      if (!confirms(text.substr(start, at - start))) continue;
      return blocks.push_back(
          {Block::Form::kRemnant, text.substr(start, at + mark.size() - start), nullptr, false});
    }
  }
}

// Cuts all up to the end of `block` off `text`, and returns what came before the block.
std::string_view take_through(std::string_view& text, const Block& block) {
  const std::string_view before(text.data(), block.text.data());
  text.remove_prefix(before.size() + block.text.size());
  return before;
}

// A letter such as É ends in the magic's first byte, but no text has the version after it.
std::size_t find_binary(std::string_view bytes, std::size_t from) {
  constexpr std::string_view kMagic = "\x89oneof";
  for (std::size_t at = bytes.find(kMagic, from); at != kAbsent; at = bytes.find(kMagic, at + 1)) {
    const std::string_view version = bytes.substr(at + kMagic.size(), 1);
    if (at == 0 || (!version.empty() && version[0] > 0 && version[0] < '\t')) return at;
  }
  return kAbsent;
}

// The length of the binary file that `bytes` start with, if it can be read.
std::optional<std::size_t> binary_length_at(std::string_view bytes) try {
  Reader in(bytes_of(bytes));
  FileReader fields(in);
  const KindOfFile& kind = about(fields.header());
  if (kind.read == nullptr) return std::nullopt;
  kind.read(fields);
  return bytes.size() - in.take_rest().size();
} catch (const Error&) {
  return std::nullopt;
}

// The block that `bytes` start with. Only reading it tells where it ends.
Block binary_block_at(std::string_view bytes, bool starts_the_file) {
  const KindOfFile* kind = kind_claimed_by(bytes_of(bytes));
  // A digest or a salt may hold any bytes, even a header. That does not split a file which is
  // whole.
  if (!has_our_name(bytes.substr(2)) ||
      (starts_the_file && binary_length_at(bytes) == bytes.size()))
    return {Block::Form::kBinary, bytes, kind};
  // These hold no other file, so one that was cut off does not take the next one with it.
  if (kind == nullptr || kind->role == Role::kSignature || holds<polls::Ballot>(*kind) ||
      holds<polls::Envelope>(*kind))
    bytes = bytes.substr(0, find_binary(bytes, 1));
  if (const auto length = binary_length_at(bytes))
    return {Block::Form::kBinary, bytes.substr(0, *length), kind};
  // It may have run into other files, so it must not be passed over as being of another kind.
  return {Block::Form::kBinary, bytes, nullptr, false};
}

}  // namespace

void check_block_count(std::size_t count, std::size_t bytes) {
  constexpr std::size_t kAlwaysAllowed = 1000;
  constexpr std::size_t kSmallestBlockBytes = 256;
  if (count > kAlwaysAllowed + bytes / kSmallestBlockBytes)
    throw Error(ErrorCode::kOverLimit, "it holds too many scraps of oneof files");
}

std::vector<Block> blocks_in_text(std::string_view text) {
  std::vector<Block> blocks;
  const auto add_armor = [&](std::string_view rest) {
    while (const std::optional<Block> armor = first_armor(rest)) {
      add_remnant(blocks, take_through(rest, *armor));
      blocks.push_back(*armor);
      check_block_count(blocks.size(), text.size());
    }
    add_remnant(blocks, rest);
  };
  // JSON comes first, because a name in it may spell armor.
  std::string_view rest = text;
  for (const Block& json : json_blocks(text)) {
    add_armor(take_through(rest, json));
    blocks.push_back(json);
  }
  add_armor(rest);

  // A NUL or another object directly after our last is damage, or one of ours that was cut short.
  if (!blocks.empty() && blocks.back().form == Block::Form::kJson && blocks.back().is_whole &&
      (starts_as_json(rest) || after_padding(rest).starts_with('\0')))
    blocks.push_back({Block::Form::kJson, after_padding(rest), nullptr, false});

  // JSON may spell its keys with escapes, and if it is not ours then its reader says why.
  const auto is_remnant = [](const Block& block) { return block.form == Block::Form::kRemnant; };
  if (starts_as_json(text) && std::ranges::all_of(blocks, is_remnant))
    blocks = {{Block::Form::kJson, text}};

  std::size_t line = 1;
  const char* counted = text.data();
  for (Block& block : blocks) {
    block.line = line += static_cast<std::size_t>(std::count(counted, block.text.data(), '\n'));
    counted = block.text.data();
  }
  return blocks;
}

Blocks::Blocks(SecretBytes file) : file_(std::move(file)) {
  if (find_binary(text(), 0) == kAbsent) {
    file_ = text_in_any_mix(std::move(file_));
    list_ = blocks_in_text(text());
    return;
  }
  std::string_view rest = text();
  for (std::size_t at = 0; (at = find_binary(rest, 0)) != kAbsent;) {
    const Block block = binary_block_at(rest.substr(at), at == 0 && list_.empty());
    add_text_between(take_through(rest, block));
    list_.push_back(block);
    check_block_count(list_.size(), file_.size());
  }
  add_text_between(rest);
  // Bytes after a lone binary file are damage, and its reader must see them.
  if (list_.size() == 1 && has_magic(file_)) list_[0].text = text();
}

void Blocks::add_text_between(std::string_view bytes) {
  if (!may_have_blocks(bytes) && !has_binary_data(bytes)) return;
  texts_between_.push_back(text_in_any_mix({bytes.begin(), bytes.end()}));
  for (const Block& block : blocks_in_text(text_of(texts_between_.back())))
    list_.emplace_back(block).line = 0;
}

bool may_have_blocks(std::string_view bytes) {
  return has_our_name(bytes) || has_our_name_in_utf16(bytes) ||
         bytes.find(kMagicInBase64) != kAbsent;
}

SecretBytes binary_in(const Block& block) {
  if (block.form == Block::Form::kBinary) return {block.text.begin(), block.text.end()};
  if (block.form == Block::Form::kArmor) return from_armor(block.text).value();
  if (block.form == Block::Form::kRemnant)
    throw_malformed(
        "a part of it may be a file that has lost its start, or is encoded or compressed; save "
        "that file by itself");
  if (!block.is_whole) throw_malformed("its JSON is broken or truncated");
  const Bytes binary = from_json_form(unquoted_json(block.text));
  return {binary.begin(), binary.end()};
}

bool are_read_alike(const KindOfFile& first, const KindOfFile& second) {
  const auto reader_of = [](const KindOfFile& kind) {
    if (kind.role == Role::kSignature) return AttachedSignature::kKind;
    if (holds<group::SlimCredential>(kind) || holds<group::Credential>(kind))
      return group::Credential::kKind;
    if (holds<group::GroupFile>(kind)) return group::GroupFile::kKind;
    if (holds<ring::PublishedRing>(kind)) return KeyRingFile::kKind;
    if (holds<polls::Poll>(kind)) return polls::Poll::kKind;
    if (holds<polls::Ballot>(kind) || holds<polls::Envelope>(kind)) return polls::Ballot::kKind;
    return kind.kind == ring::Pen::kOldKind ? ring::Pen::kKind : kind.kind;
  };
  return reader_of(first) == reader_of(second);
}

const KindOfFile* kind_claimed_by(ByteView start) {
  constexpr std::size_t kKindOffset = 8;
  if (!has_magic(start) || start.size() <= kKindOffset) return nullptr;
  const auto found = std::ranges::find(all_kinds(), Kind{start[kKindOffset]}, &KindOfFile::kind);
  return found == all_kinds().end() ? nullptr : &*found;
}

}  // namespace oneof::formats
