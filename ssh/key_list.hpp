// A list of SSH keys, as people keep them (spec 12.2).
#pragma once

#include "core/base/callbacks.hpp"
#include "ssh/key_line.hpp"

namespace oneof::ssh {

// Usable keys in strictly ascending order, each with a name that may be empty.
struct KeyList {
  std::vector<PublicKey> keys;
  std::vector<std::string> names;
};

// `text` is from decode_text(). Each key that is left out is in a warning. Throws if none is left.
KeyList read_key_list(std::string_view text, const Warn& warn, unsigned threads,
                      Moment today = now());

}  // namespace oneof::ssh
