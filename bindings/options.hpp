// C and Python give every job one list of options. This sorts it into the job's own structure, and
// refuses what is left over: a caller may rely on an option, so none is dropped in silence.
#pragma once

#include <utility>

#include "oneof/oneof.hpp"

namespace oneof::bindings {

using Signers = std::variant<PublicKey, Ring, RingId, PublishedRing, Group, SshRing>;

struct AnyOptions {
  unsigned threads = 0;
  std::optional<Suite> suite;
  bool compact = false;
  bool compact_only = false;
  bool old_tags = false;
  bool own_pen = false;
  bool from_before = false;
  bool subset = false;
  std::optional<bool> history;
  std::optional<std::string> scope;
  std::optional<std::string> pen_name;
  std::optional<std::uint32_t> roster;
  std::optional<Seal> seal;

  // The options of a job. With a pen or for co-signing, `typed` has that link already.
  template <class Typed>
  [[nodiscard]] Typed as(Typed typed = {}) const {
    AnyOptions left = *this;
    left.move_into(typed);
    left.expect_empty();
    return typed;
  }

  [[nodiscard]] Verifier verifier_for(const Signers& signers) const {
    if (const auto* key = std::get_if<PublicKey>(&signers)) return {*key, as<KeyDemands>()};
    if (const auto* group = std::get_if<Group>(&signers)) return {*group, as<GroupDemands>()};
    if (const auto* list = std::get_if<SshRing>(&signers)) return {*list, as<SshDemands>()};
    const auto [ring, demands] = for_ring<RingDemands>(signers);
    return {ring, demands};
  }

  // Which roster of a published ring is demanded is part of whom signatures are expected from.
  template <class Demands>
  [[nodiscard]] std::pair<RingSigners, Demands> for_ring(const Signers& signers) const {
    if (const auto* ring = std::get_if<Ring>(&signers)) return {*ring, as<Demands>()};
    if (const auto* id = std::get_if<RingId>(&signers)) return {*id, as<Demands>()};
    const auto* list = std::get_if<PublishedRing>(&signers);
    if (list == nullptr)
      throw Error(ErrorCode::kUsage, "that takes a ring of oneof keys, or its id");
    AnyOptions left = *this;
    std::optional<std::uint32_t> number = take(left.roster);
    if (!number && !take(left.history).value_or(true)) number = list->roster();
    return {number ? RingSigners(OneRoster{*list, *number}) : RingSigners(*list),
            left.as<Demands>()};
  }

 private:
  template <class Option>
  static Option take(Option& option) {
    return std::exchange(option, {});
  }

  template <class Typed>
  void move_into(Typed& typed) {
    if constexpr (requires { typed.threads; }) typed.threads = threads;
    if constexpr (requires { typed.suite; }) typed.suite = suite ? *take(suite) : typed.suite;
    if constexpr (requires { typed.suite_only; }) typed.suite_only = take(suite);
    if constexpr (requires { typed.compact; }) typed.compact = take(compact);
    if constexpr (requires { typed.compact_only; }) typed.compact_only = take(compact_only);
    if constexpr (requires { typed.old_tags; }) typed.old_tags = take(old_tags);
    if constexpr (requires { typed.own_pen; }) typed.own_pen = take(own_pen);
    if constexpr (requires { typed.from_before; }) typed.from_before = take(from_before);
    if constexpr (requires { typed.subset; }) typed.subset = take(subset);
    if constexpr (requires { typed.pen_name; }) typed.pen_name = take(pen_name);
    if constexpr (requires { typed.roster_only; }) typed.roster_only = take(roster);
    if constexpr (requires { typed.link; }) move_link_into(typed);
    if constexpr (requires { typed.expect; }) move_link_into(typed);
    if constexpr (requires { typed.accept; }) move_rosters_into(typed);
  }

  void move_link_into(RingSigning& typed) {
    if (auto* pen = std::get_if<WithPen>(&typed.link)) pen->own_pen = take(own_pen);
    if (scope && std::holds_alternative<Unlinked>(typed.link)) typed.link = InScope{*take(scope)};
  }

  void move_link_into(RingDemands& typed) {
    if (scope) {
      typed.expect = InScope{*take(scope)};
    } else if (pen_name) {
      typed.expect = PenName{*take(pen_name)};
    }
  }

  void move_rosters_into(GroupDemands& typed) {
    if (roster) {
      typed.accept = RosterNumber{*take(roster)};
    } else if (take(history).value_or(true)) {
      typed.accept = SafeRosters{take(seal)};
    } else {
      typed.accept = NewestRoster();
    }
  }

  void expect_empty() const {
    const std::initializer_list<std::pair<const char*, bool>> all{
        {"suite", suite.has_value()},
        {"compact", compact},
        {"compact_only", compact_only},
        {"old_tags", old_tags},
        {"own_pen", own_pen},
        {"from_before", from_before},
        {"subset", subset},
        {"history", history.value_or(false)},
        {"scope", scope.has_value()},
        {"pen_name", pen_name.has_value()},
        {"roster", roster.has_value()},
        {"seal", seal.has_value()}};
    for (const auto& [name, is_left] : all) {
      if (!is_left) continue;
      throw Error(ErrorCode::kUsage,
                  "the option '" + std::string(name) +
                      "' does not apply to this job, or not beside the others given");
    }
  }
};

}  // namespace oneof::bindings
