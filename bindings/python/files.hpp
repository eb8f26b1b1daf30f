// The methods that classes with a file share.
#pragma once

#include "bindings/python/results.hpp"

namespace oneof::python {

// The method `encode` of each class that has a public file.
template <class Value>
nb::bytes encode(const Value& value, std::string_view form) {
  return bytes_of(without_gil([&] { return value.encode(encoding_named(form)); }));
}

// The method `decode` of each class that has an encrypted file.
template <class Value>
Value decode_secret(nb::handle data, nb::handle passphrase) {
  const Borrowed file(data);
  const Borrowed phrase(passphrase);
  return without_gil([&] { return Value::decode(file.view(), phrase.view()); });
}

// The method `decode` of each class that is read from a list of keys.
template <class List>
List decode_list(nb::handle data, const nb::kwargs& keywords) {
  const Borrowed file(data);
  std::vector<std::string> warnings;
  List list = run(options_of(keywords),
                  [&](auto& options) { return List::decode(file.view(), &warnings, options); });
  for (const std::string& warning : warnings) warn_of_ring(warning);
  return list;
}

// A class with `encode` and `decode`.
template <class Value>
nb::class_<Value> file_class(nb::module_& module, const char* name) {
  const auto decode = [](nb::handle data) {
    const Borrowed file(data);
    return without_gil([&] { return Value::decode(file.view()); });
  };
  return nb::class_<Value>(module, name, nb::is_final())
      .def("encode", encode<Value>, "form"_a = "armor")
      .def_static("decode", decode, "data"_a);
}

}  // namespace oneof::python
