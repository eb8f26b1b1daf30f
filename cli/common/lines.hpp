// Lines of output that hold users' text, none of which may pass for a line of ours.
#pragma once

#include <string>

namespace oneof::cli {

// `lead` is ours, and `text` may be anyone's. The result ends with a line break, and is for the
// stream with that descriptor.
std::string line_for(int descriptor, std::string_view lead, std::string_view text);

}  // namespace oneof::cli
