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

Signature sign_plain(const SecretKey& key, nb::handle message, const nb::kwargs& keywords) {
  return run(message, keywords, kProving,
             [&](auto& hashed, auto& options) { return sign(key, hashed, options); });
}

Signature sign_for_ring(const SecretKey& key, const Ring& ring, nb::handle message,
                        const nb::kwargs& keywords) {
  return run(message, keywords, kSigning,
             [&](auto& hashed, auto& options) { return sign(key, ring, hashed, options); });
}

Signature sign_for_group(const SecretKey& key, const SecretKey& tracing_key, const Group& group,
                         nb::handle message, const nb::kwargs& keywords) {
  return run(message, keywords, kSigning, [&](auto& hashed, auto& options) {
    return sign(key, tracing_key, group, hashed, options);
  });
}

void verify_one(const Signature& signature, const Signers& signers, nb::handle message,
                const nb::kwargs& keywords) {
  expect_valid(run(message, keywords, kVerifying, [&](auto& hashed, auto& options) {
    return std::visit([&](auto& expected) { return verify(signature, expected, hashed, options); },
                      signers);
  }));
}

template <decltype(verify_many) check>
nb::object verify_pairs(const std::vector<Signature>& signatures, const Signers& signers,
                        const nb::iterable& messages, const nb::kwargs& keywords) {
  const std::vector<SignedMessage> all = signed_messages_of(signatures, messages);
  const auto load = [&](std::size_t i) { return all[i]; };
  return valid_batch(run(keywords, kVerifying, [&](auto& options) {
    return check(signatures.size(), load, signers, options);
  }));
}

nb::object count_cosigners(const std::vector<Signature>& signatures, const Signers& ring,
                           nb::handle message, std::size_t at_least, const nb::kwargs& keywords) {
  const auto load = [&](std::size_t i) { return signatures[i]; };
  return valid_batch(run(message, keywords, kVerifying, [&](auto& hashed, auto& options) {
    return verify_cosigned(signatures.size(), load, ring, hashed, at_least, options);
  }));
}

}  // namespace

void add_signatures(nb::module_& module) {
  nb::class_<Message>(module, "Message", nb::is_final())
      .def_static("of", message_of, "message"_a)
      .def_static("from_sha256", message_from_sha256, "digest"_a);
  file_class<Signature>(module, "Signature")
      .def_prop_ro("kind", &Signature::kind)
      .def_prop_ro("suite", [](const Signature& signature) { return name_of(signature.suite()); })
      .def_prop_ro("tag", &Signature::tag)
      .def_prop_ro("pen_name", &Signature::pen_name)
      .def_prop_ro("roster", &Signature::roster);
  // Not overloads: leaving out the ring must not give a signature that names its signer.
  module.def("sign", sign_for_ring, "key"_a, "ring"_a, "message"_a, "options"_a);
  module.def("sign_plain", sign_plain, "key"_a, "message"_a, "options"_a);
  module.def("sign_for_group", sign_for_group, "key"_a, "tracing_key"_a, "group"_a, "message"_a,
             "options"_a);
  module.def("verify", verify_one, "signature"_a, "signers"_a, "message"_a, "options"_a);
  module.def("verify_many", verify_pairs<verify_many>, "signatures"_a, "signers"_a, "messages"_a,
             "options"_a);
  module.def("verify_same_signer", verify_pairs<verify_same_signer>, "signatures"_a, "ring"_a,
             "messages"_a, "options"_a);
  module.def("verify_cosigned", count_cosigners, "signatures"_a, "ring"_a, "message"_a,
             nb::kw_only(), "at_least"_a, "options"_a);
}

}  // namespace oneof::python
