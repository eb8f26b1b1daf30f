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

}  // namespace

void Summary::write(Writer& out) const {
  out.u32(members);
  out.bytes(root);
  out.bytes(contents);
}

Summary Summary::read(Reader& in) {
  const Summary summary{in.u32(), in.value<merkle::Node>(), in.value<Digest>()};
  check_member_count(summary.members);
  return summary;
}

RingId ring_id(const Summary& summary) {
  return Transcript("ring id")
      .add("suite", kSuite)
      .add("members", summary.members)
      .add("root", summary.root)
      .add("contents", summary.contents)
      .finish<RingId>();
}

std::uint8_t cap_height_for(const Summary& summary, Form form) {
  if (summary.members < 2) {
    throw Error(ErrorCode::kRingTooSmall,
                "there is nobody to hide among: an anonymous signature needs at least two members");
  }
  return form == Form::kCompact ? static_cast<std::uint8_t>(merkle::max_cap_height(summary.depth()))
                                : 0;
}

std::uint8_t read_cap_height(Reader& in, const Summary& summary) {
  if (summary.members < 2) throw_malformed("it claims fewer than two members");
  const std::uint8_t height = in.u8();
  if (height > merkle::max_cap_height(summary.depth())) {
    throw_malformed("its cap height is too large for its number of members");
  }
  return height;
}

Ring::Ring(std::vector<PublicKey> keys, const Compute& compute)
    : keys_(as_set(std::move(keys))),
      tree_(Reader(bytes_of(keys_)).values<merkle::Node>(keys_.size()), compute),
      summary_{static_cast<std::uint32_t>(keys_.size()), tree_.root(), sha256(bytes_of(keys_))} {}

bool Ring::contains(const PublicKey& key) const {
  // Only members can sign, so a signature shows this much anyway.
  return declassified(ct::find(keys(), key).found) != 0;
}

void check_member_count(std::size_t members) {
  if (members > kMaxMembers) {
    throw Error(ErrorCode::kOverLimit, "a ring or group has at most 1,048,576 members");
  }
}

}  // namespace oneof::ring
