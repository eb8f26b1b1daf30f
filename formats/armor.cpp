#include "formats/armor.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "formats/foreign.hpp"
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
    special |= static_cast<std::uint8_t>(int{c <= '#'} | int{c == '>'} | int{c == '|'});
  }
  return special == 0;
}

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
    const auto byte = static_cast<std::uint8_t>(text.front());
    const CodePoint next = byte < 0x80 ? CodePoint{byte, 1} : first_code_point(text);
    const std::int32_t c = next.value;
    const bool is_space = c == ' ' || (c >= '\t' && c <= '\r') || c == 0xA0 || c == 0x202F ||
                          (c >= 0x2000 && c <= 0x200B) || c == 0xFEFF;
    if (!is_space && c != '>' && c != '|' && c != '#')
      *out++ = c >= 0x2010 && c <= 0x2015 ? '-' : byte;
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

std::vector<std::string> armor_blocks(std::string_view text) {
  const SecretBytes kept = squeezed(text);
  const std::string_view all = text_of(kept);
  // Each block keeps it, so that its error can still name what the file is.
  const std::string mark = foreign_mark(text);
  std::vector<std::string> blocks;
  for (std::size_t start = all.find(kBegin); start != std::string_view::npos;) {
    const std::size_t next = all.find(kBegin, start + 1);
    blocks.emplace_back(mark).append(all.substr(start, next - start));
    start = next;
  }
  return blocks;
}

std::optional<SecretBytes> from_armor(std::string_view text) {
  if (text.find("BEGIN") == std::string_view::npos) return std::nullopt;
  const SecretBytes kept = squeezed(text);
  std::optional<SecretBytes> binary;
  for (std::string_view rest = text_of(kept); rest.find(kBegin) != std::string_view::npos;) {
    rest.remove_prefix(rest.find(kBegin) + kBegin.size());
    SecretBytes block = blaming_foreign(text, [&] { return take_block(rest); });
    // A reply may quote the same block again.
    if (binary && *binary != block) throw_malformed("it holds several armored blocks; keep one");
    binary = std::move(block);
  }
  return binary;
}

}  // namespace oneof::formats
