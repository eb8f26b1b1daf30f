// Plain and ring signatures.
#include "api/internals.hpp"
#include "core/base/encoding.hpp"
#include "storage/ring_file.hpp"

namespace oneof {

Ring::Ring(const std::vector<PublicKey>& keys, const Options& options)
    : Ring(Internals::wrap<Ring>(RingState{{unwrap_keys(keys), compute_of(options)}})) {}

Ring Ring::decode(std::string_view file, std::vector<std::string>* warnings,
                  const Options& options) {
  const auto warn = [warnings](const std::string& line) {
    if (warnings != nullptr) warnings->push_back(line);
  };
  return Internals::wrap<Ring>(
      RingState{{storage::parse_ring_file(copy_of(file), warn).keys, compute_of(options)}});
}

std::string Ring::encode(Encoding encoding) const {
  const ring::Ring& ring = Internals::of(*this).ring;
  storage::KeyList members{{ring.keys().begin(), ring.keys().end()},
                           std::vector<std::string>(ring.keys().size())};
  return encoded(storage::KeyRingFile{ring.summary(), std::move(members)}.encode(), encoding);
}

std::string Ring::id() const { return to_hex(Internals::of(*this).ring.id()); }

std::vector<PublicKey> Ring::keys() const {
  const auto keys = Internals::of(*this).ring.keys();
  return Reader(bytes_of(keys)).values<PublicKey>(keys.size());
}

Signature sign(const SecretKey& key, const Message& message, const Options& options) {
  refuse_scope(options);
  refuse_roster(options);
  return Internals::wrap<Signature>(SignatureState{
      ring::sign_plain(Internals::of(key).key, {message.sha256}, compute_of(options))});
}

Signature sign(const SecretKey& key, const Ring& ring, const Message& message,
               const Options& options) {
  refuse_roster(options);
  return Internals::wrap<Signature>(
      SignatureState{ring::sign(Internals::of(key).key, Internals::of(ring).ring, {message.sha256},
                                form_of(options), options.scope, compute_of(options))});
}

Verdict verify(const Signature& signature, const PublicKey& signer, const Message& message,
               const Options& options) {
  refuse_scope(options);
  refuse_roster(options);
  const auto* plain = signature_as<ring::PlainSignature>(signature);
  if (plain == nullptr) return Verdict::kWrongKind;
  return ring::verify(*plain, {message.sha256}, {signer.bytes}, compute_of(options));
}

Verdict verify(const Signature& signature, const Ring& ring, const Message& message,
               const Options& options) {
  refuse_roster(options);
  const auto* typed = signature_as<ring::Signature>(signature);
  if (typed == nullptr) return Verdict::kWrongKind;
  return ring::verify(*typed, {message.sha256}, Internals::of(ring).ring, options.scope,
                      compute_of(options));
}

}  // namespace oneof
