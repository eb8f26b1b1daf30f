// Signing and verifying, for every kind of signature.
#include "api/signatures.hpp"

#include "api/internals.hpp"
#include "core/base/encoding.hpp"

namespace oneof {
namespace {

Signature wrap_signature(SignatureState state) {
  return Internals::wrap<Signature>(std::move(state));
}

template <class... Typed>
void decode_into(std::variant<Typed...>& signature, ByteView binary) {
  const formats::KindOfFile& kind = formats::kind_of(binary);
  const bool is_signature =
      ((formats::holds<Typed>(kind) && (signature = formats::decode<Typed>(binary), true)) || ...);
  if (!is_signature) {
    throw_malformed("it is a " + std::string(kind.description) + ", not a signature");
  }
}

ring::Form form_of(const Options& options) { return {suite_of(options), options.compact}; }

// Why the signature is not of the sort that is expected, if it is not. This takes no proof.
std::optional<Verdict> misfit(const Signature& signature, SignedFor expected,
                              const Options& options) {
  check_options(expected, options);
  const SignatureFacts facts = facts_of(signature);
  if (facts.signed_for != expected) return Verdict::kWrongKind;
  if (options.suite && facts.suite != suite_of(options)) return Verdict::kWrongSuite;
  if (options.compact_only && !facts.is_compact) return Verdict::kNotCompact;
  return std::nullopt;
}

// `signers` is a ring, or its id.
template <class RingOrId>
Verdict verify_for_ring(const Signature& signature, const RingOrId& signers, const Message& message,
                        const Options& options) {
  if (const auto verdict = misfit(signature, SignedFor::kRing, options)) return *verdict;
  return ring::verify(*signature_as<ring::Signature>(signature), {message.sha256}, signers,
                      options.scope, compute_of(options));
}

// The newest, unless the caller accepts another: an older one may list members since revoked.
std::shared_ptr<const group::Roster> expected_roster(const Group& group, const Options& options) {
  return Internals::of(group).roster(options.roster.value_or(group.roster()), compute_of(options));
}

}  // namespace

Signature Signature::decode(std::string_view file) {
  SignatureState state;
  decode_into(state.typed, formats::to_binary(copy_of(file)));
  return wrap_signature(std::move(state));
}

std::string Signature::encode(Encoding encoding) const {
  const auto binary_of = [](const auto& typed) { return typed.encode(); };
  return encoded(std::visit(binary_of, Internals::of(*this).typed), encoding);
}

SignatureFacts facts_of(const Signature& signature) {
  const auto header_of = [](const auto& typed) { return typed.header(); };
  const Header header = std::visit(header_of, Internals::of(signature).typed);
  const formats::KindOfFile& kind = formats::about(header);
  SignatureFacts facts;
  facts.kind = kind.name;
  facts.description = kind.description;
  facts.suite = header.suite;
  if (const auto* typed = signature_as<ring::Signature>(signature)) {
    facts.signed_for = SignedFor::kRing;
    facts.id = to_hex(ring::ring_id(typed->ring));
    facts.members = typed->ring.members;
    facts.is_compact = typed->cap_height == ring::max_cap_height(typed->ring, header.suite);
    facts.scope = typed->scope;
    if (typed->scope) facts.tag = to_hex(typed->tag);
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

std::optional<std::uint32_t> Signature::roster() const { return facts_of(*this).roster; }

void check_options(SignedFor signed_for, const Options& options) {
  if (signed_for != SignedFor::kRing) refuse_scope(options);
  if (signed_for != SignedFor::kGroup) refuse_roster(options);
  if (signed_for == SignedFor::kKey && options.compact_only) {
    throw_usage("only ring and group signatures have a compact form");
  }
}

void check_scope(std::string_view scope) { ring::check_scope(scope); }

std::uint32_t prepare_roster(const Group& group, const Options& options) {
  return expected_roster(group, options)->header().number;
}

Signature sign(const SecretKey& key, const Message& message, const Options& options) {
  refuse_scope(options);
  refuse_roster(options);
  return wrap_signature({ring::sign_plain(Internals::of(key).key, {message.sha256},
                                          suite_of(options), compute_of(options))});
}

Signature sign(const SecretKey& key, const Ring& ring, const Message& message,
               const Options& options) {
  refuse_roster(options);
  return wrap_signature(
      {ring::sign(Internals::of(key).key, Internals::of(ring).ring, {message.sha256},
                  form_of(options), options.scope, compute_of(options))});
}

Signature sign(const SecretKey& key, const SecretKey& tracing_key, const Group& group,
               const Message& message, const Options& options) {
  refuse_scope(options);
  expect_newest_roster(group, options);
  const group::MemberKeys keys{Internals::of(tracing_key).key, Internals::of(key).key};
  return wrap_signature({group::sign(keys, *expected_roster(group, options), {message.sha256},
                                     form_of(options), compute_of(options))});
}

Verdict verify(const Signature& signature, const PublicKey& signer, const Message& message,
               const Options& options) {
  if (const auto verdict = misfit(signature, SignedFor::kKey, options)) return *verdict;
  return ring::verify(*signature_as<ring::PlainSignature>(signature), {message.sha256},
                      {signer.bytes}, compute_of(options));
}

Verdict verify(const Signature& signature, const Ring& ring, const Message& message,
               const Options& options) {
  return verify_for_ring(signature, Internals::of(ring).ring, message, options);
}

Verdict verify(const Signature& signature, const RingId& ring, const Message& message,
               const Options& options) {
  return verify_for_ring(signature, Internals::of(ring).id, message, options);
}

Verdict verify(const Signature& signature, const Group& group, const Message& message,
               const Options& options) {
  if (const auto verdict = misfit(signature, SignedFor::kGroup, options)) return *verdict;
  return group::verify(*signature_as<group::Signature>(signature), {message.sha256},
                       *expected_roster(group, options), compute_of(options));
}

Verdict verify(const Opening& opening, const Signature& signature, const Group& group,
               const Message& message, const Options& options) {
  if (const auto verdict = misfit(signature, SignedFor::kGroup, options)) return *verdict;
  return group::verify(Internals::of(opening).proof, *signature_as<group::Signature>(signature),
                       {message.sha256}, *expected_roster(group, options), compute_of(options));
}

}  // namespace oneof
