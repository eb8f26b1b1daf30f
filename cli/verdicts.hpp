// The library's verdict on a signature, in words and in JSON.
#pragma once

#include "api/signatures.hpp"
#include "cli/report.hpp"

namespace oneof::cli {

struct Outcome {
  Json fields = Json::object();  // Only of a valid signature.
  std::string summary;
  std::optional<Failure> failure;
};

// What a signature was checked against.
struct Expected {
  Signers signers;
  std::string ring_id = {};
  std::optional<std::uint32_t> roster = {};  // None if the signature may name any.
  bool has_seal = false;
  bool is_sealing = false;
  std::optional<Opening> opening = {};
  bool is_cosignature = false;
};

// What a signature says of itself, as `sign` and `verify` report it.
Json fields_of(const SignatureFacts& signature);

Outcome outcome_of(Verdict verdict, const SignatureFacts& signature, const Expected& expected);

}  // namespace oneof::cli
