#include "storage/key_ring.hpp"

#include "core/base/header.hpp"
#include "core/base/text.hpp"

namespace oneof::storage {

Bytes KeyRingFile::encode() const {
  Writer out = start_file(Kind::kKeyRing);
  summary.write(out);
  out.bytes(bytes_of(members.keys));
  for (const std::string& name : members.names) out.text(name);
  return out.finish();
}

KeyRingFile KeyRingFile::decode(ByteView file) {
  Reader in(file);
  expect_kind(read_header(in), Kind::kKeyRing);
  KeyRingFile ring{ring::Summary::read(in), {}};
  KeyList& members = ring.members;
  members.keys = in.values<ring::PublicKey>(ring.summary.members);
  while (members.names.size() < members.keys.size()) {
    members.names.push_back(in.text());
    if (!members.names.back().empty()) check_text(members.names.back(), kMaxNameBytes, "a name");
  }
  in.expect_end();
  const ring::Ring built(members.keys, {.threads = 1});
  if (built.summary() != ring.summary || !std::ranges::equal(built.keys(), members.keys)) {
    throw_malformed("its keys do not give its ring id: it is damaged");
  }
  return ring;
}

}  // namespace oneof::storage
