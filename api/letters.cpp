#include "api/letters.hpp"

#include "api/internals.hpp"
#include "api/signatures.hpp"
#include "core/base/encoding.hpp"
#include "formats/attached.hpp"
#include "formats/document.hpp"
#include "formats/envelope.hpp"

namespace oneof {

struct PenState {
  ring::Pen pen;
};

namespace {

void refuse_other_links(const Options& options) {
  if (options.scope) throw_usage("a scope does not go with a pen or a co-signature");
  refuse_roster(options);
  refuse_pen_name(options);
}

Extracted extract_if_valid(const Signature& signature,
                           const std::function<Verdict(const Message&)>& check) {
  const auto& attached = Internals::of(signature).attached;
  if (!attached) {
    throw MendableError(ErrorCode::kMalformed, Trouble::kNothingAttached,
                        "the signature has no message attached");
  }
  const Verdict verdict = check(Message::of(text_of(*attached)));
  if (verdict != Verdict::kValid) return {verdict, {}};
  return {verdict, std::string(text_of(*attached))};
}

}  // namespace

const std::size_t kAttachedMessageLimit = formats::kMaxAttachedBytes;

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

Extracted extract(const Signature& signature, const Signers& signers, const Options& options) {
  return extract_if_valid(signature, [&](const Message& message) {
    return verify_for(signature, signers, message, options);
  });
}

Extracted extract(const Opening& opening, const Signature& signature, const Group& group,
                  const Options& options) {
  return extract_if_valid(signature, [&](const Message& message) {
    return verify(opening, signature, group, message, options);
  });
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

bool belongs_to(const Pen& pen, const SecretKey& key) {
  return Internals::of(pen).pen.belongs_to(Internals::of(key).key);
}

void check_origin_of(const Pen& pen, bool is_own) {
  if (is_own || Internals::of(pen).pen.kind != ring::Pen::kOldKind) return;
  throw MendableError(ErrorCode::kUsage, Trouble::kOldPen,
                      "this pen is of release 0.2, and someone else could have made it for your "
                      "key, to recognise you by its pen name");
}

void check_ring_of(const Pen& pen, const Ring& ring, OtherRing other_ring) {
  const ring::RingId& own = Internals::of(pen).pen.ring;
  if (other_ring == OtherRing::kAllow || own == ring_of(ring).id()) return;
  throw MendableError(ErrorCode::kUsage, Trouble::kPenOfOtherRing,
                      "the pen was made for the ring " + to_hex(own) +
                          ", and one pen name in two rings places you among those who are in both");
}

Signature sign_with_pen(const SecretKey& key, const Pen& pen, const Ring& ring,
                        const Message& message, OtherRing other_ring, const Options& options) {
  refuse_other_links(options);
  check_origin_of(pen, options.own_pen);
  check_ring_of(pen, ring, other_ring);
  return wrap_signature(
      {ring::sign_with_pen(Internals::of(key).key, Internals::of(pen).pen, ring_of(ring),
                           {message.sha256}, form_of(options), compute_of(options))});
}

Signature claim_pen_name(const SecretKey& key, const Pen& pen, const Message& message,
                         const Options& options) {
  refuse_other_links(options);
  check_origin_of(pen, options.own_pen);
  return wrap_signature(
      {ring::claim_pen_name(Internals::of(key).key, Internals::of(pen).pen, {message.sha256},
                            suite_of(options), compute_of(options))});
}

Signature cosign(const SecretKey& key, const Ring& ring, const Message& message,
                 const Options& options) {
  refuse_other_links(options);
  return wrap_signature({ring::cosign(Internals::of(key).key, ring_of(ring), {message.sha256},
                                      suite_of(options, Suite::kVole), compute_of(options))});
}

std::vector<std::string> split_blocks(std::string_view file) {
  return formats::split_into_blocks(file);
}

}  // namespace oneof
