// Attached messages, pen names and co-signing.
#include "bindings/python/module.hpp"
#include "bindings/wiped_text.hpp"

namespace oneof::python {
namespace {

Signature attach_message(const Signature& signature, nb::handle message) {
  const Borrowed bytes(message, Borrowed::kBytes);
  return without_gil([&] { return attach(signature, bytes.view()); });
}

nb::bytes extract_message(const Signature& signature, const Signers& signers,
                          const nb::kwargs& keywords) {
  const Extracted extracted = run(verifier_of(signers, keywords),
                                  [&](auto& verifier) { return extract(signature, verifier); });
  expect_valid(extracted.verdict);
  return bytes_of(extracted.message.value());
}

nb::list blocks_of(nb::handle data) {
  const Borrowed file(data);
  nb::list blocks;
  for (std::string& block : without_gil([&] { return split_blocks(file.view()); })) {
    blocks.append(bytes_of(bindings::WipedText(std::move(block)).text()));
  }
  return blocks;
}

nb::bytes encode_pen(const Pen& pen, nb::handle passphrase) {
  const Borrowed phrase(passphrase);
  return bytes_of(without_gil([&] { return pen.encode(phrase.view()); }));
}

Signature sign_as_pen(const SecretKey& key, const Pen& pen, const RingToSignFor& ring,
                      nb::handle message, bool allow_other_ring, const nb::kwargs& keywords) {
  return sign_linked(key, ring, message, keywords, {.link = WithPen{pen, allow_other_ring}});
}

Signature claim(const SecretKey& key, const Pen& pen, nb::handle message,
                const nb::kwargs& keywords) {
  return run(message, options_of<Claiming>(keywords), [&](auto& hashed, auto& options) {
    return claim_pen_name(key, pen, hashed, options);
  });
}

Signature sign_with_others(const SecretKey& key, const RingToSignFor& ring, nb::handle message,
                           const nb::kwargs& keywords) {
  return sign_linked(key, ring, message, keywords, {.link = Cosigning()});
}

}  // namespace

void add_letters(nb::module_& module) {
  nb::class_<Pen>(module, "Pen", nb::is_final())
      .def_static("create", &Pen::create, "owner"_a, "ring"_a)
      .def_prop_ro("name", &Pen::name)
      .def("encode", encode_pen, nb::kw_only(), "passphrase"_a)
      .def_static("decode", decode_secret<Pen>, "data"_a, nb::kw_only(), "passphrase"_a);
  module.def("attach", attach_message, "signature"_a, "message"_a);
  module.def("extract", extract_message, "signature"_a, "signers"_a, "options"_a);
  module.def("split_blocks", blocks_of, "data"_a);
  module.def("sign_with_pen", sign_as_pen, "key"_a, "pen"_a, "ring"_a, "message"_a, nb::kw_only(),
             "allow_other_ring"_a = false, "options"_a);
  module.def("claim_pen_name", claim, "key"_a, "pen"_a, "message"_a, "options"_a);
  module.def("cosign", sign_with_others, "key"_a, "ring"_a, "message"_a, "options"_a);
}

}  // namespace oneof::python
