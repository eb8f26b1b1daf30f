// What a signature says, and signing.
#include "api/signatures.hpp"

#include "api/internals.hpp"
#include "api/ssh.hpp"
#include "core/base/cases.hpp"
#include "core/base/encoding.hpp"
#include "formats/attached.hpp"
#include "formats/json.hpp"

namespace oneof {
namespace {

template <class... Typed>
void decode_into(std::variant<Typed...>& signature, ByteView binary) {
  const formats::KindOfFile& kind = formats::kind_of(binary);
  formats::expect_signature(kind);
  ((formats::holds<Typed>(kind) && (signature = formats::decode<Typed>(binary), true)) || ...);
}

void add_facts(Facts& facts, const ring::PlainSignature& typed) {
  facts.signer = PublicKey{typed.signer.bytes};
}

void add_facts(Facts& facts, const ring::PenClaim& typed) {
  facts.signer = PublicKey{typed.signer.bytes};
  facts.pen_name = ring::pen_name_to_text(typed.pen_name);
}

void add_facts(Facts& facts, const ring::Signature& typed) {
  facts.ring_id = to_hex(ring::ring_id(typed.ring));
  facts.members = typed.ring.members;
  facts.scope = typed.scope();
  if (const auto tag = typed.tag()) facts.tag = to_hex(*tag);
  if (const auto* pen = std::get_if<ring::ByPen>(&typed.link))
    facts.pen_name = ring::pen_name_to_text(pen->name);
}

void add_facts(Facts& facts, const group::Signature& typed) {
  facts.group_id = to_hex(typed.roster.group);
  facts.members = typed.roster.summary.members;
  facts.roster = typed.roster.number;
  facts.tag = to_hex(typed.tag);
}

void add_facts(Facts& facts, const ssh::Signature& typed) {
  facts.ring_id = to_hex(ssh::ring_id(typed.keys));
  facts.members = static_cast<std::uint32_t>(typed.keys.size());
  facts.post_quantum = false;
  facts.ssh_keys = wrap_keys(typed.keys);
}

const ring::Pen& pen_for(const ring::Ring& ring, const WithPen& link) {
  const ring::Pen& pen = trusted_pen(link.pen, link.own_pen);
  if (link.other_ring || pen.ring == ring.id()) return pen;
  throw MendableError(ErrorCode::kUsage, Trouble::kPenOfOtherRing,
                      "the pen was made for the ring " + to_hex(pen.ring) +
                          ". Using it in another shows that you are in both, which leaves fewer "
                          "people to hide among");
}

// Refuses a pen of another roster, and says how few people are in both.
void check_pen_roster(const PublishedRing& list, const Ring& newest, const WithPen& link) {
  const auto own = list.roster_with(to_hex(trusted_pen(link.pen, link.own_pen).ring));
  if (link.other_ring || !own || *own == list.roster()) return;
  const auto in_both = std::ranges::count_if(
      list.members(own), [&](const Member& member) { return newest.contains_var(member.key); });
  throw MendableError(ErrorCode::kUsage, Trouble::kPenOfOtherRing,
                      "the pen was made for roster " + std::to_string(*own) +
                          ", and using its name in roster " + std::to_string(list.roster()) +
                          " places you among the " + std::to_string(in_both) +
                          " members who are in both");
}

}  // namespace

bool may_be_attached(ByteView start) { return formats::may_be_attached(start); }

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

Facts Signature::unverified_claims() const {
  const SignatureState& state = Internals::of(*this);
  Facts facts;
  facts.has_message = state.attached != nullptr;
  const auto describe = [&facts](const auto& typed) {
    const formats::KindOfFile& kind = formats::about(typed.header());
    facts.kind = kind.name;
    facts.description = kind.description;
    facts.suite = typed.header().suite;
    add_facts(facts, typed);
  };
  std::visit(describe, state.typed);
  return facts;
}

std::string Facts::to_json() const {
  formats::Json fields{{"kind", kind}, {"suite", about_any(suite).name}, {"members", members}};
  if (signer) fields["public_key"] = signer->to_string();
  if (ring_id) fields["ring_id"] = *ring_id;
  if (group_id) fields["group_id"] = *group_id;
  if (roster) fields["roster"] = *roster;
  if (scope) fields["scope"] = *scope;
  if (tag) fields["tag"] = *tag;
  if (pen_name) fields["pen_name"] = *pen_name;
  if (list_id) fields["list_id"] = *list_id;
  if (date) fields["date"] = *date;
  if (newest_roster) fields["newest_roster"] = *newest_roster;
  if (newest_date) fields["newest_date"] = *newest_date;
  if (!post_quantum) add_quantum_caution(fields);
  for (const SshPublicKey& key : missing_keys) fields["missing_keys"].push_back(key.fingerprint());
  return formats::dump_json(fields);
}

Digest digest_of(const Signature& signature) {
  const auto encode = [](const auto& typed) { return typed.encode(); };
  return sha256(std::visit(encode, Internals::of(signature).typed));
}

Signature sign_plain(const SecretKey& key, const Message& message, const PlainSigning& options) {
  return wrap_signature({ring::sign_plain(Internals::of(key).key, {message.sha256}, options.suite,
                                          compute_of(options))});
}

Signature sign(const SecretKey& key, const Ring& ring, const Message& message,
               const RingSigning& options) {
  const ring::SecretKey& secret = Internals::of(key).key;
  const ring::Ring& members = ring_of(ring);
  const Digest digest{message.sha256};
  const Compute compute = compute_of(options);
  const ring::Form form{options.suite.value_or(Suite::kKkw), options.compact};
  const Suite for_tags = options.suite.value_or(Suite::kVole);
  const Cases sign_linked{
      [&](Unlinked) { return ring::sign(secret, members, digest, form, compute); },
      [&](const InScope& link) {
        return ring::sign_in_scope(secret, members, digest, link.scope, for_tags, compute);
      },
      [&](const WithPen& link) {
        return ring::sign_with_pen(secret, pen_for(members, link), members, digest, form, compute);
      },
      [&](Cosigning) { return ring::cosign(secret, members, digest, for_tags, compute); }};
  return wrap_signature({std::visit(sign_linked, options.link)});
}

Signature sign(const SecretKey& key, const PublishedRing& list, const Message& message,
               const RingSigning& options) {
  const Ring newest = list.ring(std::nullopt, {options.threads});
  if (const auto* link = std::get_if<WithPen>(&options.link)) check_pen_roster(list, newest, *link);
  return sign(key, newest, message, options);
}

Signature sign(const SecretKey& key, const SecretKey& tracing_key, const Group& group,
               const Message& message, const GroupSigning& options) {
  const group::MemberKeys keys{Internals::of(tracing_key).key, Internals::of(key).key};
  const Compute compute = compute_of(options);
  return wrap_signature({group::sign(keys, *Internals::of(group).roster(group.roster(), compute),
                                     {message.sha256}, {options.suite, options.compact}, compute)});
}

}  // namespace oneof
