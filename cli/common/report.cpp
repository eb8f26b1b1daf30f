#include "cli/common/report.hpp"

#include <unistd.h>

#include <utility>

#include "api/files.hpp"
#include "cli/common/lines.hpp"
#include "core/base/encoding.hpp"
#include "core/base/header.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "storage/output.hpp"

namespace oneof::cli {
namespace {

bool is_lossy_text(const Json& value) {
  return value.is_string() && !is_utf8(value.get_ref<const std::string&>());
}

Json hex_of_text(const Json& text) { return to_hex(bytes_of(text.get_ref<const std::string&>())); }

// JSON cannot carry a file name that is not UTF-8, so its exact bytes go beside it in FIELD_hex.
void add_exact_bytes(Json& value) {
  if (!value.is_structured()) return;
  for (Json& part : value) add_exact_bytes(part);
  if (!value.is_object()) return;
  Json::object_t added;
  for (const auto& [name, part] : value.get_ref<const Json::object_t&>()) {
    if (is_lossy_text(part)) {
      added[name + "_hex"] = hex_of_text(part);
    } else if (part.is_array() && std::any_of(part.begin(), part.end(), is_lossy_text)) {
      for (const Json& text : part) added[name + "_hex"].push_back(hex_of_text(text));
    }
  }
  value.get_ref<Json::object_t&>().merge(added);
}

std::string unended_text_of(const Json& value) {
  std::string text = json_text_of(value);
  text.pop_back();
  return text;
}

}  // namespace

void Report::append(const char* field, Json item) {
  if (!as_json_) return;
  add_exact_bytes(item);
  fields_[field] = nullptr;  // A placeholder keeps the field's position.
  std::string& items = lists_[field];
  items += (items.empty() ? "" : ",") + unended_text_of(item);
}

std::string Report::take_json() {
  add_exact_bytes(fields_);
  std::string text;
  for (const auto& [name, value] : fields_.items()) {
    text += (text.empty() ? "{" : ",") + unended_text_of(name) + ":";
    if (lists_.contains(name)) {
      // Build the text in the list's own buffer, to avoid copying a long list.
      text = std::move(lists_[name].insert(0, text + "[").append("]"));
    } else {
      text += unended_text_of(value);
    }
  }
  text += "}\n";
  return text;
}

void Report::say(const std::string& lead, const std::string& text) {
  if (as_json_) return;
  if (sent_file_) return note(lead + text);
  lines_ += line_for(STDOUT_FILENO, lead, text);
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
  if (!warnings_.insert(line).second) return;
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
    lines_ = take_json();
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
