// Published rings.
#include <algorithm>

#include "bindings/c/arguments.hpp"

using namespace oneof;
using namespace oneof::c;

namespace {

std::vector<Member> members_given(const oneof_list* keys, const oneof_list* names) {
  const std::vector<PublicKey> all_keys = values_in<oneof_public_key>(keys);
  const std::vector<WipedText> all_names = values_in<oneof_bytes>(names);
  if (all_keys.size() != all_names.size()) misuse("each key needs one name");
  std::vector<Member> members(all_keys.size());
  for (std::size_t i = 0; i < members.size(); ++i) members[i] = {all_keys[i], all_names[i].text()};
  return members;
}

}  // namespace

extern "C" {

oneof_status oneof_published_create(const char* name, size_t size,
                                    const oneof_secret_key* publisher, const oneof_list* keys,
                                    const oneof_list* names, const oneof_options* options,
                                    oneof_published** list) {
  return give(list, [&] {
    return PublishedRing::create(view_of(name, size), value_of(publisher),
                                 members_given(keys, names), options_of(options));
  });
}

oneof_status oneof_publish(const oneof_published* list, const oneof_secret_key* publisher,
                           const oneof_list* keys, const oneof_list* names,
                           const oneof_secret_key* new_key, const oneof_options* options,
                           oneof_published** next) {
  return give(next, [&] {
    auto publishing = options_of<Publishing>(options);
    if (new_key != nullptr) publishing.new_key = value_of(new_key);
    return publish(value_of(list), value_of(publisher), members_given(keys, names), publishing);
  });
}

oneof_status oneof_published_decode(const void* file, size_t size, const oneof_options* options,
                                    oneof_published** list) {
  return give(list,
              [&] { return PublishedRing::decode(view_of(file, size), options_of(options)); });
}

oneof_status oneof_published_check_id(const oneof_published* list, const char* id, size_t size) {
  return guarded([&] { value_of(list).check_id(view_of(id, size)); });
}

oneof_status oneof_published_check_continues(const oneof_published* offered,
                                             const oneof_published* known) {
  return guarded([&] { check_continues(value_of(offered), value_of(known)); });
}

oneof_status oneof_published_get_id(const oneof_published* list, oneof_bytes** id) {
  return give(id, [&] { return value_of(list).id(); });
}

oneof_status oneof_published_get_roster(const oneof_published* list, uint32_t* roster) {
  return give_number(roster, [&] { return value_of(list).roster(); });
}

oneof_status oneof_published_describe(const oneof_published* list, uint32_t roster,
                                      oneof_bytes** id, oneof_bytes** date, oneof_list** names) {
  const auto make = [&] {
    const RingRoster about = value_of(list).about(roster);
    const std::vector<Member> members = value_of(list).members(roster);
    std::vector<std::string> texts(members.size());
    std::ranges::transform(members, texts.begin(), &Member::name);
    return std::tuple(about.id, about.date, texts);
  };
  return give_all(make, id, date, names);
}

oneof_status oneof_published_get_keys(const oneof_published* list, uint32_t roster,
                                      oneof_list** keys) {
  return give(keys, [&] {
    const std::vector<Member> members = value_of(list).members(roster);
    std::vector<PublicKey> found(members.size());
    std::ranges::transform(members, found.begin(), &Member::key);
    return found;
  });
}

oneof_status oneof_published_get_ring(const oneof_published* list, uint32_t roster,
                                      const oneof_options* options, oneof_ring** ring) {
  return give(ring, [&] { return value_of(list).ring(roster, options_of(options)); });
}

}  // extern "C"
