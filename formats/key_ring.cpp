#include "formats/key_ring.hpp"

#include "core/base/text.hpp"

namespace oneof::formats {

void KeyRingFile::fields(Fields& list) {
  ring::key_list_fields(list, summary, members.keys);
  list.list("names", members.names, summary.members, [](Fields& item, std::string& name) {
    item.text(Fields::kItem, name);
    if (item.is_reading() && !name.empty()) check_name(name);
  });
  list.on_reading([&] { ring::checked_ring(summary, members.keys); });
}

}  // namespace oneof::formats
