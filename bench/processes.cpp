#include "bench/processes.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include "storage/files.hpp"

namespace oneof::bench {

std::string command_path() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("oneof");
}

void run_quietly(std::vector<std::string> words) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  int status = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (status != 0 || waitpid(child, &status, 0) != child || status != 0) {
    throw std::runtime_error("cannot run " + words[0]);
  }
}

// Through GNU time, because a child of ours would count our own peak as its own.
double peak_megabytes(std::vector<std::string> words, const std::string& folder) {
  words.insert(words.begin(), {"time", "-f", "%M", "-o", folder + "/peak"});
  run_quietly(words);
  return std::stod(std::string(text_of(storage::read_file(folder + "/peak")))) * 1024 / 1e6;
}

}  // namespace oneof::bench
