#include "formats/key_ring.hpp"

#include "core/base/text.hpp"

namespace oneof::formats {

void KeyRingFile::fields(Fields& list) {
  ring::ring_fields(list, summary);
  list.list("keys", members.keys, summary.members,
            [](Fields& item, ring::PublicKey& key) { item.key(Fields::kItem, key); });
  list.list("names", members.names, summary.members, [](Fields& item, std::string& name) {
    item.text(Fields::kItem, name);
    if (item.is_reading() && !name.empty()) check_name(name);
  });
  list.on_reading([&] {
    const ring::Ring built(members.keys, {.threads = 1});
    if (built.summary() != summary || !std::ranges::equal(built.keys(), members.keys)) {
      throw_malformed("its keys do not give its ring id: it is damaged");
    }
  });
}

}  // namespace oneof::formats
