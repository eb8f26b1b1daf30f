#pragma once

#include "core/base/secret.hpp"

namespace oneof::unpack {

// Without tags and character references, which is enough to read a block that was pasted in it.
SecretBytes text_in_html(std::string_view html);

}  // namespace oneof::unpack
