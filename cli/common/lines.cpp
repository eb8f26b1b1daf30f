#include "cli/common/lines.hpp"

#include <sys/ioctl.h>

#include "core/base/text.hpp"

namespace oneof::cli {
namespace {

constexpr std::string_view kContinuation = "\n    ";
constexpr std::size_t kNarrowestTerminal = 20;

std::size_t columns_of(int descriptor) {
  winsize size{};
  return ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

// If the terminal wrapped a long line, a user's text could start a row and look like a line of
// ours. So we break the line ourselves, at a space if possible, and indent the rest.
std::string wrapped(std::string_view line, std::size_t columns) {
  std::string rows;
  for (std::size_t room = columns;; room = columns - (kContinuation.size() - 1)) {
    const std::size_t fitting = prefix_within(line, room).size();
    if (fitting == line.size()) return rows.append(line);
    const std::size_t space = line.rfind(' ', fitting);
    const bool breaks_at_space = space != std::string_view::npos && space != 0;
    rows.append(line.substr(0, breaks_at_space ? space : fitting)).append(kContinuation);
    line.remove_prefix(breaks_at_space ? space + 1 : fitting);
  }
}

// We cannot know at which column a file or a pipe will be wrapped later. So we make runs of spaces
// visible, and escape "Valid:" anywhere but at the start of the line.
std::string defused(std::string_view text) {
  constexpr std::string_view kVerdict = "Valid:";
  std::string shown = escaped(text, Padding::kEscaped);
  for (auto at = shown.find(kVerdict, 1); at != std::string::npos; at = shown.find(kVerdict, at))
    shown.replace(at + kVerdict.size() - 1, 1, "\\x3a");
  return shown;
}

}  // namespace

std::string line_for(int descriptor, std::string_view lead, std::string_view text) {
  const std::size_t columns = columns_of(descriptor);
  if (columns < kNarrowestTerminal) return std::string(lead) + defused(text) + "\n";
  return wrapped(std::string(lead) + escaped(text), columns) + "\n";
}

}  // namespace oneof::cli
