// Groups, their signatures and their opening.
#include "api/internals.hpp"
#include "core/base/encoding.hpp"
#include "group/manager.hpp"

namespace oneof {
namespace {

Group wrap_group(group::GroupFile file, const Compute& compute) {
  group::Roster newest = file.history.roster(file.history.newest(), compute);
  return Internals::wrap<Group>(GroupState{std::move(file), std::move(newest)});
}

std::vector<SecretKey> wrap_keys(const std::vector<ring::SecretKey>& keys) {
  std::vector<SecretKey> wrapped;
  std::ranges::transform(keys, std::back_inserter(wrapped), wrap_key);
  return wrapped;
}

void expect_newest_roster(const Group& group, const Options& options) {
  if (options.roster.value_or(group.roster()) != group.roster())
    throw Error(ErrorCode::kUsage, "signing, admitting and revoking use the newest roster");
}

group::History history_to_extend(const Group& group, const SecretKey& manager,
                                 const Options& options) {
  refuse_scope(options);
  expect_newest_roster(group, options);
  const group::History& history = Internals::of(group).file.history;
  if (manager.public_key().bytes != history.manager.bytes) {
    throw Error(ErrorCode::kNotManager, "that is not the key of this group's manager");
  }
  return history;
}

Group signed_group(group::History history, const SecretKey& manager, const Compute& compute) {
  return wrap_group(group::GroupFile::sign(std::move(history), Internals::of(manager).key, compute),
                    compute);
}

// The newest roster is at hand; an older one is built.
template <class Use>
auto with_roster(const Group& group, std::uint32_t number, const Compute& compute, Use use) {
  const GroupState& state = Internals::of(group);
  return number == group.roster() ? use(state.newest)
                                  : use(state.file.history.roster(number, compute));
}

// `opening` may be null.
Verdict verify_for_group(const group::OpeningProof* opening, const Signature& signature,
                         const Group& group, const Message& message, const Options& options) {
  refuse_scope(options);
  const auto* typed = signature_as<group::Signature>(signature);
  if (typed == nullptr) return Verdict::kWrongKind;
  const Compute compute = compute_of(options);
  return with_roster(
      group, options.roster.value_or(group.roster()), compute, [&](const group::Roster& roster) {
        return opening != nullptr
                   ? group::verify(*opening, *typed, {message.sha256}, roster, compute)
                   : group::verify(*typed, {message.sha256}, roster, compute);
      });
}

// Zero where a key is missing.
std::vector<ring::SecretKey> in_roster_order(const std::vector<SecretKey>& given,
                                             const group::Roster& roster, const Compute& compute) {
  std::vector<ring::SecretKey> keys;
  keys.reserve(given.size());
  for (const SecretKey& key : given) keys.push_back(Internals::of(key).key);
  const std::vector<ring::PublicKey> tracing = ring::public_keys_of(keys, compute);
  const auto entries = roster.entries();
  std::vector<ring::SecretKey> ordered(entries.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto found = std::ranges::lower_bound(entries, tracing[i], {}, &group::Entry::tracing);
    if (found != entries.end() && found->tracing == tracing[i]) {
      ordered[static_cast<std::size_t>(found - entries.begin())] = keys[i];
    }
  }
  return ordered;
}

}  // namespace

Group Group::create(std::string_view name, const SecretKey& manager, const Options& options) {
  return signed_group(group::found_group(name, {manager.public_key().bytes}), manager,
                      compute_of(options));
}

Group Group::decode(std::string_view file, const Options& options) {
  group::GroupFile decoded = group::GroupFile::decode(storage::to_binary(copy_of(file)));
  decoded.check_signature(compute_of(options));
  return wrap_group(std::move(decoded), compute_of(options));
}

std::string Group::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).file.encode(), encoding);
}

std::string Group::id() const { return to_hex(Internals::of(*this).file.history.id()); }

std::uint32_t Group::roster() const { return Internals::of(*this).file.history.newest(); }

std::vector<PublicKey> Group::members() const {
  std::vector<PublicKey> keys;
  for (const group::Entry& entry : Internals::of(*this).newest.entries())
    keys.push_back({entry.member.bytes});
  return keys;
}

Opening Opening::decode(std::string_view file) {
  return Internals::wrap<Opening>(
      OpeningState{group::OpeningProof::decode(storage::to_binary(copy_of(file)))});
}

std::string Opening::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).proof.encode(), encoding);
}

PublicKey Opening::signer() const { return {Internals::of(*this).proof.entry.member.bytes}; }

Signature sign(const SecretKey& key, const SecretKey& tracing_key, const Group& group,
               const Message& message, const Options& options) {
  refuse_scope(options);
  expect_newest_roster(group, options);
  return Internals::wrap<Signature>(SignatureState{group::sign(
      {Internals::of(tracing_key).key, Internals::of(key).key}, Internals::of(group).newest,
      {message.sha256}, form_of(options), compute_of(options))});
}

Verdict verify(const Signature& signature, const Group& group, const Message& message,
               const Options& options) {
  return verify_for_group(nullptr, signature, group, message, options);
}

Verdict verify(const Opening& opening, const Signature& signature, const Group& group,
               const Message& message, const Options& options) {
  return verify_for_group(&Internals::of(opening).proof, signature, group, message, options);
}

Admitted admit(const Group& group, const SecretKey& manager, const std::vector<PublicKey>& members,
               const Options& options) {
  group::History history = history_to_extend(group, manager, options);
  const auto tracing_keys = group::admit(history, unwrap_keys(members), compute_of(options));
  return {signed_group(std::move(history), manager, compute_of(options)), wrap_keys(tracing_keys)};
}

Group revoke(const Group& group, const SecretKey& manager, const std::vector<PublicKey>& members,
             const Options& options) {
  group::History history = history_to_extend(group, manager, options);
  group::revoke(history, unwrap_keys(members), compute_of(options));
  return signed_group(std::move(history), manager, compute_of(options));
}

std::optional<Opening> open(const Signature& signature, const Group& group, const Message& message,
                            const std::vector<SecretKey>& tracing_keys, const Options& options) {
  const auto* typed = signature_as<group::Signature>(signature);
  refuse_scope(options);
  if (typed == nullptr || typed->roster.number > group.roster()) return std::nullopt;
  if (options.roster.value_or(typed->roster.number) != typed->roster.number) return std::nullopt;
  const Compute compute = compute_of(options);
  return with_roster(
      group, typed->roster.number, compute,
      [&](const group::Roster& roster) -> std::optional<Opening> {
        if (group::verify(*typed, {message.sha256}, roster, compute) != Verdict::kValid)
          return std::nullopt;
        const std::vector<ring::SecretKey> keys = in_roster_order(tracing_keys, roster, compute);
        const auto signer = group::find_signer(*typed, roster, keys, compute);
        if (!signer)
          throw Error(ErrorCode::kNotFound, "the signer's tracing key is not among those given");
        return Internals::wrap<Opening>(OpeningState{
            group::prove_opening(*typed, roster.entries()[*signer], keys[*signer], compute)});
      });
}

Dealt deal(std::string_view name, std::size_t size, const Options& options) {
  group::DealtGroup dealt = group::deal_group(name, size, compute_of(options));
  return {wrap_group(std::move(dealt.file), compute_of(options)), wrap_key(dealt.manager),
          wrap_keys(dealt.member_keys), wrap_keys(dealt.tracing_keys)};
}

}  // namespace oneof
