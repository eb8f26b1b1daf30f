// Groups, joining and opening.
#include "bindings/python/module.hpp"
#include "bindings/wiped_text.hpp"

namespace oneof::python {
namespace {

Group create_group(std::string_view name, const SecretKey& manager, const nb::kwargs& keywords) {
  return run(options_of(keywords),
             [&](auto& options) { return Group::create(name, manager, options); });
}

Group decode_group(nb::handle data, const nb::kwargs& keywords) {
  const Borrowed file(data);
  return run(options_of(keywords),
             [&](auto& options) { return Group::decode(file.view(), options); });
}

nb::tuple admit_members(const Group& group, const SecretKey& manager, const nb::iterable& members,
                        const std::optional<SecretKey>& seed, const nb::kwargs& keywords) {
  const std::vector<PublicKey> keys = public_keys_of(members);
  const Admitted admitted = run(options_of(keywords, Admitting{.seed = seed}), [&](auto& options) {
    return admit(group, manager, keys, options);
  });
  return nb::make_tuple(admitted.group, admitted.tracing_keys);
}

Group revoke_members(const Group& group, const SecretKey& manager, const nb::iterable& members,
                     const nb::kwargs& keywords) {
  const std::vector<PublicKey> keys = public_keys_of(members);
  return run(options_of(keywords),
             [&](auto& options) { return revoke(group, manager, keys, options); });
}

nb::tuple renew_group(const Group& group, const SecretKey& manager, const nb::kwargs& keywords) {
  const Renewed renewed =
      run(options_of(keywords), [&](auto& options) { return renew(group, manager, options); });
  return nb::make_tuple(renewed.group, renewed.manager, renewed.seed, renewed.tracing_keys);
}

using AnyHistory = std::variant<Group, PublishedRing>;

void check_history(const AnyHistory& offered, const AnyHistory& known) {
  if (offered.index() != known.index())
    throw nb::type_error("expected two groups, or two published rings");
  const auto check = [&]<class History>(const History& newer) {
    check_continues(newer, std::get<History>(known));
  };
  without_gil([&] { std::visit(check, offered); });
}

nb::tuple deal_group(std::string_view name, std::size_t size, const nb::kwargs& keywords) {
  const Dealt dealt =
      run(options_of(keywords), [&](auto& options) { return deal(name, size, options); });
  return nb::make_tuple(dealt.group, dealt.manager, dealt.member_keys, dealt.tracing_keys);
}

Opening open_signature(const Signature& signature, const Group& group, nb::handle message,
                       const std::vector<SecretKey>& tracing_keys, const nb::kwargs& keywords) {
  const Traced traced =
      run(message, options_of<Tracing>(keywords), [&](auto& hashed, auto& options) {
        return trace(signature, group, hashed, tracing_keys, options);
      });
  expect_valid(traced.verdict);
  return traced.opening.value();
}

nb::object verify_opening(const Opening& opening, const Signature& signature, const Group& group,
                          nb::handle message, const nb::kwargs& keywords) {
  const auto demands = options_of(keywords, GroupDemands{.opening = opening});
  return shown_by(run(message, demands, [&](auto& hashed, auto& options) {
    return verify(signature, {group, options}, hashed);
  }));
}

JoinRequest create_request(const SecretKey& key, const Group& group, std::string_view name,
                           const nb::kwargs& keywords) {
  return run(options_of(keywords),
             [&](auto& options) { return JoinRequest::create(key, group, name, options); });
}

nb::tuple applicant_of(const JoinRequest& request, const Group& group, bool allow_readmission,
                       const nb::kwargs& keywords) {
  const auto demands = options_of(keywords, RequestDemands{.readmit = allow_readmission});
  const Applicant applicant = without_gil([&] { return check_request(request, group, demands); });
  return nb::make_tuple(applicant.key, applicant.name);
}

nb::tuple issue(const Group& group, const PublicKey& member, const SecretKey& tracing_key,
                bool slim) {
  const Issued issued =
      without_gil([&] { return issue_credential(group, member, tracing_key, {.slim = slim}); });
  return nb::make_tuple(issued.credential, issued.code);
}

nb::tuple redeem_credential(const Credential& credential, const OneTimeCode& code,
                            const std::optional<Group>& known, const nb::kwargs& keywords) {
  const Membership membership =
      run(options_of(keywords, Redeeming{.known = known}),
          [&](auto& options) { return redeem(credential, code, options); });
  return nb::make_tuple(membership.group, membership.member, membership.tracing_key);
}

std::vector<SecretKey> recover_keys(const std::vector<SecretKey>& seeds, const Group& group,
                                    const nb::kwargs& keywords) {
  return run(options_of(keywords),
             [&](auto& options) { return tracing_keys_from(seeds, group, options); });
}

Seal decode_seal(nb::handle data, const Group& group, const nb::kwargs& keywords) {
  const Borrowed file(data);
  return run(options_of(keywords),
             [&](auto& options) { return Seal::decode(file.view(), group, options); });
}

nb::tuple seal_signatures(const Group& group, const SecretKey& manager,
                          const std::vector<Signature>& signatures, const nb::iterable& messages,
                          const std::vector<Seal>& earlier, const nb::kwargs& keywords) {
  const std::vector<SignedMessage> all = signed_messages_of(signatures, messages);
  const auto load = [&](std::size_t i) { return all[i]; };
  const Sealed sealed = run(options_of<Sealing>(keywords), [&](auto& options) {
    return seal(group, manager, earlier, all.size(), load, options);
  });
  return nb::make_tuple(sealed.seal, failures_in(sealed.batch.results));
}

nb::str reveal_code(const OneTimeCode& code) {
  return nb::str(bindings::WipedText(code.to_string()).text().c_str());
}

}  // namespace

void add_groups(nb::module_& module) {
  nb::class_<Group>(module, "Group", nb::is_final())
      .def_static("create", create_group, "name"_a, "manager"_a, "options"_a)
      .def("encode", encode<Group>, "form"_a = "armor")
      .def_static("decode", decode_group, "data"_a, "options"_a)
      .def_prop_ro("id", &Group::id)
      .def_prop_ro("roster", &Group::roster)
      .def_prop_ro("roster_id", &Group::roster_id)
      .def_prop_ro("date", &Group::date)
      .def_prop_ro("members", &Group::members)
      .def("check_id", &Group::check_id, "id"_a)
      .def("with_seal", &Group::with_seal, "seal"_a);
  module.def("check_continues", check_history, "offered"_a, "known"_a);
  module.def("renew", renew_group, "group"_a, "manager"_a, "options"_a);
  module.def("reconcile", reconcile, "offered"_a, "known"_a, nb::call_guard<ReleasedGil>());
  module.def("admit", admit_members, "group"_a, "manager"_a, "members"_a, nb::kw_only(),
             "seed"_a = nb::none(), "options"_a);
  module.def("tracing_keys_from", recover_keys, "seeds"_a, "group"_a, "options"_a);
  module.def("revoke", revoke_members, "group"_a, "manager"_a, "members"_a, "options"_a);
  module.def("deal", deal_group, "name"_a, "size"_a, "options"_a);

  nb::class_<Seal>(module, "Seal", nb::is_final())
      .def("encode", encode<Seal>, "form"_a = "armor")
      .def_static("decode", decode_seal, "data"_a, "group"_a, "options"_a);
  module.def("seal", seal_signatures, "group"_a, "manager"_a, "signatures"_a, "messages"_a,
             nb::kw_only(), "earlier"_a = nb::tuple(), "options"_a);

  file_class<Opening>(module, "Opening").def_prop_ro("signer", &Opening::signer);
  module.def("open_signature", open_signature, "signature"_a, "group"_a, "message"_a,
             "tracing_keys"_a, "options"_a);
  module.def("verify_opening", verify_opening, "opening"_a, "signature"_a, "group"_a, "message"_a,
             "options"_a);

  file_class<JoinRequest>(module, "JoinRequest")
      .def_static("create", create_request, "key"_a, "group"_a, "name"_a, "options"_a);
  file_class<Credential>(module, "Credential");
  nb::class_<OneTimeCode>(module, "OneTimeCode", nb::is_final())
      .def_static("parse", &OneTimeCode::parse, "text"_a)
      .def("reveal", reveal_code);
  module.def("check_request", applicant_of, "request"_a, "group"_a, nb::kw_only(),
             "allow_readmission"_a = false, "options"_a);
  module.def("issue_credential", issue, "group"_a, "member"_a, "tracing_key"_a, nb::kw_only(),
             "slim"_a = false);
  module.def("redeem", redeem_credential, "credential"_a, "code"_a, nb::kw_only(),
             "known"_a = nb::none(), "options"_a);
}

}  // namespace oneof::python
