#include "formats/json.hpp"

#include <set>

#include "core/base/cursor.hpp"
#include "oneof/error.hpp"

namespace oneof::formats {
namespace {

// Reads the text once without building anything, and throws at what we do not take.
class StrictReader final : public Json::json_sax_t {
 public:
  explicit StrictReader(std::size_t text_bytes)
      : memory_left_(kSpareBytes + std::uint64_t{kBytesPerTextByte} * text_bytes) {}

  bool null() override { return count_value(); }
  bool boolean(bool /*value*/) override { return count_value(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count_value(); }
  bool number_integer(number_integer_t /*value*/) override { refuse_number(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
    refuse_number();
  }
  bool string(string_t& value) override { return count_value(kHeapBytes + value.size()); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& key) override {
    if (!open_.back().insert(key).second) throw_malformed("its JSON has a duplicate key");
    if (open_.back().size() > kMaxKeys) throw_malformed("its JSON has too many keys in one object");
    return spend(kKeyBytes + (key.size() < kShortKeyBytes ? 0 : key.size()));
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::detail::exception& /*error*/) override {
    throw_malformed("its JSON is broken at byte " + std::to_string(position));
  }

 private:
  static constexpr std::size_t kMaxDepth = 8;
  static constexpr std::size_t kMaxKeys = 32;
  // About what the parsed document will take. Our densest files take four times their text.
  static constexpr std::size_t kValueBytes = 24;
  static constexpr std::size_t kHeapBytes = 48;
  static constexpr std::size_t kKeyBytes = 72;
  static constexpr std::size_t kShortKeyBytes = 16;
  static constexpr std::size_t kBytesPerTextByte = 5;
  static constexpr std::size_t kSpareBytes = std::size_t{8} << 20;

  [[noreturn]] static void refuse_number() {
    throw_malformed("its JSON has a number that is not an unsigned integer");
  }

  bool spend(std::size_t bytes) {
    if (bytes > memory_left_)
      throw Error(ErrorCode::kOverLimit, "its JSON has too many values for its size");
    memory_left_ -= bytes;
    return true;
  }
  bool count_value(std::size_t heap_bytes = 0) { return spend(kValueBytes + heap_bytes); }
  bool enter() {
    if (open_.size() == kMaxDepth) throw_malformed("its JSON is nested too deeply");
    open_.emplace_back();
    return count_value(kHeapBytes);
  }
  bool leave() {
    open_.pop_back();
    return true;
  }

  std::vector<std::set<std::string>> open_;  // The keys seen in each open object or array.
  std::uint64_t memory_left_;
};

}  // namespace

Json parse_json(std::string_view text) {
  StrictReader reader(text.size());
  if (text.find('\0') != std::string_view::npos || !Json::sax_parse(text, &reader)) {
    throw_malformed("its JSON is broken");
  }
  return Json::parse(text);
}

std::string dump_json(const Json& value, int indent) {
  return value.dump(indent, ' ', true, Json::error_handler_t::replace) + "\n";
}

}  // namespace oneof::formats
