// Messages, signing and verifying.
#include <algorithm>

#include "bindings/python/module.hpp"

namespace oneof::python {
namespace {

Message message_from_sha256(nb::handle digest) {
  const Borrowed bytes(digest, Borrowed::kBytes);
  Message message;
  std::ranges::copy(bytes.exactly_32_bytes(), message.sha256.begin());
  return message;
}

Signature sign_openly(const SecretKey& key, nb::handle message, const nb::kwargs& keywords) {
  return run(message, options_of<PlainSigning>(keywords),
             [&](auto& hashed, auto& options) { return sign_plain(key, hashed, options); });
}

Signature sign_for_ring(const SecretKey& key, const RingToSignFor& ring, nb::handle message,
                        const nb::kwargs& keywords) {
  return sign_linked(key, ring, message, keywords, {});
}

Signature sign_for_group(const SecretKey& key, const SecretKey& tracing_key, const Group& group,
                         nb::handle message, const nb::kwargs& keywords) {
  return run(message, options_of<GroupSigning>(keywords), [&](auto& hashed, auto& options) {
    return sign(key, tracing_key, group, hashed, options);
  });
}

nb::object verify_one(const Signature& signature, const Signers& signers, nb::handle message,
                      const nb::kwargs& keywords) {
  return shown_by(run(message, verifier_of(signers, keywords), [&](auto& hashed, auto& verifier) {
    return verify(signature, verifier, hashed);
  }));
}

nb::object verify_pairs(const std::vector<Signature>& signatures, const Signers& signers,
                        const nb::iterable& messages, const nb::kwargs& keywords) {
  const Verifier verifier = verifier_of(signers, keywords);
  const std::vector<SignedMessage> all = signed_messages_of(signatures, messages);
  Interrupts interrupts;
  const auto load = interrupts.loader_of(all);
  return valid_batch(without_gil([&] { return verify_many(all.size(), load, verifier); }));
}

nb::object verify_one_signer(const std::vector<Signature>& signatures, const Signers& ring,
                             const nb::iterable& messages, const nb::kwargs& keywords) {
  const auto wanted = any_options(keywords).for_ring<RingDemands>(ring);
  const std::vector<SignedMessage> all = signed_messages_of(signatures, messages);
  Interrupts interrupts;
  const auto load = interrupts.loader_of(all);
  return valid_batch(without_gil(
      [&] { return verify_same_signer(all.size(), load, wanted.first, wanted.second); }));
}

nb::object count_cosigners(const std::vector<Signature>& signatures, const Signers& ring,
                           nb::handle message, std::size_t at_least, const nb::kwargs& keywords) {
  Interrupts interrupts;
  const auto load = interrupts.loader_of(signatures);
  return valid_batch(run(message, any_options(keywords).for_ring<CosignerDemands>(ring),
                         [&](auto& hashed, auto& wanted) {
                           return verify_cosigned(signatures.size(), load, wanted.first, hashed,
                                                  at_least, wanted.second);
                         }));
}

template <auto field>
auto claimed(const Signature& signature) {
  return signature.unverified_claims().*field;
}

}  // namespace

Signature sign_linked(const SecretKey& key, const RingToSignFor& ring, nb::handle message,
                      const nb::kwargs& keywords, const RingSigning& linked) {
  return run(message, options_of(keywords, linked), [&](auto& hashed, auto& options) {
    return std::visit([&](auto& among) { return sign(key, among, hashed, options); }, ring);
  });
}

void add_signatures(nb::module_& module) {
  nb::class_<Message>(module, "Message", nb::is_final())
      .def_static("of", message_of, "message"_a)
      .def_static("from_sha256", message_from_sha256, "digest"_a);
  file_class<Signature>(module, "Signature")
      .def_prop_ro("kind", claimed<&Facts::kind>)
      .def_prop_ro(
          "suite",
          [](const Signature& signature) { return stable_name(claimed<&Facts::suite>(signature)); })
      .def_prop_ro("tag", claimed<&Facts::tag>)
      .def_prop_ro("pen_name", claimed<&Facts::pen_name>)
      .def_prop_ro("roster", claimed<&Facts::roster>);
  // Not overloads: leaving out the ring must not give a signature that names its signer.
  module.def("sign", sign_for_ring, "key"_a, "ring"_a, "message"_a, "options"_a);
  module.def("sign_plain", sign_openly, "key"_a, "message"_a, "options"_a);
  module.def("sign_for_group", sign_for_group, "key"_a, "tracing_key"_a, "group"_a, "message"_a,
             "options"_a);
  module.def("verify", verify_one, "signature"_a, "signers"_a, "message"_a, "options"_a);
  module.def("verify_many", verify_pairs, "signatures"_a, "signers"_a, "messages"_a, "options"_a);
  module.def("verify_same_signer", verify_one_signer, "signatures"_a, "ring"_a, "messages"_a,
             "options"_a);
  module.def("verify_cosigned", count_cosigners, "signatures"_a, "ring"_a, "message"_a,
             nb::kw_only(), "at_least"_a, "options"_a);
}

}  // namespace oneof::python
