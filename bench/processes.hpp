// Running the command that was built beside the benchmark.
#pragma once

#include <string>
#include <vector>

namespace oneof::bench {

std::string command_path();
// Throws unless it succeeds.
void run_quietly(std::vector<std::string> words);
// Runs it too. `folder` takes a scratch file.
double peak_megabytes(std::vector<std::string> words, const std::string& folder);

}  // namespace oneof::bench
