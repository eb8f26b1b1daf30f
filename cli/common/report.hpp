#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/common/failure.hpp"
#include "cli/common/terminal.hpp"

namespace oneof::cli {

using Json = nlohmann::json;

// What a command has to say: lines for a person, or one JSON object for a script.
class Report {
 public:
  Report(Terminal& terminal, bool as_json) : terminal_(terminal), as_json_(as_json) {}

  [[nodiscard]] bool is_json() const { return as_json_; }
  Json& operator[](const char* field) { return fields_[field]; }
  void add_fields(const Json& object) { fields_.update(object); }
  // Under --json, adds to a list that may be long: it is kept as text, in a fraction of the memory.
  void append(const char* field, Json item);

  // A line of the result. Unsafe characters are escaped.
  void say(const std::string& line) { say("", line); }
  // The same after a `lead` of ours, which may be padded.
  void say(const std::string& lead, const std::string& text);
  // Prints our own text without escaping. Under --json it becomes the given field.
  void print(const char* field, const std::string& text);
  // Advice for a person, on standard error.
  void note(const std::string& line);
  // A warning is given once.
  void warn(const std::string& line);
  // Writes a file to standard output, which leaves the result's lines to standard error.
  void send_file(ByteView bytes);

  // Prints the report now, for a command that must know that its output arrived. Throws if it
  // cannot. After this, only an error on standard error can still be printed.
  void deliver();

  void fail(Failure failure) { failure_ = std::move(failure); }
  // Prints all that was said, and returns the exit status.
  int finish();

 private:
  std::string take_json();

  Terminal& terminal_;
  bool as_json_;
  bool sent_file_ = false;
  Json fields_ = Json::object();
  std::map<std::string, std::string> lists_;  // The items of each, with commas between.
  std::string lines_;
  std::set<std::string> warnings_;
  std::optional<Failure> failure_;
};

Json json_of(const Failure& failure);

// "1 key", "1,024 keys".
std::string counted(std::size_t count, const std::string& noun);

}  // namespace oneof::cli
