#include "ring/ring.hpp"

#include "core/base/header.hpp"
#include "core/hash/transcript.hpp"
#include "oneof/error.hpp"

namespace oneof::ring {
namespace {

std::vector<PublicKey> as_set(std::vector<PublicKey> keys) {
  if (!std::is_sorted(keys.begin(), keys.end())) std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  if (keys.empty()) throw_malformed("a ring needs at least one key");
  check_member_count(keys.size());
  return keys;
}

// Spec 2 has it as the known answer.
constexpr PublicKey kZeroKey{{0xa7, 0x2a, 0x44, 0xda, 0x31, 0x99, 0x38, 0x90, 0xcd, 0x40, 0xc2,
                              0xb2, 0xf4, 0xa0, 0x95, 0x8f, 0xbf, 0xfe, 0x52, 0x0e, 0x31, 0x72,
                              0x84, 0x43, 0x5c, 0x1b, 0x4d, 0xd6, 0x70, 0xbf, 0x33, 0x3c}};

}  // namespace

void Summary::fields(Fields& list) {
  list.u32("members", members);
  list.hex("root", root);
  list.hex("contents", contents);
  list.on_reading([&] { check_member_count(members); });
}

RingId ring_id(const Summary& summary) {
  return Transcript("ring id")
      .add("suite", kKeySuite)
      .add("members", summary.members)
      .add("root", summary.root)
      .add("contents", summary.contents)
      .finish<RingId>();
}

void ring_fields(Fields& list, Summary& summary) {
  list.object("ring", [&](Fields& ring) {
    summary.fields(ring);
    ring.derived([&](Fields& shown) {
      RingId id = ring_id(summary);
      shown.hex("id", id);
    });
  });
}

void check_can_hide(std::size_t members) {
  if (members < kMinMembers) {
    throw Error(ErrorCode::kRingTooSmall,
                "there is nobody to hide among: an anonymous signature needs at least two members. "
                "Add other people's public keys");
  }
}

std::uint8_t max_cap_height(const Summary& summary, Suite suite) {
  const std::uint32_t depth = summary.depth();
  return static_cast<std::uint8_t>(looks_up(suite) ? depth : merkle::max_cap_height(depth));
}

std::uint8_t cap_height_for(const Summary& summary, Form form) {
  check_can_hide(summary.members);
  return form.is_compact || looks_up(form.suite) ? max_cap_height(summary, form.suite) : 0;
}

Form form_for_tags(const Summary& summary, Suite suite) {
  if (hashes_a_level(summary, max_cap_height(summary, suite))) {
    throw Error(ErrorCode::kOverLimit,
                "in the suite kkw, a scope, a co-signature or a poll takes at most 65,536 members; "
                "use the suite vole");
  }
  return {suite, true};
}

void cap_height_field(Fields& list, std::uint8_t& height, const Summary& summary) {
  list.u8("cap_height", height);
  list.on_reading([&] {
    if (summary.members < kMinMembers) throw_malformed("it claims fewer than two members");
    const Suite suite = list.header().suite;
    if (height > max_cap_height(summary, suite)) {
      throw_malformed("its cap height is too large for its number of members");
    }
    if (looks_up(suite) && height < summary.depth())
      throw_malformed("its cap height is too small for its suite");
  });
}

Ring::Ring(std::vector<PublicKey> keys, const Compute& compute)
    : keys_(as_set(std::move(keys))),
      tree_(Reader(bytes_of(keys_)).values<merkle::Node>(keys_.size()), compute),
      summary_{static_cast<std::uint32_t>(keys_.size()), tree_.root(), sha256(bytes_of(keys_))} {}

bool Ring::contains(const PublicKey& key) const {
  // Only members can sign, so a signature shows this much anyway.
  return declassified(ct::find(keys(), key).found) != 0;
}

void Ring::refuse_zero_key() const {
  if (!std::ranges::binary_search(keys_, kZeroKey)) return;
  throw Error(ErrorCode::kUnsafeRing, "anyone can sign for this ring, because the secret key of " +
                                          to_text(kZeroKey) +
                                          " is all zeros; its publisher must take that key out");
}

void key_list_fields(Fields& list, Summary& summary, std::vector<PublicKey>& keys) {
  ring_fields(list, summary);
  list.list("keys", keys, summary.members,
            [](Fields& item, PublicKey& key) { item.key(Fields::kItem, key); });
}

Ring checked_ring(const Summary& summary, const std::vector<PublicKey>& keys) {
  Ring built(keys, {.threads = 1});
  if (built.summary() != summary || !std::ranges::equal(built.keys(), keys)) {
    throw_malformed("its keys do not give its ring id: it is damaged");
  }
  return built;
}

void check_member_count(std::size_t members) {
  if (members > kMaxMembers) {
    throw Error(ErrorCode::kOverLimit, "a ring or group has at most 1,048,576 members");
  }
}

}  // namespace oneof::ring
