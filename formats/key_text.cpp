#include "formats/key_text.hpp"

#include <functional>
#include <map>

#include "core/base/encoding.hpp"
#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "formats/kinds.hpp"

namespace oneof::formats {
namespace {

constexpr std::string_view kKeyStart = "oneof1";
// A word this long is taken for an attempt at a key, not for a name.
constexpr std::size_t kKeyLikeLength = 30;

std::optional<ring::PublicKey> key_in_any_case(std::string_view word) {
  const auto key = ring::public_key_from_text(word);
  return key ? key : ring::public_key_from_text(lower_case(word));
}

[[noreturn]] void refuse_mistyped() {
  throw_malformed("the public key is mistyped: its length or checksum is wrong");
}

// Throws if an invisible character stands inside a key.
std::string without_invisible(std::string_view text) {
  std::string visible;
  std::map<std::size_t, std::int32_t> gaps;
  while (!text.empty()) {
    const CodePoint next = first_code_point(text);
    if (is_invisible(next.value)) {
      gaps.emplace(visible.size(), next.value);
    } else {
      visible += text.substr(0, next.size);
    }
    text.remove_prefix(next.size);
  }
  for (const KeyWord& word : key_words(visible)) {
    const auto start = static_cast<std::size_t>(word.text.data() - visible.data());
    const auto gap = gaps.upper_bound(start);
    if (gap == gaps.end() || gap->first - start >= std::min(word.text.size(), kKeyLength)) continue;
    std::array<char, 16> name{};
    static_cast<void>(std::snprintf(name.data(), name.size(), "U+%04X", unsigned(gap->second)));
    throw_malformed("the public key has the invisible character " + std::string(name.data()) +
                    " after its character " + std::to_string(gap->first - start) + "; remove it");
  }
  return visible;
}

bool may_hide_key(std::string_view text) {
  const auto is_unusual = [](std::uint8_t c) { return c >= 0x7F || (c < ' ' && c != '\t'); };
  return text.size() >= kKeyLength && std::ranges::any_of(bytes_of(text), is_unusual);
}

// Without branches, since a key's letters and digits come in no order that one could predict.
bool is_in_word(char c) {
  return int{c >= '0' && c <= '9'} + int{c >= 'a' && c <= 'z'} + int{c >= 'A' && c <= 'Z'} != 0;
}

// A header has nine bytes, so its base64 is the start of the whole file's.
std::vector<std::string> base64_starts_of_secrets() {
  std::vector<std::string> starts;
  for (const KindOfFile& kind : all_kinds()) {
    if (kind.role == Role::kSecret)
      starts.emplace_back(text_of(to_base64_var(start_file({kind.kind}).finish())));
  }
  return starts;
}

}  // namespace

void refuse_secret() {
  throw MendableError(ErrorCode::kMalformed, Trouble::kSecretAsPublicKey,
                      "that is a secret key, where a public key belongs; keep it private");
}

void check_not_secret(std::string_view text) {
  if (text.empty()) return;
  static const std::vector<std::string> starts = base64_starts_of_secrets();
  const auto is_in_text = [text](const std::string& start) {
    return text.find(start) != std::string_view::npos;
  };
  if (std::ranges::any_of(starts, is_in_text) ||
      mentions(text, {"oneof secret key", "secret-key-1", "private key--"})) {
    refuse_secret();
  }
}

std::optional<ring::PublicKey> parse_public_key(std::string_view text) {
  if (const auto key = key_in_any_case(text)) return key;
  check_not_secret(text);
  const std::string word = lower_case(trimmed(without_invisible(text)));
  if (const auto key = ring::public_key_from_text(word)) return key;
  if (word.starts_with(kKeyStart) && word.size() >= kKeyLikeLength) refuse_mistyped();
  return std::nullopt;
}

std::optional<ring::PublicKey> KeyWord::key() const {
  return key_in_any_case(text.substr(0, kKeyLength));
}

std::vector<KeyWord> key_words(std::string_view text) {
  constexpr std::size_t kLetters = kKeyStart.size() - 1;
  std::vector<KeyWord> words;
  // The digit is quick to find, and has no case.
  for (std::size_t one = text.find('1', kLetters); one < text.size();
       one = text.find('1', one + 1)) {
    const std::size_t start = one - kLetters;
    if (!mentions(text.substr(start, kKeyStart.size()), {kKeyStart})) continue;
    // One character more than a key shows that the word is too long.
    const std::string_view rest = text.substr(start, kKeyLength + 1);
    const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_in_word));
    if (word.size() >= kKeyLikeLength)
      words.push_back({word, start != 0 && is_in_word(text[start - 1])});
  }
  return words;
}

std::optional<FoundKey> only_key_in(std::string_view text) {
  // The commonest line needs no searching.
  if (const auto key = text.size() == kKeyLength ? key_in_any_case(text) : std::nullopt)
    return FoundKey{*key, text};
  const std::vector<KeyWord> words = key_words(text);
  if (words.size() > 1) throw_malformed("there are several keys here; give each a line of its own");
  const auto key = words.empty() ? std::nullopt : key_in_any_case(words[0].text);
  // What is left beside the key may be a secret, or another key.
  const std::size_t start = key ? static_cast<std::size_t>(words[0].text.data() - text.data()) : 0;
  for (const auto rest : {text.substr(0, start), text.substr(key ? start + kKeyLength : 0)}) {
    check_not_secret(rest);
    if (may_hide_key(rest)) without_invisible(rest);
  }
  if (words.empty()) return std::nullopt;
  if (!key && !words[0].key()) refuse_mistyped();
  if (!key || words[0].is_glued)
    throw_malformed("the key is glued to other text; put a line break or a space between them");
  return FoundKey{*key, words[0].text};
}

void check_no_piece_of_key(std::string_view text) {
  check_not_secret(text);
  const auto matches = [](char c, bool wanted) { return is_in_word(c) == wanted; };
  if (mentions(text, {kKeyStart}) ||
      std::search_n(text.begin(), text.end(), kKeyLikeLength, true, matches) != text.end()) {
    throw_malformed("the key on this line is mistyped, cut short or behind a # sign");
  }
}

std::string words_of(std::string_view text) {
  std::string words = lower_case(text);
  std::ranges::replace_if(words, std::not_fn(is_in_word), ' ');
  return " " + std::string(without_margins(words)) + " ";
}

std::string_view trimmed(std::string_view text) {
  static constexpr auto kFiller = std::to_array<std::string_view>(
      {" ", "\t", "\n",     ",",      ";",      ":",    "|",      "->",     "=>",     "-",     "=",
       "*", "`",  "\u2013", "\u2014", "\u2022", "\x1A", "\u00A0", "\u200B", "\u200E", "\uFEFF"});
  while (!text.empty() && !(is_in_word(text.front()) && is_in_word(text.back()))) {
    const auto filler = std::ranges::find_if(kFiller, [text](std::string_view mark) {
      return text.starts_with(mark) || text.ends_with(mark);
    });
    if (filler == kFiller.end()) break;
    text = text.starts_with(*filler) ? text.substr(filler->size())
                                     : text.substr(0, text.size() - filler->size());
  }
  return text;
}

}  // namespace oneof::formats
