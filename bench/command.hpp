// The command beside another build of it, such as an earlier release.
#pragma once

#include "bench/measure.hpp"

namespace oneof::bench {

// `other` is a build folder that holds oneof and oneof_bench.
Json comparison_with(const std::string& other, int repeats);

}  // namespace oneof::bench
