// The two messages by which a member joins (spec 8.3).
#pragma once

#include "core/base/encryption.hpp"
#include "group/group_file.hpp"

namespace oneof::group {

struct JoinRequest {
  static constexpr Kind kKind{7};

  GroupId group;
  ring::PublicKey member;
  std::string name;
  systems::SuiteProof proof;

  static JoinRequest sign(const GroupId& group, const ring::SecretKey& member,
                          std::string_view name, const Compute& compute);
  // Throws unless it asks to join `expected` and the member signed it.
  void check(const GroupId& expected, const Compute& compute) const;

  void signed_fields(Fields& list);
  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file({kKind}, *this); }
};

// It travels apart from the credential, by a confidential channel.
using OneTimeCode = EncryptionKey;

struct Admission {
  ring::SecretKey tracing_key;
  ring::PublicKey member;
};

struct Credential {
  static constexpr Kind kKind{26};
  static constexpr Kind kOldKind{8};  // Its group file is of the old kind.

  Bytes encrypted;  // The admission, under the one-time code.
  GroupFile group;

  static Credential issue(const Admission& admission, const OneTimeCode& code, GroupFile group);
  // Throws unless the code is right and the signed newest roster has the admission's entry.
  [[nodiscard]] Admission redeem(const OneTimeCode& code, const Compute& compute) const;

  [[nodiscard]] Kind kind() const { return group.kind() == GroupFile::kKind ? kKind : kOldKind; }
  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file({kind()}, *this); }
};

// It names its roster, where a Credential carries the whole group.
struct SlimCredential {
  static constexpr Kind kKind{21};

  RosterMark roster;
  Bytes encrypted;

  static SlimCredential issue(const Admission& admission, const OneTimeCode& code,
                              const RosterMark& roster);
  // Throws unless the code is right, and `history` has that roster with the admission's entry.
  [[nodiscard]] Admission redeem(const OneTimeCode& code, const History& history,
                                 const Compute& compute) const;

  void clear_fields(Fields& list) { roster.fields(list); }
  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file({kKind}, *this); }
};

}  // namespace oneof::group
