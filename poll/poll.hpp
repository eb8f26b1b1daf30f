// A poll (spec 7.8 and 13.3).
#pragma once

#include "core/base/moment.hpp"
#include "poll/paper.hpp"
#include "poll/teller.hpp"
#include "ring/ring.hpp"

namespace oneof::polls {

using PollId = Bytes32<struct PollIdTag>;

inline constexpr std::size_t kMaxTellers = 16;

struct Poll {
  static constexpr Kind kKind{29};
  // The file of a poll that is_simple(), which every release since 0.2 reads.
  static constexpr Kind kSimpleKind{16};

  Suite suite = Suite::kVole;
  std::shared_ptr<const ring::Ring> voters;
  Paper paper;
  std::vector<Teller> tellers = {};  // In the order of their turns.
  std::optional<Moment> closes = {};
  Digest nonce = {};  // Keeps two polls with one paper apart, and so their voters' tags.
  PollId id = {};     // It follows from the rest.

  // Checks a draft, and gives it its nonce and id.
  static Poll create(Poll draft);

  // One question with one answer, and neither tellers nor a closing time.
  [[nodiscard]] bool is_simple() const;
  [[nodiscard]] bool is_closed() const { return closes && now() >= *closes; }

  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const {
    return encode_file({is_simple() ? kSimpleKind : kKind, suite}, *this);
  }
};

}  // namespace oneof::polls
