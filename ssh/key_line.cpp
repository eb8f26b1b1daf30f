#include "ssh/key_line.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"

namespace oneof::ssh {
namespace {

constexpr std::string_view kBlanks = " \t";

// Every key's blob starts with the length of its type, which is small.
constexpr std::string_view kBlobStart = "AAAA";

// Cuts off `text` up to one of `separators`. Those between double quotes do not count.
std::string_view take_unquoted(std::string_view& text, std::string_view separators) {
  bool is_quoted = false;
  std::size_t size = 0;
  for (; size < text.size() && (is_quoted || separators.find(text[size]) == std::string::npos);
       ++size) {
    if (text.substr(size).starts_with("\\\"")) {
      ++size;
    } else if (text[size] == '"') {
      is_quoted = !is_quoted;
    }
  }
  if (is_quoted) throw_malformed("a quotation mark is not closed");
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(std::min(text.find_first_not_of(separators, size), text.size()));
  return taken;
}

std::string_view without_quotes(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

[[noreturn]] void refuse_mistyped() { throw_malformed("the SSH key is cut short or mistyped"); }

std::variant<PublicKey, LeftOut> key_in(std::string_view type, std::string_view base64) try {
  const std::optional<SecretBytes> blob = from_base64_var(base64);
  if (!blob) refuse_mistyped();
  Reader in(*blob);
  if (text_of(take_string(in)) != type) refuse_mistyped();
  if (type.ends_with("-cert-v01@openssh.com")) return LeftOut::kCertificate;
  if (type == kKeyType) {
    const PublicKey key = take_public_key(in);
    in.expect_end();
    return key;
  }
  // The keys of all other types are nothing but strings, so one that is cut short shows.
  do {
    take_string(in);
  } while (!in.is_at_end());
  return type.starts_with("sk-") ? LeftOut::kHardware : LeftOut::kOtherType;
} catch (const Error&) {
  refuse_mistyped();
}

// OpenSSH takes a time without "Z" as local. We take all as UTC, so that the keys in a signature do
// not show its signer's time zone.
Moment expiry_in(std::string_view value) {
  std::string digits(without_quotes(value));
  if (digits.ends_with('Z') || digits.ends_with('z')) digits.pop_back();
  if (digits.size() == 8 || digits.size() == 12) digits.resize(14, '0');
  const std::optional<Moment> expiry = moment_from_digits(digits);
  if (!expiry) throw_malformed("its expiry is not a time like \"20310317\"");
  return *expiry;
}

std::optional<LeftOut> excluded_by(std::string_view options, Moment today) {
  std::optional<LeftOut> reason;
  while (!options.empty()) {
    std::string_view value = take_unquoted(options, ",");
    const std::string name = lower_case(take_unquoted(value, "="));
    if (name == "@revoked") return LeftOut::kRevoked;
    if (name == "cert-authority" || name == "@cert-authority") reason = LeftOut::kMarked;
    if ((name == "expiry-time" || name == "valid-before") && expiry_in(value) < today)
      reason = reason.value_or(LeftOut::kExpired);
  }
  return reason;
}

// One word before a key is the options of authorized_keys, or the principals of allowed_signers.
bool is_options(std::string_view word) {
  const std::string first = lower_case(word.substr(0, word.find(',')));
  if (first.find('=') != std::string::npos) return true;
  if (first.find('@') != std::string::npos) return first.starts_with('@');
  return first.starts_with("no-") || first.ends_with("-forwarding") ||
         first.ends_with("-required") || first == "restrict" || first == "cert-authority" ||
         first == "pty" || first == "user-rc";
}

bool starts_as_key(std::string_view base64) {
  // The types ssh-ed25519, ssh-rsa and ssh-dss, ecdsa-sha2-, the two of hardware keys, and the
  // certificates of the first two.
  static constexpr auto kStarts =
      std::to_array<std::string_view>({"AAAAC3NzaC1", "AAAAB3NzaC1", "AAAAE2VjZHNh", "AAAAGnNrLXNz",
                                       "AAAAInNrLWVj", "AAAAIHNzaC1", "AAAAHHNzaC1"});
  return std::ranges::any_of(kStarts, [&](auto start) { return base64.starts_with(start); });
}

}  // namespace

std::string_view content_of(std::string_view line) {
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  line = without_margins(line);
  return line.starts_with('#') ? std::string_view() : line;
}

KeyLine read_key_line(std::string_view line, Moment today) {
  // A principal and options may come before the type.
  constexpr std::size_t kMaxWordsBeforeBlob = 3;
  std::vector<std::string_view> words;
  do {
    if (line.empty() || words.size() == kMaxWordsBeforeBlob) {
      throw_malformed(
          "it is not an SSH key like \"ssh-ed25519 AAAA... name\"; a key must be on one line, and "
          "a comment starts with #");
    }
    words.push_back(take_unquoted(line, kBlanks));
  } while (!line.starts_with(kBlobStart));
  const std::string_view type = words.back();
  words.pop_back();
  const std::string_view base64 = take_unquoted(line, kBlanks);
  // A file without a last line end glues its key to the first of the next file.
  if (name_mentions_key(line)) throw_malformed("it has two SSH keys; put a line end between them");
  const auto key = key_in(type, base64);
  KeyLine found{key, line};

  if (!words.empty() && !is_options(words.front())) found.name = without_quotes(words.front());
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i == 0 && !is_options(words[i])) continue;
    const std::optional<LeftOut> reason = excluded_by(words[i], today);
    if (reason) found.key = *reason;
    if (reason == LeftOut::kRevoked && std::holds_alternative<PublicKey>(key))
      found.revoked = std::get<PublicKey>(key);
  }
  return found;
}

bool mentions_key(std::string_view text) {
  constexpr std::string_view kLineEnds = "\r\n";
  for (std::size_t at = text.find(kBlobStart); at < text.size();
       at = text.find(kBlobStart, at + 1)) {
    if (!starts_as_key(text.substr(at))) continue;
    const std::size_t start = text.find_last_of(kLineEnds, at) + 1;
    if (!content_of(text.substr(start, at + 1 - start)).empty()) return true;
    at = std::min(text.find_first_of(kLineEnds, at), text.size());
  }
  return false;
}

bool name_mentions_key(std::string_view name) {
  // A name that starts with # is no comment.
  return mentions_key("-" + std::string(name));
}

}  // namespace oneof::ssh
