#include "ring/signature.hpp"

#include "core/base/cases.hpp"
#include "core/base/text.hpp"

namespace oneof::ring {
namespace {

constexpr std::size_t kMaxScopeBytes = 1024;

std::string normalized_scope(std::string_view scope) {
  return normalized(scope, kMaxScopeBytes, "a scope");
}

// A tag is the key's encryption of one of these inputs. Each has a purpose of its own, since anyone
// can be talked into signing under a scope.
lowmc::Block scope_input(const Summary& ring, std::string_view scope) {
  return Transcript("ring scope")
      .add("ring", ring_id(ring))
      .add("scope", bytes_of(scope))
      .finish<lowmc::Block>();
}

lowmc::Block old_scope_input(std::string_view scope) {
  return Transcript("scope")
      .add("suite", kKeySuite)
      .add("scope", bytes_of(scope))
      .finish<lowmc::Block>();
}

lowmc::Block cosigning_input(const Summary& ring, const Digest& message) {
  return Transcript("cosign")
      .add("ring", ring_id(ring))
      .add("message", message)
      .finish<lowmc::Block>();
}

MemberRelation relation_of(const Signature& signature) {
  const auto relation = [&](Link link, ByteView value) -> MemberRelation {
    return {signature.header(), signature.ring, signature.cap_height, std::move(link),
            Bytes(value.begin(), value.end())};
  };
  return std::visit(
      Cases{[&](const Unlinked& /*link*/) { return relation({}, {}); },
            [&](const ByScope& link) {
              return relation(tag_link(scope_input(signature.ring, link.scope)), link.tag);
            },
            [&](const ByOldScope& link) {
              return relation(tag_link(old_scope_input(link.scope)), link.tag);
            },
            [&](const ByPen& link) { return relation(pen_link, link.name); },
            [&](const ByCosigning& link) {
              return relation(tag_link(cosigning_input(signature.ring, signature.message)),
                              link.tag);
            }},
      signature.link);
}

auto own_fields(const Signature& signature) {
  return [&signature](Transcript& digest) {
    digest.add("scope", bytes_of(signature.scope().value_or(""))).add("message", signature.message);
  };
}

void link_fields(Fields& /*list*/, Unlinked& /*link*/) {}
void link_fields(Fields& list, ByScope& link) {
  list.text("scope", link.scope);
  list.on_reading([&] { check_scope(link.scope); });
  list.hex("tag", link.tag);
}
void link_fields(Fields& list, ByPen& link) { list.pen_name("pen_name", link.name); }
void link_fields(Fields& list, ByCosigning& link) { list.hex("tag", link.tag); }

template <class... Links>
void choose_by_kind(std::variant<Links...>& link, Kind kind) {
  ((kind == Links::kKind ? void(link = Links()) : void()), ...);
}

Signature unproven(const Ring& ring, const Digest& message, Form form, Linkage link) {
  return {ring.summary(), cap_height_for(ring.summary(), form), message, std::move(link),
          systems::SuiteProof::of(form.suite)};
}

Signature proven(Signature signature, const SecretKey& key, ByteView pen_secret, const Ring& ring,
                 const Compute& compute, const Entropy& entropy) {
  const systems::Statement statement = statement_of(signature, ring);
  const BitString witness = witness_of(key, ring, signature.cap_height, pen_secret);
  signature.proof = statement.prove(witness, entropy, compute);
  return signature;
}

// The proof comes first, so that a wrong scope or message is only ever said of a genuine signature.
Verdict check(const Signature& signature, const systems::Statement& statement, const RingId& id,
              const Digest& message, const Scope& scope, const Compute& compute) {
  if (!statement.is_proven_by(signature.proof, compute)) return Verdict::kInvalidProof;
  if (ring_id(signature.ring) != id) return Verdict::kWrongRing;
  const Scope expected = scope ? Scope(normalized_scope(*scope)) : std::nullopt;
  if (signature.scope() != expected) return Verdict::kWrongScope;
  if (signature.message != message) return Verdict::kWrongMessage;
  return Verdict::kValid;
}

}  // namespace

void check_scope(std::string_view scope) { check_text(scope, kMaxScopeBytes, "a scope"); }

Scope Signature::scope() const {
  if (const auto* scoped = std::get_if<ByScope>(&link)) return scoped->scope;
  if (const auto* scoped = std::get_if<ByOldScope>(&link)) return scoped->scope;
  return std::nullopt;
}

std::optional<Tag> Signature::tag() const {
  const auto tag_in = [](const auto& typed) -> std::optional<Tag> {
    if constexpr (requires { typed.tag; }) return typed.tag;
    return std::nullopt;
  };
  return std::visit(tag_in, link);
}

bool Signature::has_old_tag() const {
  return std::holds_alternative<ByOldScope>(link) || (tag() && hashes_a_level(ring, cap_height));
}

Header Signature::header() const {
  return {std::visit([](const auto& typed) { return typed.kKind; }, link), proof.suite()};
}

void Signature::fields(Fields& list) {
  list.on_reading([&] { choose_by_kind(link, list.header().kind); });
  ring_fields(list, ring);
  cap_height_field(list, cap_height, ring);
  list.on_reading([&] {
    if (std::holds_alternative<ByScope>(link) && hashes_a_level(ring, cap_height))
      throw_malformed("its cap height is too small for a scoped signature");
  });
  list.hex("message_sha256", message);
  std::visit([&](auto& typed) { link_fields(list, typed); }, link);
  proof.fields(list, [&] { return relation_of(*this).shape(); });
}

systems::Statement statement_of(const Signature& signature, ByteView cap) {
  return relation_of(signature).statement(cap, own_fields(signature));
}

systems::Statement statement_of(const Signature& signature, const Ring& ring) {
  return relation_of(signature).statement(ring, own_fields(signature));
}

systems::Statement live_statement(const Ring& ring) {
  systems::Statement statement = statement_of(unproven(ring, {}, Form::kCompact, Unlinked()), ring);
  statement.digest = Transcript("live ring").add("statement", statement.digest).finish();
  return statement;
}

BitString live_witness(const SecretKey& key, const Ring& ring) {
  return witness_of(key, ring, cap_height_for(ring.summary(), Form::kCompact));
}

Signature sign(const SecretKey& key, const Ring& ring, const Digest& message, Form form,
               const Compute& compute, const Entropy& entropy) {
  return proven(unproven(ring, message, form, Unlinked()), key, {}, ring, compute, entropy);
}

Signature sign_in_scope(const SecretKey& key, const Ring& ring, const Digest& message,
                        std::string_view scope, Suite suite, const Compute& compute,
                        const Entropy& entropy) {
  const std::string normal = normalized_scope(scope);
  const ByScope link{normal, tag_of(key, scope_input(ring.summary(), normal))};
  const Form form = form_for_tags(ring.summary(), suite);
  return proven(unproven(ring, message, form, link), key, {}, ring, compute, entropy);
}

Signature sign_with_pen(const SecretKey& key, const Pen& pen, const Ring& ring,
                        const Digest& message, Form form, const Compute& compute,
                        const Entropy& entropy) {
  const PenSecret secret = pen.secret_for(key);
  return proven(unproven(ring, message, form, ByPen{pen.name}), key, secret, ring, compute,
                entropy);
}

Signature cosign(const SecretKey& key, const Ring& ring, const Digest& message, Suite suite,
                 const Compute& compute, const Entropy& entropy) {
  const ByCosigning link{tag_of(key, cosigning_input(ring.summary(), message))};
  const Form form = form_for_tags(ring.summary(), suite);
  return proven(unproven(ring, message, form, link), key, {}, ring, compute, entropy);
}

Verdict verify(const Signature& signature, const Digest& message, const Ring& ring,
               const Scope& scope, const Compute& compute) {
  if (signature.ring == ring.summary()) {
    return check(signature, statement_of(signature, ring), ring.id(), message, scope, compute);
  }
  // Another ring would differ in both hashes.
  if (signature.ring.root == ring.summary().root ||
      signature.ring.contents == ring.summary().contents) {
    return Verdict::kInvalidProof;
  }
  return Verdict::kWrongRing;
}

Verdict verify(const Signature& signature, const Digest& message, const RingId& id,
               const Scope& scope, const Compute& compute) {
  if (signature.cap_height == 0) {
    return check(signature, statement_of(signature, signature.ring.root), id, message, scope,
                 compute);
  }
  if (ring_id(signature.ring) != id) return Verdict::kWrongRing;
  throw Error(ErrorCode::kRingNeeded,
              std::string(looks_up(signature.proof.suite()) ? "a signature of suite 2"
                                                            : "a compact signature") +
                  " is checked against the ring's keys, not its id; name the ring's file");
}

}  // namespace oneof::ring
