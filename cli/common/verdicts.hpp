// The library's verdict on a signature, in words and in JSON.
#pragma once

#include "cli/common/report.hpp"
#include "oneof/verifying.hpp"

namespace oneof::cli {

struct Outcome {
  Json fields = Json::object();  // Only of a valid signature.
  std::string summary;
  std::optional<Failure> failure;
};

// What a signature was checked against, as far as the report mentions it.
struct Expected {
  std::string_view option;  // --signer, --ring or --group.
  std::string ring_id = {};
  bool has_scope = false;
  bool is_same_signer = false;
  bool is_cosignature = false;
  std::uint32_t newest_roster = 0;
  std::optional<std::uint32_t> roster = {};  // None if the signature may name any.
  bool has_seal = false;
  bool is_sealing = false;
  std::optional<PublishedRing> list = {};
  std::optional<SshRing> ssh_list = {};
};

Outcome valid_outcome(const Facts& shown, const Expected& expected);
// `claims` are what the refused signature says of itself.
Outcome refused_outcome(Verdict verdict, const Facts& claims, const Expected& expected);

// Where a signer is, as in "one of 8 members in roster 2 (2031-03-17) of the published ring ID".
std::string place_in_list(const std::string& list_id, std::uint32_t roster,
                          const std::optional<std::string>& date);

}  // namespace oneof::cli
