// The nine bytes that start every binary file (spec 3).
#pragma once

#include "core/base/cursor.hpp"

namespace oneof {

// Statements and signed parts hash this number, so a later version needs a constant of its own.
inline constexpr std::uint8_t kFormatVersion = 1;
inline constexpr std::uint8_t kSuite = 1;
inline constexpr std::string_view kSuiteName = "kkw64-lowmc58-sha256";

enum class Kind : std::uint8_t {
  kPlain = 1,
  kRing = 2,
  kScopedRing = 3,
  kGroup = 4,
  kOpening = 5,
  kRoster = 6,
  kJoinRequest = 7,
  kCredential = 8,
  kKeyRing = 9,
  kSecretKey = 10,
  kBackup = 11,
  kCircuitProof = 12,
};

inline bool is_signature(Kind kind) { return kind <= Kind::kGroup; }

// As JSON has it, and as a person would say it.
std::string_view name_of(Kind kind);
std::string_view description_of(Kind kind);
Kind kind_named(std::string_view name);

bool has_magic(ByteView file);
Writer start_file(Kind kind);
Kind read_header(Reader& in);
// Throws unless the file is of the `expected` kind.
void expect_kind(Kind found, Kind expected);
[[noreturn]] void throw_unsupported(const std::string& what);

}  // namespace oneof
