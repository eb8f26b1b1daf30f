#include "unpack/html.hpp"

#include <charconv>

#include "core/base/text.hpp"
#include "core/base/text_file.hpp"

namespace oneof::unpack {
namespace {

// What some bytes of HTML stand for. The character 0 is nothing.
struct Markup {
  std::size_t size = 0;
  std::int32_t character = 0;
};

Markup tag_at(std::string_view html) {
  // Shorter than any ballot, so that none is dropped as the inside of a tag.
  constexpr std::size_t kLongestTag = 4096;
  const std::size_t end = html.substr(0, kLongestTag).find_first_of("<>", 1);
  if (end == std::string_view::npos || html[end] == '<') return {};
  const std::string name = lower_case(html.substr(1, html.find_first_of(" \t\r\n/>", 2) - 1));
  const bool breaks_line = name == "br" || name == "p" || name == "div" || name == "tr";
  return {end + 1, breaks_line ? '\n' : 0};
}

Markup reference_at(std::string_view html) {
  constexpr std::size_t kLongestReference = 10;
  constexpr auto kNamed = std::to_array<std::pair<std::string_view, char>>({{"quot", '"'},
                                                                            {"amp", '&'},
                                                                            {"lt", '<'},
                                                                            {"gt", '>'},
                                                                            {"nbsp", ' '},
                                                                            {"ndash", '-'},
                                                                            {"mdash", '-'},
                                                                            {"plus", '+'},
                                                                            {"sol", '/'},
                                                                            {"equals", '='}});
  const std::size_t end = html.substr(0, kLongestReference).find(';');
  if (end == std::string_view::npos) return {};
  std::string_view name = html.substr(1, end - 1);
  for (const auto& [known, character] : kNamed) {
    if (name == known) return {end + 1, character};
  }
  if (!name.starts_with('#')) return {};
  const bool is_hex = name.starts_with("#x") || name.starts_with("#X");
  name.remove_prefix(is_hex ? 2 : 1);
  std::uint16_t number = 0;
  std::from_chars(name.data(), name.data() + name.size(), number, is_hex ? 16 : 10);
  const bool is_surrogate = number >= 0xD800 && number < 0xE000;
  return number == 0 || is_surrogate ? Markup{} : Markup{end + 1, number};
}

}  // namespace

SecretBytes text_in_html(std::string_view html) {
  SecretBytes text;
  text.reserve(html.size());
  while (!html.empty()) {
    const Markup markup = html[0] == '<'   ? tag_at(html)
                          : html[0] == '&' ? reference_at(html)
                                           : Markup{};
    if (markup.size == 0) text.push_back(static_cast<std::uint8_t>(html[0]));
    if (markup.character != 0) append_utf8(text, markup.character);
    html.remove_prefix(std::max<std::size_t>(markup.size, 1));
  }
  return text;
}

}  // namespace oneof::unpack
