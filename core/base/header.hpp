// The bytes that start every binary file (spec 3, VOLE spec 9).
#pragma once

#include "core/base/cursor.hpp"
#include "oneof/suite.hpp"

namespace oneof {

// Statements and signed parts hash this number, so a later version needs a constant of its own.
inline constexpr std::uint8_t kFormatVersion = 1;

// Names the keys, and enters every id and scope. It is 1 whichever system proves, since a second
// number would give one key a second tag.
inline constexpr std::uint8_t kKeySuite = 1;

// A Suite enters a file's header, its statement and a poll's id, and nothing else. A file with no
// proof has the first.
struct SuiteRow {
  Suite suite;
  std::string_view word;  // As people choose it.
  std::string_view name;  // As JSON has it.
  // Whether its cap is the whole list of members, so that its circuits hash no level of a tree. The
  // id binds that list already, so its statements leave the cap out.
  bool looks_up;
  bool has_revision;  // Whether its header has a tenth byte.
};

// By number, from 1. systems::SuiteProof has a proof system for each.
inline constexpr std::array<SuiteRow, 2> kSuites{{
    {Suite::kKkw, "kkw", "kkw64-lowmc58-sha256", false, false},
    {Suite::kVole, "vole", "vole250-lowmc58-sha256", true, true},
}};

// A file may also name the suite of SSH keys, which proves no circuit and which nobody chooses.
inline constexpr std::array<SuiteRow, 3> kSuitesOfFiles{
    {kSuites[0], kSuites[1], {Suite::kEd25519, "ed25519", "ssh-ed25519-sha256", false, false}}};

// These throw for a number that is not in kSuites, or not in kSuitesOfFiles.
const SuiteRow& about(Suite suite);
const SuiteRow& about_any(Suite suite);

// Each kind of file states its number beside its fields. formats/kinds.cpp lists them all.
enum class Kind : std::uint8_t {};

struct Header {
  Kind kind{};
  Suite suite = Suite::kKkw;
};

// The application id by which a wallet's file is told from other SQLite files: "1of!".
inline constexpr std::uint32_t kWalletMark = 0x316F6621;

bool has_magic(ByteView file);
void write_header(Writer& out, const Header& header);
Writer start_file(const Header& header);
// Leaves it to the caller to know the kind.
Header read_header(Reader& in);
void check_format_version(std::uint32_t version);

}  // namespace oneof
