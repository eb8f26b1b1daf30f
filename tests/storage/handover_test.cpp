#include "api/handover.hpp"

#include "formats/envelope.hpp"
#include "oneof/groups.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

TEST_CASE("storage: a handover whose parts are not its group's is refused") {
  const Dealt dealt = deal("board", 2);
  const PublicKey tracing = dealt.tracing_keys[0].public_key();
  const Handover whole{dealt.group,
                       dealt.manager,
                       {{}, dealt.tracing_keys},
                       {"Ana", ""},
                       {{tracing, 1, {}, "2031-01-01T00:00:00Z", "why"}}};
  const auto reread = [&](const std::function<void(Handover&)>& change) {
    Handover changed = whole;
    change(changed);
    return import_handover(export_handover(changed, std::nullopt), {}, {});
  };
  CHECK(reread([](Handover&) {}).names == whole.names);
  CHECK_ERROR(kMalformed, reread([&](Handover& h) { h.manager = dealt.member_keys[0]; }));
  CHECK_ERROR(kMalformed, reread([&](Handover& h) { h.tracing.keys[1] = dealt.member_keys[0]; }));
  CHECK_ERROR(kMalformed, reread([](Handover& h) { h.openings[0].tracing = {}; }));
  CHECK_ERROR(kMalformed, reread([](Handover& h) { h.openings[0].time = ""; }));
  CHECK_ERROR(kMalformed, reread([](Handover& h) { h.openings[0].reason = "\xff"; }));
  CHECK_ERROR(kMalformed, reread([](Handover& h) { h.names[1] = "\xff"; }));
  CHECK_ERROR(kMalformed, reread([](Handover& h) { h.names[1] = "Zoe\u0308"; }));
  CHECK_ERROR(kMalformed, reread([](Handover& h) { h.openings[0].roster = 0; }));
  CHECK_ERROR(kMalformed, reread([](Handover& h) { h.openings[0].roster = 2; }));
}

TEST_CASE("storage: a handover holds its group in binary form only") {
  const Dealt dealt = deal("board", 2);
  const SecretBytes whole = formats::open_envelope(
      formats::kHandoverKind,
      export_handover({dealt.group, dealt.manager, {}, {"", ""}, {}}, std::nullopt), {});
  Reader in(whole);
  const std::size_t group_end = 4 + in.u32();
  const auto with_group_as = [&](Encoding encoding) {
    const std::string group = dealt.group.encode(encoding);
    Writer out;
    out.u32(group.size());
    out.bytes(bytes_of(group));
    out.bytes(ByteView(whole).subspan(group_end));
    return import_handover(
        formats::close_envelope(formats::kHandoverKind, out.written(), std::nullopt), {}, {});
  };
  CHECK(with_group_as(Encoding::kBinary).group.id() == dealt.group.id());
  CHECK_ERROR(kMalformed, with_group_as(Encoding::kArmor));
  CHECK_ERROR(kMalformed, with_group_as(Encoding::kJson));
}

TEST_CASE("storage: an archive may name its rosters in any order") {
  const Dealt dealt = deal("board", 2);
  std::vector<Signature> signatures;
  Group group = dealt.group;
  for (int i = 0; i < 3; ++i) {
    signatures.push_back(
        sign(dealt.member_keys[0], dealt.tracing_keys[0], group, {}, {.suite = Suite::kVole}));
    group = admit(group, dealt.manager, {SecretKey::generate().public_key()}).group;
  }
  const auto load = [&](std::size_t i) { return SignedMessage{signatures[i % 3], {}}; };
  CHECK(verify_many(9, load, group).verdict == Verdict::kRepeatedTag);
}

}  // namespace
}  // namespace oneof::testing
