#pragma once

#include "core/circuit/program.hpp"

namespace oneof::circuit {

// Reads Bristol Fashion or the older Bristol format. An error names its line, and no count in the
// header is believed beyond what the text can hold.
Program parse_bristol(std::string_view text);

}  // namespace oneof::circuit
