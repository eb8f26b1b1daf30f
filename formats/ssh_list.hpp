// Tells a list of SSH keys from a ring of our own keys, and keeps the two apart.
#pragma once

#include "ssh/key_list.hpp"

namespace oneof::formats {

// Whether the file has SSH keys, and neither a key nor a file of ours.
bool is_ssh_list(const SecretBytes& file);

ssh::KeyList parse_ssh_list(SecretBytes file, const Warn& warn, unsigned threads);

// For a reader of our own keys: throws if `text`, from decode_text(), has an SSH key.
void refuse_ssh_keys(std::string_view text);

}  // namespace oneof::formats
