// A ring: a set of public keys (spec 7.3).
#pragma once

#include "core/base/fields.hpp"
#include "merkle/membership.hpp"
#include "ring/keys.hpp"

namespace oneof::ring {

using RingId = Bytes32<struct RingIdTag>;

inline constexpr std::size_t kMaxMembers = merkle::kMaxLeaves;

// What an id binds of a ring's keys or a roster's entries. A signature carries it.
struct Summary {
  std::uint32_t members = 0;
  merkle::Node root;
  Digest contents;  // SHA-256 of the sorted members, so that ids do not rest on LowMC alone.

  [[nodiscard]] std::uint32_t depth() const { return merkle::depth_for(members); }

  void fields(Fields& list);
  friend bool operator==(const Summary&, const Summary&) = default;
};

RingId ring_id(const Summary& summary);
// A summary as that of a ring, which JSON shows with its id.
void ring_fields(Fields& list, Summary& summary);

// How much of the tree a signature's circuit takes as public.
enum class Form : std::uint8_t {
  kDefault,  // The root alone.
  kCompact,  // As much as it may.
};

// Throws if there are too few members to hide among.
void check_can_hide(std::size_t members);
// Throws as that does.
std::uint8_t cap_height_for(const Summary& summary, Form form);
// Also checks that a signature can have been made for `summary`.
void cap_height_field(Fields& list, std::uint8_t& height, const Summary& summary);

class Ring {
 public:
  // Order and repeats make no difference.
  Ring(std::vector<PublicKey> keys, const Compute& compute);

  [[nodiscard]] std::span<const PublicKey> keys() const { return keys_; }
  [[nodiscard]] const merkle::Tree& tree() const { return tree_; }
  [[nodiscard]] const Summary& summary() const { return summary_; }
  [[nodiscard]] RingId id() const { return ring_id(summary_); }

  // Does not show where in the ring the key is.
  [[nodiscard]] bool contains(const PublicKey& key) const;

 private:
  std::vector<PublicKey> keys_;
  merkle::Tree tree_;
  Summary summary_;
};

// Throws past the limit.
void check_member_count(std::size_t members);

}  // namespace oneof::ring
