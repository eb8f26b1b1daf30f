// Files of other programs that people take for plain text. We name them, and do not parse them.
#pragma once

#include <string>

#include "core/base/failure.hpp"
#include "core/base/packaging.hpp"

namespace oneof::formats {

// By the start of a file.
Packaging packaging_of(std::string_view start);

// If `text` is such a file, throws an error that says what it is and what to do.
void refuse_foreign(std::string_view text);

// A line that makes any text after it count as the same sort of file as `text`. Empty if none.
std::string foreign_mark(std::string_view text);

// Runs `read`. Only if that fails is `text` refused, so whatever can be read is read.
template <class Read>
auto blaming_foreign(std::string_view text, Read read) {
  try {
    return read();
  } catch (const MendableError&) {
    throw;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kUnsupportedVersion) refuse_foreign(text);
    throw;
  }
}

}  // namespace oneof::formats
