// The JSON file in which an organiser writes a poll's questions.
#pragma once

#include "core/base/secret.hpp"
#include "formats/json.hpp"
#include "oneof/paper.hpp"

namespace oneof::formats {

// Checks only its shape. An unknown field is refused, since it may be a mistyped "choose".
Paper parse_paper(SecretBytes file);

Json question_to_json(const Question& question);

}  // namespace oneof::formats
