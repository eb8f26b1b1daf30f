#include "formats/armor.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "formats/kinds.hpp"

namespace oneof::formats {
namespace {

constexpr std::size_t kLineLength = 64;
constexpr std::string_view kBegin = "-BEGINONEOF";  // As squeezed() leaves it.

std::string label_of(const KindOfFile& kind) {
  if (kind.role == Role::kSignature) return "SIGNATURE";
  std::string label(kind.name);
  for (char& c : label) c = c == '_' ? ' ' : static_cast<char>(c - 'a' + 'A');
  return label;
}

// Whether squeezed() can keep a whole run as it is. Its fixed size lets the compiler use vectors.
constexpr std::size_t kRunBytes = 16;
bool is_plain_run(const char* run) {
  std::uint8_t special = 0;
  for (std::size_t i = 0; i < kRunBytes; ++i) {
    const auto c = static_cast<std::int8_t>(run[i]);
    special |=
        static_cast<std::uint8_t>(int{c <= '#'} | int{c == '>'} | int{c == '|'} | int{c == '\\'});
  }
  return special == 0;
}

CodePoint first_character(std::string_view text) {
  const auto byte = static_cast<std::uint8_t>(text.front());
  return byte < 0x80 ? CodePoint{byte, 1} : first_code_point(text);
}

bool is_padding(std::int32_t c) {
  const bool is_space = c == ' ' || (c >= '\t' && c <= '\r') || c == 0xA0 || c == 0x202F ||
                        (c >= 0x2000 && c <= 0x200B) || c == 0xFEFF;
  return is_space || c == '>' || c == '|' || c == '#';
}

bool is_dash(std::int32_t c) { return c == '-' || (c >= 0x2010 && c <= 0x2015); }

// Drops what mail and editors add, and undoes typographic dashes.
SecretBytes squeezed(std::string_view text) {
  SecretBytes kept(text.size());
  std::uint8_t* out = kept.data();
  while (!text.empty()) {
    if (text.size() >= kRunBytes && is_plain_run(text.data())) {
      out = std::copy_n(bytes_of(text).data(), kRunBytes, out);
      text.remove_prefix(kRunBytes);
      continue;
    }
    // Inside a JSON string, as chats and forms export it, line ends and slashes are escaped.
    if (text.starts_with("\\n") || text.starts_with("\\r")) {
      text.remove_prefix(2);
      continue;
    }
    const CodePoint next = first_character(text);
    if (!is_padding(next.value) && !text.starts_with("\\/"))
      *out++ = is_dash(next.value) ? '-' : static_cast<std::uint8_t>(text.front());
    text.remove_prefix(next.size);
  }
  kept.resize(static_cast<std::size_t>(out - kept.data()));
  return kept;
}

// A secret goes through the base64 that takes constant time.
bool labels_a_secret(std::string_view squeezed_label) {
  return std::ranges::any_of(all_kinds(), [&](const KindOfFile& kind) {
    return kind.role == Role::kSecret && text_of(squeezed(label_of(kind))) == squeezed_label;
  });
}

// Cuts the next block off `text`, which starts inside its BEGIN line, at the label.
SecretBytes take_block(std::string_view& text) {
  const auto take_until = [&text](std::size_t end) {
    if (end == std::string_view::npos)
      throw_malformed("its armor has no END line: it is truncated");
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(end);
    return taken;
  };
  const std::string label(take_until(text.find('-')));
  take_until(text.find_first_not_of('-'));
  const std::string_view body = take_until(text.find('-'));
  take_until(text.find_first_not_of('-'));
  auto binary = labels_a_secret(label) ? from_base64(body) : from_base64_var(body);
  if (!binary || !text.starts_with("ENDONEOF" + label + "-")) {
    throw_malformed("its armor is damaged or truncated");
  }
  if (label != text_of(squeezed(label_of(kind_of(*binary)))))
    throw_malformed("its armor has the wrong label");
  return std::move(*binary);
}

// Cuts `word` off `text`, if it is there with any padding between its letters.
bool take_word(std::string_view& text, std::string_view word) {
  std::string_view rest = text;
  for (const char letter : word) {
    rest = after_padding(rest);
    if (!rest.starts_with(letter)) return false;
    rest.remove_prefix(1);
  }
  text = rest;
  return true;
}

constexpr std::size_t kDashes = 5;

// The start of a BEGIN or an END line.
struct ArmorLine {
  std::size_t start;
  std::size_t label;
  bool begins;
};

// Typographic dashes start with the byte E2. The fixed size lets the compiler use vectors.
bool is_run_without_dash(const char* run) {
  std::uint8_t found = 0;
  for (std::size_t i = 0; i < kRunBytes; ++i)
    found |= static_cast<std::uint8_t>(int{run[i] == '-'} | int{run[i] == '\xE2'});
  return found == 0;
}

std::optional<ArmorLine> next_armor_line(std::string_view text, std::size_t from) {
  for (std::size_t at = from; at < text.size(); ++at) {
    while (text.size() - at > kRunBytes && is_run_without_dash(text.data() + at)) at += kRunBytes;
    const CodePoint dash = first_character(text.substr(at));
    if (!is_dash(dash.value)) continue;
    std::string_view rest = text.substr(at + dash.size);
    const bool begins = take_word(rest, kBegin.substr(1));
    if (!begins && !take_word(rest, "ENDONEOF")) continue;
    std::size_t start = at;
    while (start > from && at - start < kDashes - 1 && text[start - 1] == '-') --start;
    return ArmorLine{start, text.size() - rest.size(), begins};
  }
  return std::nullopt;
}

// Of the label and the dashes that `text` starts with.
std::size_t size_of_line_end(std::string_view text) {
  std::string_view rest = after_padding(text);
  while (!rest.empty() && rest[0] >= 'A' && rest[0] <= 'Z') rest = after_padding(rest.substr(1));
  for (std::size_t i = 0; i < kDashes && !rest.empty(); ++i) {
    const CodePoint next = first_character(rest);
    if (!is_dash(next.value)) break;
    rest.remove_prefix(next.size);
  }
  return text.size() - rest.size();
}

// `text` starts at the label. The header decides, so that a wrong label hides no ballot.
const KindOfFile* kind_in_armor(std::string_view text) {
  constexpr std::size_t kBytesLookedAt = 160;
  constexpr std::size_t kHeaderCharacters = 12;
  const SecretBytes kept = squeezed(text.substr(0, kBytesLookedAt));
  const std::string_view start = text_of(kept);
  const std::string_view label = start.substr(0, start.find('-'));
  const std::size_t body = std::min(start.find_first_not_of('-', label.size()), start.size());
  if (const auto header = from_base64_var(start.substr(body, kHeaderCharacters))) {
    if (const KindOfFile* kind = kind_claimed_by(*header)) return kind;
  }
  const auto kind = std::ranges::find_if(all_kinds(), [label](const KindOfFile& known) {
    return text_of(squeezed(label_of(known))) == label;
  });
  return kind == all_kinds().end() ? nullptr : &*kind;
}

}  // namespace

SecretBytes to_armor(ByteView binary) {
  const KindOfFile& kind = kind_of(binary);
  const std::string label = label_of(kind);
  const std::string begin = "-----BEGIN ONEOF " + label + "-----\n";
  const std::string end = "-----END ONEOF " + label + "-----\n";
  const SecretBytes body = kind.role == Role::kSecret ? to_base64(binary) : to_base64_var(binary);
  SecretBytes text(begin.size() + body.size() + divide_up(body.size(), kLineLength) + end.size());
  ByteSpan rest = put(text, bytes_of(begin));
  for (std::size_t at = 0; at < body.size(); at += kLineLength) {
    rest = put(rest, ByteView(body).subspan(at, std::min(kLineLength, body.size() - at)));
    rest = put(rest, big_endian<1>('\n'));
  }
  put(rest, bytes_of(end));
  return text;
}

bool has_secret_armor(std::string_view text) {
  return std::ranges::any_of(all_kinds(), [&](const KindOfFile& kind) {
    return kind.role == Role::kSecret &&
           text.find("BEGIN ONEOF " + label_of(kind)) != std::string_view::npos;
  });
}

std::string_view after_padding(std::string_view text) {
  while (!text.empty()) {
    const CodePoint next = first_character(text);
    if (!is_padding(next.value)) break;
    text.remove_prefix(next.size);
  }
  return text;
}

std::optional<Block> first_armor(std::string_view text) {
  std::optional<ArmorLine> begin = next_armor_line(text, 0);
  while (begin && !begin->begins) begin = next_armor_line(text, begin->label);
  if (!begin) return std::nullopt;

  std::optional<ArmorLine> next = next_armor_line(text, begin->label);
  const bool is_whole = next && !next->begins;
  std::size_t end = is_whole ? next->label + size_of_line_end(text.substr(next->label)) : SIZE_MAX;
  if (is_whole) next = next_armor_line(text.substr(0, end + kLineLength), next->label);
  // A flood of BEGIN lines with nothing between them is one damaged block, and not a million.
  while (!is_whole && next) {
    const std::optional<ArmorLine> after = next_armor_line(text, next->label);
    const std::size_t size = (after ? after->start : text.size()) - next->start;
    if ((after && !after->begins) || size >= kLineLength) break;
    next = after;
  }
  if (next) end = std::min(end, next->start);
  const std::string_view block = text.substr(0, end);
  return Block{Block::Form::kArmor, block.substr(begin->start),
               kind_in_armor(block.substr(begin->label)), is_whole};
}

std::optional<SecretBytes> from_armor(std::string_view text) {
  const SecretBytes kept = squeezed(text);
  const std::size_t start = text_of(kept).find(kBegin);
  if (start == std::string_view::npos) return std::nullopt;
  std::string_view block = text_of(kept).substr(start + kBegin.size());
  return take_block(block);
}

}  // namespace oneof::formats
