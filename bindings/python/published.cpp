// Published rings.
#include "bindings/python/module.hpp"

namespace oneof::python {
namespace {

// From a mapping of names by keys, or by their text.
std::vector<Member> members_given(const nb::dict& names) {
  const std::vector<PublicKey> keys = public_keys_of(nb::borrow<nb::iterable>(names));
  std::vector<Member> members;
  for (const nb::handle name : names.values()) {
    if (!nb::isinstance<nb::str>(name)) throw nb::type_error("a member's name must be text");
    members.push_back({keys[members.size()], nb::cast<std::string>(name)});
  }
  return members;
}

PublishedRing create_list(std::string_view name, const SecretKey& publisher, const nb::dict& names,
                          const nb::kwargs& keywords) {
  const std::vector<Member> members = members_given(names);
  return run(options_of(keywords), [&](auto& options) {
    return PublishedRing::create(name, publisher, members, options);
  });
}

PublishedRing decode_published(nb::handle data, const nb::kwargs& keywords) {
  const Borrowed file(data);
  return run(options_of(keywords),
             [&](auto& options) { return PublishedRing::decode(file.view(), options); });
}

PublishedRing publish_roster(const PublishedRing& list, const SecretKey& publisher,
                             const nb::dict& names, const std::optional<SecretKey>& new_key,
                             const nb::kwargs& keywords) {
  const std::vector<Member> members = members_given(names);
  return run(options_of(keywords, Publishing{.new_key = new_key}),
             [&](auto& options) { return publish(list, publisher, members, options); });
}

nb::dict names_in_roster(const PublishedRing& list, std::optional<std::uint32_t> roster) {
  nb::dict names;
  for (const Member& member : list.members(roster)) names[nb::cast(member.key)] = member.name;
  return names;
}

Ring ring_of_roster(const PublishedRing& list, std::optional<std::uint32_t> roster) {
  return without_gil([&] { return list.ring(roster); });
}

}  // namespace

void add_published(nb::module_& module) {
  nb::class_<PublishedRing>(module, "PublishedRing", nb::is_final())
      .def_static("create", create_list, "name"_a, "publisher"_a, "members"_a, "options"_a)
      .def("encode", encode<PublishedRing>, "form"_a = "armor")
      .def_static("decode", decode_published, "data"_a, "options"_a)
      .def_prop_ro("id", &PublishedRing::id)
      .def_prop_ro("roster", &PublishedRing::roster)
      .def_prop_ro("roster_id", [](const PublishedRing& list) { return list.about().id; })
      .def_prop_ro("date", [](const PublishedRing& list) { return list.about().date; })
      .def("check_id", &PublishedRing::check_id, "id"_a)
      .def("members", names_in_roster, "roster"_a = nb::none())
      .def("ring", ring_of_roster, "roster"_a = nb::none());
  module.def("publish", publish_roster, "published"_a, "publisher"_a, "members"_a, nb::kw_only(),
             "new_key"_a = nb::none(), "options"_a);
}

}  // namespace oneof::python
