// The file in which a manager signs a group's history, with the seals that go with it (spec 8.2).
#pragma once

#include "group/seal.hpp"

namespace oneof::group {

// A manager's file has one. A wallet that merges files keeps each that the others do not cover.
inline constexpr std::size_t kMaxSeals = 16;

struct GroupFile {
  static constexpr Kind kKind{25};
  // That of releases 0.1 and 0.2, which has no days, changes of key or seals.
  static constexpr Kind kOldKind{6};

  History history;
  systems::SuiteProof proof;
  // Each has a proof of its own, so that whoever holds two files can merge their seals.
  std::vector<Seal> seals = {};

  static GroupFile sign(History history, const ring::SecretKey& manager, const Compute& compute);
  // Throws unless the manager signed it. Nothing in the file counts until this has passed.
  void check_signature(const Compute& compute) const;

  // Adds a checked seal, unless one that is there covers it, and drops those that it covers.
  void merge(const Seal& seal);

  // A file that has nothing but what the old kind holds stays of that kind.
  [[nodiscard]] Kind kind() const {
    return history.days.empty() && seals.empty() ? kOldKind : kKind;
  }
  void fields(Fields& list) { fields_of_kind(list, list.header().kind); }
  void fields_of_kind(Fields& list, Kind own_kind);
  [[nodiscard]] Bytes encode() const { return encode_file({kind()}, *this); }
};

}  // namespace oneof::group
