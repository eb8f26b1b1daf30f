#include "api/internals.hpp"

namespace oneof {

Suite suite_of(const Options& options, Suite usual) {
  const Suite suite = options.suite.value_or(usual);
  if (static_cast<std::size_t>(suite) - 1 >= kSuiteNames.size())
    throw_usage("there is no such suite");
  return suite;
}

void refuse_scope(const Options& options) {
  if (options.scope) throw_usage("only ring signatures have a scope");
}

void refuse_roster(const Options& options) {
  if (options.roster) throw_usage("only group signatures have a roster");
  refuse_history(options);
}

void refuse_history(const Options& options) {
  if (!options.history || options.seal)
    throw_usage("a history or a seal is for verifying a group signature");
}

void refuse_pen_name(const Options& options) {
  if (options.pen_name) throw_usage("a pen name is for verifying a ring signature or a claim");
}

void expect_newest_roster(const Group& group, const Options& options) {
  refuse_history(options);
  if (options.roster.value_or(group.roster()) != group.roster()) {
    throw_usage("signing, admitting, revoking and sealing use the newest roster");
  }
}

std::vector<ring::PublicKey> unwrap_keys(std::span<const PublicKey> keys) {
  return Reader(bytes_of(keys)).values<ring::PublicKey>(keys.size());
}

std::vector<PublicKey> wrap_keys(std::span<const ring::PublicKey> keys) {
  return Reader(bytes_of(keys)).values<PublicKey>(keys.size());
}

SecretBytes checked_passphrase(std::string_view passphrase) {
  if (passphrase.empty()) throw_usage("the passphrase cannot be empty");
  return copy_of(passphrase);
}

SecretBytes copy_of(std::string_view file) {
  if (file.size() > formats::kMaxFileBytes) {
    throw Error(ErrorCode::kOverLimit, "a file has at most 256 MiB");
  }
  // The constructor from a range would copy byte by byte, because of the allocator.
  SecretBytes copy(file.size());
  put(copy, bytes_of(file));
  return copy;
}

std::string encoded(ByteView binary, Encoding encoding) {
  return std::string(text_of(formats::to_encoding(binary, encoding)));
}

}  // namespace oneof
