// The JSON form of a file (spec 9.2).
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "formats/kinds.hpp"

namespace oneof::formats {

enum class Detail : std::uint8_t {
  kHeader,  // Without lists and base64, which leaves out the proof.
  kWhole,
};

nlohmann::json to_json(const AnyFile& file, Detail detail);
std::string to_json_form(ByteView binary);

// The binary form. Takes only the very object that to_json() gives for it, so that no field,
// derived or unknown, goes unchecked.
Bytes from_json_form(std::string_view text);

}  // namespace oneof::formats
