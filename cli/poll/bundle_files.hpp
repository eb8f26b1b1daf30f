// The files that a count is made from: ballots as they arrive, and bundles.
#pragma once

#include "cli/poll/poll_commands.hpp"

namespace oneof::cli {

// Fails on a mistyped path, rather than let it be listed as one rejected ballot.
void check_ballot_paths(Session& session, const Words& paths);

// Whether `path` is a regular file that starts as a bundle does.
bool is_bundle_file(const std::string& path);
// A binary file may have any size, and is not held in memory. With `copy_beside`, its entries are
// read from a private copy on the disk of that file.
Bundle read_bundle(Session& session, const std::string& path,
                   const std::optional<std::string>& copy_beside = std::nullopt);
storage::Output bundle_output(Session& session, const std::string& path);
void write_bundle(Session& session, const storage::Output& output, const Bundle& bundle);

// The published digest, and what each teller so far has dropped.
void report_stages(Report& report, const Poll& poll, const Bundle& bundle);

Failure rejection_of(const Result& result);
// Adds to the list `rejected`, which the caller starts.
void report_rejected(Report& report, const std::string& place, const Result& result);

}  // namespace oneof::cli
