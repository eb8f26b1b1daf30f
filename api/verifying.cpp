// What a verifier accepts (spec 8.6 and 11). Every client gets its verdicts from here.
#include "api/internals.hpp"
#include "api/ssh.hpp"
#include "core/base/cases.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"

namespace oneof {
namespace {

std::string checked_pen_name(std::string_view text) {
  const auto name = ring::pen_name_from_text(lower_case(without_margins(text)));
  if (!name) throw_malformed("that is not a pen name: its start, length or checksum is wrong");
  return ring::pen_name_to_text(*name);
}

template <class Demands>
VerifierState state_for(decltype(VerifierState::signers) signers, const Demands& demands) {
  if (demands.suite_only) about(*demands.suite_only);  // Throws if there is no such suite.
  return {std::move(signers), demands.threads, demands.suite_only};
}

bool is_expected_kind(const Signature& signature, const VerifierState& verifier) {
  if (std::holds_alternative<Group>(verifier.signers))
    return signature_as<group::Signature>(signature) != nullptr;
  if (std::holds_alternative<SshRing>(verifier.signers))
    return signature_as<ssh::Signature>(signature) != nullptr;
  if (std::holds_alternative<PublicKey>(verifier.signers)) {
    return verifier.pen_name ? signature_as<ring::PenClaim>(signature) != nullptr
                             : signature_as<ring::PlainSignature>(signature) != nullptr;
  }
  const auto* typed = signature_as<ring::Signature>(signature);
  if (typed == nullptr) return false;
  if (verifier.is_cosignature) return std::holds_alternative<ring::ByCosigning>(typed->link);
  // With both scoped kinds, a member could sign once in each.
  return !verifier.takes_old_tags || !std::holds_alternative<ring::ByScope>(typed->link);
}

bool is_compact(const Signature& signature, Suite suite) {
  if (const auto* typed = signature_as<ring::Signature>(signature))
    return typed->cap_height == ring::max_cap_height(typed->ring, suite);
  const auto& typed = std::get<group::Signature>(Internals::of(signature).typed);
  return typed.cap_height == ring::max_cap_height(typed.roster.summary, suite);
}

// The roster that a group signature is checked against.
auto roster_for(const group::Signature& signature, const VerifierState& verifier,
                const Compute& compute) {
  const auto& group = std::get<Group>(verifier.signers);
  const std::uint32_t named = std::min(signature.roster.number, group.roster());
  return Internals::of(group).roster(verifier.roster.value_or(named), compute);
}

const PublishedRing* list_of(const VerifierState& verifier) {
  const auto* ring = std::get_if<RingSigners>(&verifier.signers);
  return ring != nullptr ? std::get_if<PublishedRing>(ring) : nullptr;
}

// The roster of a published ring that a signature names, or the demanded one. It is 0 for none.
std::uint32_t roster_in(const PublishedRing& list, const ring::Signature& signature,
                        const VerifierState& verifier) {
  const PublishedRingState& state = Internals::of(list);
  const std::uint32_t demanded = verifier.roster.value_or(list.roster());
  if (state.file.history.rosters[demanded] == signature.ring) return demanded;
  const auto found = state.newest_with.find(ring::ring_id(signature.ring));
  return found == state.newest_with.end() ? 0 : found->second;
}

Verdict check_ring_proof(const ring::Signature& signature, const VerifierState& verifier,
                         const Digest& message, const Compute& compute) {
  const auto against = [&](const auto& members) {
    return ring::verify(signature, message, members, verifier.scope, compute);
  };
  const auto& signers = std::get<RingSigners>(verifier.signers);
  if (const auto* keys = std::get_if<Ring>(&signers)) return against(ring_of(*keys));
  if (const auto* id = std::get_if<RingId>(&signers)) return against(Internals::of(*id).id);
  const auto& list = std::get<PublishedRing>(signers);
  const std::uint32_t number = roster_in(list, signature, verifier);
  if (number == 0) return Verdict::kWrongRing;
  // A member has another tag in each roster, and so could be counted once in each.
  const bool takes_one_roster = verifier.roster || signature.tag();
  if (takes_one_roster && number != verifier.roster.value_or(list.roster()))
    return Verdict::kWrongRoster;
  const auto keys = Internals::of(list).ring(number, compute);
  keys->refuse_zero_key();
  return against(*keys);
}

// Spec 12.4.
Verdict check_ssh_proof(const ssh::Signature& signature, const VerifierState& verifier,
                        const Digest& message, const Compute& compute) {
  if (!ssh::has_valid_proof(signature, compute.threads)) return Verdict::kInvalidProof;
  const auto& listed = Internals::of(std::get<SshRing>(verifier.signers)).list.keys;
  const bool has_right_keys = verifier.takes_subset ? std::ranges::includes(listed, signature.keys)
                                                    : listed == signature.keys;
  if (!has_right_keys) return Verdict::kWrongRing;
  return signature.message == message ? Verdict::kValid : Verdict::kWrongMessage;
}

// The proof, and the signers, scope and message that it is about.
Verdict check_proof(const Signature& signature, const VerifierState& verifier,
                    const Digest& message, const Compute& compute) {
  const Cases check{[&](const ring::Signature& typed) {
                      return check_ring_proof(typed, verifier, message, compute);
                    },
                    [&](const group::Signature& typed) {
                      return group::verify(typed, message, *roster_for(typed, verifier, compute),
                                           compute);
                    },
                    [&](const ssh::Signature& typed) {
                      return check_ssh_proof(typed, verifier, message, compute);
                    },
                    [&](const auto& by_one_key) {
                      return ring::verify(by_one_key, message,
                                          {std::get<PublicKey>(verifier.signers).bytes}, compute);
                    }};
  return std::visit(check, Internals::of(signature).typed);
}

bool fits_attachment(const Signature& signature, const Message& message) {
  const auto& attached = Internals::of(signature).attached;
  return !attached || Message::of(text_of(*attached)).sha256 == message.sha256;
}

bool has_old_tag(const Signature& signature) {
  const auto* typed = signature_as<ring::Signature>(signature);
  return typed != nullptr && typed->has_old_tag();
}

// Adds what the verifier's group or published ring says of a genuine signature's roster.
void add_roster_facts(Facts& facts, const Signature& signature, const VerifierState& verifier) {
  const ring::Chain* history = nullptr;
  if (const auto* group = std::get_if<Group>(&verifier.signers)) history = &history_of(*group);
  if (const PublishedRing* list = list_of(verifier)) {
    history = &Internals::of(*list).file.history;
    facts.list_id = list->id();
    facts.roster = roster_in(*list, *signature_as<ring::Signature>(signature), verifier);
  }
  if (history == nullptr) return;
  facts.date = date_of(*history, facts.roster.value());
  facts.newest_roster = history->newest();
  facts.newest_date = date_of(*history, history->newest());
}

bool may_be_by_revoked(const Signature& signature, std::uint32_t roster,
                       const VerifierState& verifier) {
  if (verifier.roster) return false;
  if (const PublishedRing* list = list_of(verifier)) return Internals::of(*list).losses[roster];
  const GroupState& group = Internals::of(std::get<Group>(verifier.signers));
  if (!group.has_lost_members(roster)) return false;
  const Digest digest = digest_of(signature);
  const auto lists_it = [&](const group::Seal& seal) { return seal.lists(digest); };
  return std::ranges::none_of(group.file.seals, lists_it) &&
         !(verifier.seal && lists_it(Internals::of(*verifier.seal).seal));
}

}  // namespace

Verifier::Verifier(const PublicKey& signer, const KeyDemands& demands) {
  VerifierState state = state_for(signer, demands);
  if (demands.pen_name) state.pen_name = checked_pen_name(*demands.pen_name);
  state_ = std::make_shared<VerifierState>(std::move(state));
}

Verifier::Verifier(const RingSigners& ring, const RingDemands& demands) {
  if (const auto* keys = std::get_if<Ring>(&ring)) keys->check_is_safe();
  VerifierState state = state_for(ring, demands);
  if (const auto* one = std::get_if<OneRoster>(&ring)) {
    one->list.ring(one->number, {demands.threads}).check_is_safe();
    state.signers = RingSigners(one->list);
    state.roster = one->number;
  }
  state.is_compact = demands.compact_only;
  state.takes_old_tags = demands.old_tags;
  if (const auto* scoped = std::get_if<InScope>(&demands.expect)) {
    ring::check_scope(scoped->scope);
    state.scope = scoped->scope;
  }
  if (const auto* pen = std::get_if<PenName>(&demands.expect))
    state.pen_name = checked_pen_name(pen->name);
  state_ = std::make_shared<VerifierState>(std::move(state));
}

Verifier::Verifier(const Group& group, const GroupDemands& demands) {
  VerifierState state = state_for(group, demands);
  state.is_compact = demands.compact_only;
  state.opening = demands.opening;
  std::visit(Cases{[&](const SafeRosters& safe) { state.seal = safe.seal; },
                   [&](NewestRoster) { state.roster = group.roster(); },
                   [&](RosterNumber named) { state.roster = named.number; }},
             demands.accept);
  // Building a roster checks it against the group's records. Unless one roster is demanded we build
  // the newest, which shows that the records hide no revocation.
  Internals::of(group).roster(state.roster.value_or(group.roster()), compute_of(demands));
  if (state.seal) Internals::of(*state.seal).seal.check_branch(history_of(group));
  state_ = std::make_shared<VerifierState>(std::move(state));
}

Verifier::Verifier(const SshRing& ring, const SshDemands& demands) {
  check_can_hide(ring);
  state_ = std::make_shared<VerifierState>(
      VerifierState{.signers = ring, .threads = demands.threads, .takes_subset = demands.subset});
}

// The checks are in the order of spec 11. The proof comes early, so that the later verdicts are
// given only for a genuine signature. The opening comes last, because its verdict says that the
// signature itself is valid.
Verified verify(const Signature& signature, const VerifierState& verifier, const Message& message,
                const Compute& compute) {
  Facts facts = signature.unverified_claims();
  if (!is_expected_kind(signature, verifier)) return {Verdict::kWrongKind};
  if (verifier.suite && facts.suite != verifier.suite) return {Verdict::kWrongSuite};
  if (verifier.is_compact && !is_compact(signature, facts.suite)) return {Verdict::kNotCompact};
  const Verdict verdict = check_proof(signature, verifier, {message.sha256}, compute);
  if (verdict != Verdict::kValid) return {verdict};
  if (verifier.pen_name && facts.pen_name != verifier.pen_name) return {Verdict::kWrongPenName};
  if (!fits_attachment(signature, message)) return {Verdict::kWrongMessage};
  if (has_old_tag(signature) && !verifier.takes_old_tags) return {Verdict::kOldTag};
  add_roster_facts(facts, signature, verifier);
  if (const auto* ring = std::get_if<SshRing>(&verifier.signers))
    facts.missing_keys = keys_only_in(ring->keys(), facts.ssh_keys);
  if (facts.roster && may_be_by_revoked(signature, *facts.roster, verifier))
    return {Verdict::kSinceRevoked};
  if (verifier.opening) {
    const auto& typed = std::get<group::Signature>(Internals::of(signature).typed);
    const Verdict opened = group::verify(Internals::of(*verifier.opening).proof, typed,
                                         *roster_for(typed, verifier, compute), compute);
    if (opened != Verdict::kValid) return {opened};
    facts.signer = verifier.opening->signer();
  }
  return {Verdict::kValid, std::move(facts)};
}

Verified verify(const Signature& signature, const Verifier& verifier, const Message& message) {
  const VerifierState& state = Internals::of(verifier);
  return verify(signature, state, message, compute_of(state));
}

}  // namespace oneof
