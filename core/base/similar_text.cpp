#include "core/base/similar_text.hpp"

#include <utf8proc.h>

#include <cstdlib>

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"

namespace oneof {
namespace {

// Each character of `from` is replaced by the one at its place in `to`.
struct Replacements {
  std::u32string_view from;
  std::u32string_view to;
};

// What one keyboard types where another has something else, and utf8proc does not unify: quotes,
// the Turkish dotless i, the Arabic forms of two Persian letters, and the blank Braille cell.
constexpr Replacements kByKeyboard{U"`´“”„‟«»‚‛′ıİيىك\u2800", U"''\"\"\"\"\"\"'''iIییک "};

// Cyrillic, Greek, Armenian and phonetic letters that usual fonts draw like Latin ones.
constexpr Replacements kByLook{
    U"АВЕЅІЈКМНОРСТУХҮԚԜӀаеѕіјорсухһԁԛԝӏΑ"
    U"ΒΕΖΗΙΚΜΝΟΡΤΥΧͿαγικνορυχϳՕՍոօսհɑɡɩ",
    U"ABESIJKMHOPCTYXYQWIaesijopcyxhdqwlA"
    U"BEZHIKMNOPTYXJayikvopuxjOUnouhagi"};

static_assert(kByKeyboard.from.size() == kByKeyboard.to.size());
static_assert(kByLook.from.size() == kByLook.to.size());

std::string replaced(std::string_view text, const Replacements& table) {
  SecretBytes result;
  while (!text.empty()) {
    const CodePoint next = first_code_point(text);
    if (next.value < 0) throw_malformed("the text is not valid UTF-8");
    const std::size_t place = table.from.find(static_cast<char32_t>(next.value));
    append_utf8(result, place == std::u32string_view::npos
                            ? next.value
                            : static_cast<std::int32_t>(table.to[place]));
    text.remove_prefix(next.size);
  }
  return std::string(text_of(result));
}

std::string mapped(std::string_view text, unsigned options) {
  std::uint8_t* result = nullptr;
  const auto size = utf8proc_map(bytes_of(text).data(), std::ssize(text), &result,
                                 static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  if (size < 0) throw std::bad_alloc();  // The text is known to be valid.
  return std::string(text_of({result, static_cast<std::size_t>(size)}));
}

std::string with_single_spaces(std::string text) {
  const auto both_spaces = [](char first, char second) { return first == ' ' && second == ' '; };
  text.erase(std::unique(text.begin(), text.end(), both_spaces), text.end());
  return std::string(without_margins(text));
}

// Texts read the same if they share a reading. There are two, because a letter can look like one
// Latin letter as a capital and like another when small, as the Greek nu does.
std::array<std::string, 2> readings_of(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '`'; };
  if (std::ranges::all_of(text, is_plain)) {
    const std::string reading = with_single_spaces(lower_case(text));
    return {reading, reading};
  }
  const std::string bare =
      mapped(replaced(text, kByKeyboard), UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE |
                                              UTF8PROC_LUMP | UTF8PROC_STRIPCC);
  const auto in_one_case = [](std::string_view letters) {
    return with_single_spaces(mapped(letters, UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD));
  };
  return {in_one_case(bare), in_one_case(replaced(bare, kByLook))};
}

bool is_printed_as(std::string_view text, std::string_view printed) {
  return escaped(text, Padding::kKept) == printed || escaped(text, Padding::kEscaped) == printed;
}

}  // namespace

bool is_blank(std::string_view text) { return readings_of(text)[0].empty(); }

bool read_the_same(std::string_view first, std::string_view second) {
  SimilarTexts texts;
  texts.add(first, 0);
  return texts.find(second).has_value();
}

std::vector<std::size_t> meant_by(std::string_view typed, std::span<const std::string> texts) {
  SimilarTexts wanted;
  wanted.add(typed, 0);
  const SecretBytes exact = to_nfc(typed);
  std::vector<std::size_t> similar;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (texts[i] == text_of(exact)) return {i};
    if (wanted.find(texts[i]) || is_printed_as(texts[i], typed)) similar.push_back(i);
  }
  return similar;
}

std::optional<std::size_t> SimilarTexts::find(std::string_view text) const {
  for (const std::string& reading : readings_of(text)) {
    if (const auto found = numbers_.find(reading); found != numbers_.end()) return found->second;
  }
  return std::nullopt;
}

std::optional<std::size_t> SimilarTexts::add(std::string_view text, std::size_t number) {
  std::optional<std::size_t> earlier;
  for (std::string& reading : readings_of(text)) {
    if (reading.empty()) continue;
    const std::size_t first = numbers_.emplace(std::move(reading), number).first->second;
    if (first != number && !earlier) earlier = first;
  }
  return earlier;
}

}  // namespace oneof
