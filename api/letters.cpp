// Attached messages, and pens.
#include "api/internals.hpp"
#include "api/keys.hpp"
#include "core/base/encoding.hpp"
#include "formats/attached.hpp"
#include "formats/document.hpp"
#include "formats/envelope.hpp"

namespace oneof {

static_assert(kMaxAttachedMessageBytes == formats::kMaxAttachedBytes);

Signature attach(const Signature& signature, std::string_view message) {
  formats::check_attachable(message.size());
  SignatureState state = Internals::of(signature);
  const Digest signed_digest =
      std::visit([](const auto& typed) { return typed.message; }, state.typed);
  if (signed_digest.bytes != Message::of(message).sha256)
    throw_usage("the signature is of another message");
  state.attached = std::make_shared<const Bytes>(message.begin(), message.end());
  return wrap_signature(std::move(state));
}

Extracted extract(const Signature& signature, const Verifier& verifier) {
  const auto& attached = Internals::of(signature).attached;
  if (!attached) {
    throw MendableError(ErrorCode::kMalformed, Trouble::kNothingAttached,
                        "the signature has no message attached");
  }
  Extracted extracted{verify(signature, verifier, Message::of(text_of(*attached)))};
  if (extracted.shown) extracted.message = text_of(*attached);
  return extracted;
}

Pen Pen::create(const SecretKey& owner, const Ring& ring) {
  return Internals::wrap<Pen>(PenState{ring::Pen::create(Internals::of(owner).key, ring_of(ring))});
}

std::string Pen::name() const { return ring::pen_name_to_text(Internals::of(*this).pen.name); }

SecretBytes export_pen(const Pen& pen, const std::optional<SecretBytes>& passphrase) {
  return formats::export_pen(Internals::of(pen).pen, passphrase);
}

Pen import_pen(ByteView binary, const PassphraseSource& passphrase) {
  return Internals::wrap<Pen>(PenState{formats::import_pen(binary, passphrase)});
}

std::string Pen::encode(std::string_view passphrase) const {
  return encoded(export_pen(*this, checked_passphrase(passphrase)), Encoding::kArmor);
}

Pen Pen::decode(std::string_view file, std::string_view passphrase) {
  return import_pen(formats::to_binary(copy_of(file), ring::Pen::kKind),
                    [passphrase] { return copy_of(passphrase); });
}

bool Pen::belongs_to(const SecretKey& key) const {
  return Internals::of(*this).pen.belongs_to(Internals::of(key).key);
}

const ring::Pen& trusted_pen(const Pen& pen, bool is_own) {
  const ring::Pen& typed = Internals::of(pen).pen;
  if (is_own || typed.kind != ring::Pen::kOldKind) return typed;
  throw MendableError(ErrorCode::kUsage, Trouble::kOldPen,
                      "this pen is of release 0.2, and someone else could have made it for your "
                      "key, to recognise you by its pen name");
}

Signature claim_pen_name(const SecretKey& key, const Pen& pen, const Message& message,
                         const Claiming& options) {
  return wrap_signature(
      {ring::claim_pen_name(Internals::of(key).key, trusted_pen(pen, options.own_pen),
                            {message.sha256}, options.suite, compute_of(options))});
}

std::vector<std::string> split_blocks(std::string_view file) {
  return formats::split_into_blocks(file);
}

}  // namespace oneof
