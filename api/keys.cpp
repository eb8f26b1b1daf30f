// Messages, keys and signatures as values.
#include <istream>

#include "api/internals.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "storage/envelope.hpp"
#include "storage/ring_file.hpp"

namespace oneof {
namespace {

Bytes binary_of(const Signature& signature) {
  return std::visit([](const auto& kind) { return kind.encode(); },
                    Internals::of(signature).document);
}

}  // namespace

void refuse_scope(const Options& options) {
  if (options.scope) throw Error(ErrorCode::kUsage, "only ring signatures have a scope");
}

void refuse_roster(const Options& options) {
  if (options.roster) throw Error(ErrorCode::kUsage, "only group signatures have a roster");
}

std::vector<ring::PublicKey> unwrap_keys(const std::vector<PublicKey>& keys) {
  return Reader(bytes_of(keys)).values<ring::PublicKey>(keys.size());
}

SecretBytes copy_of(std::string_view file) {
  if (file.size() > storage::kMaxFileBytes)
    throw Error(ErrorCode::kOverLimit, "a file has at most 256 MiB");
  return {file.begin(), file.end()};
}

std::string encoded(ByteView binary, Encoding encoding) {
  const storage::Format format = encoding == Encoding::kJson     ? storage::Format::kJson
                                 : encoding == Encoding::kBinary ? storage::Format::kBinary
                                                                 : storage::Format::kArmor;
  return std::string(text_of(storage::to_format(binary, format)));
}

Message Message::of(std::string_view bytes) { return {oneof::sha256(bytes_of(bytes)).bytes}; }

Message Message::of(std::istream& bytes) {
  // A stream that was read before would pass for the empty message.
  const bool was_good = bytes.good();
  Sha256 hash;
  SecretVector<char> chunk(std::size_t{64} * 1024);
  while (bytes.good()) {
    try {
      bytes.read(chunk.data(), std::ssize(chunk));
    } catch (const std::ios_base::failure&) {
      // The caller turned exceptions on, and the end counts as one. The state tells which it was.
    }
    hash.update(bytes_of(chunk).first(static_cast<std::size_t>(bytes.gcount())));
  }
  if (!was_good || bytes.bad() || !bytes.eof())
    throw Error(ErrorCode::kMissingInput, "cannot read the message");
  return {hash.finish().bytes};
}

PublicKey PublicKey::parse(std::string_view text) {
  const auto key = storage::parse_public_key(text);
  if (!key) throw_malformed("that is not a public key");
  return {key->bytes};
}

std::string PublicKey::to_string() const { return ring::to_text({bytes}); }

SecretKey SecretKey::generate() { return wrap_key(ring::generate_key()); }

PublicKey SecretKey::public_key() const {
  return {ring::public_key_of(Internals::of(*this).key).bytes};
}

std::string SecretKey::encode(std::string_view name, std::string_view passphrase) const {
  if (passphrase.empty()) throw Error(ErrorCode::kUsage, "the passphrase cannot be empty");
  return encoded(
      storage::export_key({Internals::of(*this).key, normalized_name(name)}, copy_of(passphrase)),
      Encoding::kArmor);
}

SecretKey SecretKey::decode(std::string_view file, std::string_view passphrase) {
  return wrap_key(storage::import_key(storage::to_binary(copy_of(file)), [passphrase] {
                    return copy_of(passphrase);
                  }).key);
}

SecretKey SecretKey::from_bytes(std::span<const std::uint8_t, 32> bytes) {
  return wrap_key(Reader(bytes).value<ring::SecretKey>());
}

void SecretKey::to_bytes(std::span<std::uint8_t, 32> bytes) const {
  put(bytes, Internals::of(*this).key);
}

Signature Signature::decode(std::string_view file) {
  const SecretBytes binary = storage::to_binary(copy_of(file));
  if (!is_signature(storage::kind_of(binary))) throw_malformed("it is not a signature");
  return Internals::wrap<Signature>(SignatureState{storage::decode_document(binary)});
}

std::string Signature::encode(Encoding encoding) const {
  return encoded(binary_of(*this), encoding);
}

std::string Signature::kind() const {
  return std::string(name_of(storage::kind_of(binary_of(*this))));
}

std::optional<std::string> Signature::tag() const {
  if (const auto* group = signature_as<group::Signature>(*this)) return to_hex(group->tag);
  const auto* ring = signature_as<ring::Signature>(*this);
  return ring != nullptr && ring->scope ? std::optional(to_hex(ring->tag)) : std::nullopt;
}

std::optional<std::uint32_t> Signature::roster() const {
  const auto* group = signature_as<group::Signature>(*this);
  return group != nullptr ? std::optional(group->roster.number) : std::nullopt;
}

}  // namespace oneof
