// A ring: a set of public keys (spec 7.3).
#pragma once

#include "core/base/fields.hpp"
#include "merkle/lookup.hpp"
#include "merkle/membership.hpp"
#include "ring/keys.hpp"

namespace oneof::ring {

using RingId = Bytes32<struct RingIdTag>;

inline constexpr std::size_t kMinMembers = 2;  // To hide among.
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

struct Form {
  Suite suite = Suite::kKkw;
  // Whether the circuit takes as much of the tree as it may as public, or the root alone.
  bool is_compact = false;

  static const Form kDefault;
  static const Form kCompact;
  static const Form kVole;
  friend bool operator==(const Form&, const Form&) = default;
};
inline constexpr Form Form::kDefault{};
inline constexpr Form Form::kCompact{Suite::kKkw, true};
inline constexpr Form Form::kVole{Suite::kVole, true};

inline bool looks_up(Suite suite) { return about(suite).looks_up; }

std::uint8_t max_cap_height(const Summary& summary, Suite suite);
// Throws if there are too few members to hide among.
void check_can_hide(std::size_t members);
// Throws as that does.
std::uint8_t cap_height_for(const Summary& summary, Form form);
// Whether a proof with this cap height computes the tree's hash in its circuit.
inline bool hashes_a_level(const Summary& summary, std::uint8_t cap_height) {
  return cap_height < summary.depth();
}
// The form of a proof with a tag. It hashes no level, because one collision of the tree's hash
// would give a member more keys, and so more tags. Throws if the suite has no such form for this
// ring.
Form form_for_tags(const Summary& summary, Suite suite);
// Also checks that a signature can have been made for `summary`.
void cap_height_field(Fields& list, std::uint8_t& height, const Summary& summary);

class Ring {
 public:
  // Order and repeats make no difference.
  Ring(std::vector<PublicKey> keys, const Compute& compute);

  [[nodiscard]] std::span<const PublicKey> keys() const { return keys_; }
  [[nodiscard]] const merkle::Tree& tree() const { return tree_; }
  [[nodiscard]] const merkle::PackedList& packed() const { return packed_; }
  [[nodiscard]] const Summary& summary() const { return summary_; }
  [[nodiscard]] RingId id() const { return ring_id(summary_); }

  // Does not show where in the ring the key is.
  [[nodiscard]] bool contains(const PublicKey& key) const;
  // Throws if it has the public key of the all-zero secret key, with which anyone can sign.
  void refuse_zero_key() const;

 private:
  std::vector<PublicKey> keys_;
  merkle::Tree tree_;
  merkle::PackedList packed_;
  Summary summary_;
};

// A ring's summary and keys, as a file has them.
void key_list_fields(Fields& list, Summary& summary, std::vector<PublicKey>& keys);
// Throws unless the keys are in order and give the summary.
Ring checked_ring(const Summary& summary, const std::vector<PublicKey>& keys);

// Throws past the limit.
void check_member_count(std::size_t members);

}  // namespace oneof::ring
