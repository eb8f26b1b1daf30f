#include "cli/report.hpp"

#include <unistd.h>

#include <utility>

#include "api/files.hpp"
#include "core/base/header.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "storage/output.hpp"

namespace oneof::cli {

void Report::say(const std::string& line) {
  if (as_json_) return;
  if (sent_file_) return note(line);
  lines_ += escaped(line) + "\n";
}

void Report::print(const char* field, const std::string& text) {
  if (as_json_) {
    fields_[field] = text;
  } else {
    lines_ += text;
  }
}

void Report::note(const std::string& line) { terminal_.note(line); }

void Report::warn(const std::string& line) {
  terminal_.note("warning: " + line);
  fields_["warnings"].push_back(line);
}

void Report::send_file(ByteView bytes) {
  terminal_.stop_progress();
  if (has_magic(bytes) && (as_json_ || isatty(STDOUT_FILENO) != 0)) {
    throw_usage("binary output needs a file or a pipe: use -o FILE");
  }
  sent_file_ = true;
  for (std::string_view said = lines_; !said.empty();) note(std::string(take_line(said)));
  lines_.clear();
  if (as_json_) {
    fields_["content"] = text_of(bytes);
  } else {
    storage::write_all(STDOUT_FILENO, bytes, "standard output");
  }
}

void Report::deliver() {
  terminal_.stop_progress();
  if (std::exchange(as_json_, false)) {
    fields_["ok"] = !failure_;
    if (failure_) fields_["error"] = json_of(*failure_);
    lines_ = json_text_of(fields_);
  }
  storage::write_all(STDOUT_FILENO, bytes_of(std::exchange(lines_, {})), "standard output");
}

int Report::finish() {
  bool shows_failure = as_json_;
  try {
    deliver();
  } catch (const Error& error) {
    shows_failure = false;
    if (!failure_) fail(failure_of(error));
  }
  if (!failure_) return 0;
  if (!shows_failure) terminal_.note("error: " + failure_->message);
  return failure_->exit_status;
}

Json json_of(const Failure& failure) {
  return {{"code", failure.code}, {"message", failure.message}};
}

std::string counted(std::size_t count, const std::string& noun) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace oneof::cli
