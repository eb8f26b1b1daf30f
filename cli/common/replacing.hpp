// Looking at the file that --force would replace.
#pragma once

#include "cli/common/session.hpp"

namespace oneof::cli {

// What `decode` makes of the file at `output`. Nothing if there is none, or it is something else.
template <class Decode>
auto file_replaced_by(const storage::Output& output, Decode decode)
    -> std::optional<decltype(decode(std::string_view()))> try {
  if (!output.is_file() || !storage::exists(output.path())) return std::nullopt;
  return decode(text_of(storage::read_file(output.path())));
} catch (const Error&) {
  return std::nullopt;
}

// Throws if `replaced`, the group or published ring at `output`, has a roster that `known` lacks.
// A wallet that is behind must not replace the file from which it could catch up.
template <class History>
void check_loses_no_roster(const storage::Output& output, const History& replaced,
                           const History& known) try {
  if (known.id() == replaced.id()) check_continues(known, replaced);
} catch (const Error&) {
  throw Error(
      ErrorCode::kOutputProtected,
      output.path() + " has a roster that this wallet lacks; import it, or choose another output");
}

}  // namespace oneof::cli
