// LowMC as its designers define it, with no reduction.
#pragma once

#include "core/lowmc/instance.hpp"
#include "core/lowmc/lowmc.hpp"

namespace oneof::testing {

const lowmc::Instance& instance_of_58_rounds();

lowmc::Block textbook_encrypt(const lowmc::Instance& instance, ByteView key, ByteView block);
lowmc::Block textbook_decrypt(ByteView key, ByteView ciphertext);

}  // namespace oneof::testing
