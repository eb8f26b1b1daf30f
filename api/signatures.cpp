// Signing and verifying, for every kind of signature.
#include "api/signatures.hpp"

#include "api/internals.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "formats/attached.hpp"

namespace oneof {
namespace {

template <class... Typed>
void decode_into(std::variant<Typed...>& signature, ByteView binary) {
  const formats::KindOfFile& kind = formats::kind_of(binary);
  formats::expect_signature(kind);
  ((formats::holds<Typed>(kind) && (signature = formats::decode<Typed>(binary), true)) || ...);
}

std::optional<std::string> expected_pen_name(const Options& options) {
  if (!options.pen_name) return std::nullopt;
  const auto name = ring::pen_name_from_text(lower_case(without_margins(*options.pen_name)));
  if (!name) throw_malformed("that is not a pen name: its start, length or checksum is wrong");
  return ring::pen_name_to_text(*name);
}

// Spec 11: first what takes no proof, then `check` of the kind's own rules, then what is only to be
// said of a genuine signature.
template <class Check>
Verdict verdict_on(const Signature& signature, SignedFor expected, const Message& message,
                   const Options& options, Check check) {
  check_options(expected, options);
  const SignatureFacts facts = facts_of(signature);
  if (facts.signed_for != expected) return Verdict::kWrongKind;
  if (expected == SignedFor::kKey && facts.pen_name.has_value() != options.pen_name.has_value()) {
    return Verdict::kWrongKind;
  }
  // Or a member could sign once in each kind.
  if (options.old_tags && facts.scope && !facts.has_old_tag) return Verdict::kWrongKind;
  if (options.suite && facts.suite != suite_of(options)) return Verdict::kWrongSuite;
  if (options.compact_only && !facts.is_compact) return Verdict::kNotCompact;
  const Verdict verdict = check();
  if (verdict != Verdict::kValid) return verdict;
  if (options.pen_name && facts.pen_name != expected_pen_name(options))
    return Verdict::kWrongPenName;
  if (!fits_attachment(signature, message)) return Verdict::kWrongMessage;
  if (facts.has_old_tag && !options.old_tags) return Verdict::kOldTag;
  return Verdict::kValid;
}

// `signers` is a ring, or its id.
template <class RingOrId>
Verdict verify_for_ring(const Signature& signature, const RingOrId& signers, const Message& message,
                        const Options& options) {
  return verdict_on(signature, SignedFor::kRing, message, options, [&] {
    return ring::verify(*signature_as<ring::Signature>(signature), {message.sha256}, signers,
                        options.scope, compute_of(options));
  });
}

}  // namespace

bool may_be_attached(ByteView start) { return formats::may_be_attached(start); }

bool fits_attachment(const Signature& signature, const Message& message) {
  const auto& attached = Internals::of(signature).attached;
  return !attached || Message::of(text_of(*attached)).sha256 == message.sha256;
}

Signature Signature::decode(std::string_view file) {
  const SecretBytes binary = formats::to_binary(copy_of(file), ring::Signature::kKind);
  SignatureState state;
  if (formats::holds<formats::AttachedSignature>(formats::kind_of(binary))) {
    auto attached = formats::decode<formats::AttachedSignature>(binary);
    decode_into(state.typed, attached.signature);
    state.attached = std::make_shared<const Bytes>(std::move(attached.message));
  } else {
    decode_into(state.typed, binary);
  }
  return wrap_signature(std::move(state));
}

std::string Signature::encode(Encoding encoding) const {
  const SignatureState& state = Internals::of(*this);
  Bytes binary = std::visit([](const auto& typed) { return typed.encode(); }, state.typed);
  if (state.attached)
    binary = formats::AttachedSignature{std::move(binary), *state.attached}.encode();
  return encoded(binary, encoding);
}

SignatureFacts facts_of(const Signature& signature) {
  const auto header_of = [](const auto& typed) { return typed.header(); };
  const Header header = std::visit(header_of, Internals::of(signature).typed);
  const formats::KindOfFile& kind = formats::about(header);
  SignatureFacts facts;
  facts.kind = kind.name;
  facts.description = kind.description;
  facts.suite = header.suite;
  facts.has_message = Internals::of(signature).attached != nullptr;
  if (const auto* typed = signature_as<ring::Signature>(signature)) {
    facts.signed_for = SignedFor::kRing;
    facts.id = to_hex(ring::ring_id(typed->ring));
    facts.members = typed->ring.members;
    facts.is_compact = typed->cap_height == ring::max_cap_height(typed->ring, header.suite);
    facts.scope = typed->scope();
    facts.is_cosignature = std::holds_alternative<ring::ByCosigning>(typed->link);
    facts.has_old_tag = typed->has_old_tag();
    if (const auto tag = typed->tag()) facts.tag = to_hex(*tag);
    if (const auto* pen = std::get_if<ring::ByPen>(&typed->link))
      facts.pen_name = ring::pen_name_to_text(pen->name);
  }
  if (const auto* typed = signature_as<ring::PlainSignature>(signature)) {
    facts.signer = PublicKey{typed->signer.bytes};
  }
  if (const auto* typed = signature_as<ring::PenClaim>(signature)) {
    facts.signer = PublicKey{typed->signer.bytes};
    facts.pen_name = ring::pen_name_to_text(typed->pen_name);
  }
  if (const auto* typed = signature_as<group::Signature>(signature)) {
    facts.signed_for = SignedFor::kGroup;
    facts.id = to_hex(typed->roster.group);
    facts.members = typed->roster.summary.members;
    facts.is_compact =
        typed->cap_height == ring::max_cap_height(typed->roster.summary, header.suite);
    facts.roster = typed->roster.number;
    facts.tag = to_hex(typed->tag);
  }
  return facts;
}

std::string Signature::kind() const { return std::string(facts_of(*this).kind); }

Suite Signature::suite() const { return facts_of(*this).suite; }

std::optional<std::string> Signature::tag() const { return facts_of(*this).tag; }

std::optional<std::string> Signature::pen_name() const { return facts_of(*this).pen_name; }

std::optional<std::uint32_t> Signature::roster() const { return facts_of(*this).roster; }

SignedFor signed_for(const Signers& signers) {
  if (std::holds_alternative<PublicKey>(signers)) return SignedFor::kKey;
  return std::holds_alternative<Group>(signers) ? SignedFor::kGroup : SignedFor::kRing;
}

void check_options(SignedFor signed_for, const Options& options) {
  if (signed_for == SignedFor::kGroup) refuse_pen_name(options);
  expected_pen_name(options);
  if (signed_for != SignedFor::kRing) refuse_scope(options);
  if (signed_for != SignedFor::kGroup) refuse_roster(options);
  if (options.seal && (!options.history || options.roster))
    throw_usage("a seal does not go with insisting on one roster");
  if (options.old_tags && signed_for != SignedFor::kRing)
    throw_usage("only ring signatures have old tags");
  if (signed_for == SignedFor::kKey && options.compact_only) {
    throw_usage("only ring and group signatures have a compact form");
  }
}

void check_scope(std::string_view scope) { ring::check_scope(scope); }

Signature sign(const SecretKey& key, const Message& message, const Options& options) {
  refuse_scope(options);
  refuse_roster(options);
  refuse_pen_name(options);
  return wrap_signature({ring::sign_plain(Internals::of(key).key, {message.sha256},
                                          suite_of(options), compute_of(options))});
}

Signature sign(const SecretKey& key, const Ring& ring, const Message& message,
               const Options& options) {
  refuse_roster(options);
  refuse_pen_name(options);
  if (options.scope) {
    return wrap_signature({ring::sign_in_scope(
        Internals::of(key).key, ring_of(ring), {message.sha256}, *options.scope,
        suite_of(options, Suite::kVole), compute_of(options))});
  }
  return wrap_signature({ring::sign(Internals::of(key).key, ring_of(ring), {message.sha256},
                                    form_of(options), compute_of(options))});
}

Signature sign(const SecretKey& key, const SecretKey& tracing_key, const Group& group,
               const Message& message, const Options& options) {
  refuse_scope(options);
  refuse_pen_name(options);
  expect_newest_roster(group, options);
  const group::MemberKeys keys{Internals::of(tracing_key).key, Internals::of(key).key};
  return wrap_signature({group::sign(keys, *expected_roster(group, group.roster(), options),
                                     {message.sha256}, form_of(options), compute_of(options))});
}

Verdict verify(const Signature& signature, const PublicKey& signer, const Message& message,
               const Options& options) {
  const auto check = [&](const auto* typed) {
    return ring::verify(*typed, {message.sha256}, {signer.bytes}, compute_of(options));
  };
  return verdict_on(signature, SignedFor::kKey, message, options, [&] {
    return options.pen_name ? check(signature_as<ring::PenClaim>(signature))
                            : check(signature_as<ring::PlainSignature>(signature));
  });
}

Verdict verify(const Signature& signature, const Ring& ring, const Message& message,
               const Options& options) {
  ring_of(ring).refuse_zero_key();
  return verify_for_ring(signature, ring_of(ring), message, options);
}

Verdict verify(const Signature& signature, const RingId& ring, const Message& message,
               const Options& options) {
  return verify_for_ring(signature, Internals::of(ring).id, message, options);
}

Verdict verify(const Signature& signature, const Group& group, const Message& message,
               const Options& options) {
  const Verdict verdict = verdict_on(signature, SignedFor::kGroup, message, options, [&] {
    const group::Signature& typed = *signature_as<group::Signature>(signature);
    return group::verify(typed, {message.sha256},
                         *expected_roster(group, typed.roster.number, options),
                         compute_of(options));
  });
  if (verdict != Verdict::kValid) return verdict;
  return may_be_by_revoked(signature, group, options) ? Verdict::kSinceRevoked : verdict;
}

// The signature comes first, so that kWrongOpening is only ever said of one that passes alone.
Verdict verify(const Opening& opening, const Signature& signature, const Group& group,
               const Message& message, const Options& options) {
  const Verdict verdict = verify(signature, group, message, options);
  if (verdict != Verdict::kValid) return verdict;
  const group::Signature& typed = *signature_as<group::Signature>(signature);
  return group::verify(Internals::of(opening).proof, typed,
                       *expected_roster(group, typed.roster.number, options), compute_of(options));
}

Verdict verify_for(const Signature& signature, const Signers& signers, const Message& message,
                   const Options& options) {
  return std::visit(
      [&](const auto& expected) { return verify(signature, expected, message, options); }, signers);
}

}  // namespace oneof
