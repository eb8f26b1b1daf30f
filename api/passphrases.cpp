// Which passphrases deserve a warning.
#include <algorithm>

#include "core/base/text.hpp"
#include "oneof/keys.hpp"

namespace oneof {
namespace {

// What people type when they want to get past the prompt. Any stretch of a run is easy to guess.
constexpr auto kRuns = std::to_array<std::string_view>(
    {"abcdefghijklmnopqrstuvwxyz", "01234567890", "09876543210", "qwertyuiopasdfghjklzxcvbnm",
     "qwertzuiop", "azertyuiop", "1qaz2wsx3edc", "1q2w3e4r5t6y"});
constexpr auto kFirstGuesses = std::to_array<std::string_view>(
    {"password", "p@ssw0rd", "passw0rd", "passphrase", "iloveyou", "letmein", "welcome", "changeme",
     "admin", "secret", "oneof", "correct horse battery staple", "correcthorsebatterystaple"});

// How many bytes at the start of `text` also stand together in `known`, in any letter case.
std::size_t stretch_of(std::string_view known, std::string_view text) {
  const auto is_same = [](char a, char b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return lower(a) == lower(b);
  };
  std::size_t longest = 0;
  for (; !known.empty(); known.remove_prefix(1)) {
    const auto end = std::ranges::mismatch(known, text, is_same).in1;
    longest = std::max(longest, static_cast<std::size_t>(end - known.begin()));
  }
  return longest;
}

}  // namespace

// We count the choices that its owner made, in thirds. A digit is less of a choice than another
// character, and a well-known stretch or a repeat of what came before is one choice in all.
bool is_very_weak_var(std::string_view passphrase) {
  constexpr std::size_t kChoice = 3;
  constexpr std::size_t kDigit = 2;
  constexpr std::size_t kEnough = 10 * kChoice;
  constexpr std::size_t kShortestStretch = 4;
  std::size_t chosen = 0;
  for (std::size_t at = 0; at < passphrase.size() && chosen < kEnough;) {
    const std::string_view rest = passphrase.substr(at);
    std::size_t stretch = stretch_of(passphrase.substr(0, at), rest);
    for (const std::string_view run : kRuns) stretch = std::max(stretch, stretch_of(run, rest));
    for (const std::string_view guess : kFirstGuesses) {
      if (stretch_of(guess, rest) == guess.size()) stretch = std::max(stretch, guess.size());
    }
    const bool is_stretch = stretch >= kShortestStretch;
    chosen += !is_stretch && rest[0] >= '0' && rest[0] <= '9' ? kDigit : kChoice;
    at += is_stretch ? stretch : first_code_point(rest).size;
  }
  return chosen < kEnough;
}

}  // namespace oneof
