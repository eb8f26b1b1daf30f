#include "formats/blocks_json.hpp"

#include <utility>

#include "formats/armor.hpp"

namespace oneof::formats {
namespace {

bool is_of_word(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// How the object at the start of `text` writes a quote: twice in a CSV cell. Empty if it has no
// key.
std::string_view quote_of(std::string_view text) {
  text = after_padding(text.substr(1));
  if (!text.starts_with('"')) return {};
  return text.starts_with(R"("")") && text.size() > 2 && is_of_word(text[2]) ? R"("")" : R"(")";
}

// The size of the string at the start of `text`, with its quotes. 0 if it does not end on its line.
std::size_t string_size(std::string_view text, std::string_view quote) {
  for (std::size_t at = quote.size(); at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == '"') return text.substr(at).starts_with(quote) ? at + quote.size() : 0;
    if (text[at] == '\\') at += text.substr(at + 1).starts_with(quote) ? quote.size() : 1;
  }
  return 0;
}

class ObjectScanner {
 public:
  explicit ObjectScanner(std::string_view text) : text_(text) {}

  std::vector<Block> blocks() && {
    for (std::size_t at = text_.find('{'); at != std::string_view::npos; at = text_.find('{', at)) {
      const std::string_view quote = quote_of(text_.substr(at));
      at = quote.empty() ? at + 1 : scan(at, quote);
    }
    return std::move(found_);
  }

 private:
  static constexpr std::size_t kMaxDepth = 64;

  struct OpenObject {
    std::size_t start;
    std::size_t found_before;
    bool is_ours = false;
    const KindOfFile* kind = nullptr;
  };

  // Goes through the object at `at`, and returns where to search on.
  std::size_t scan(std::size_t at, std::string_view quote) {
    // A string that was cut off runs into the next file, so the search goes on inside the last one.
    std::size_t resume = at + 1;
    std::string_view last_string;
    while (true) {
      const std::string_view rest = after_padding(text_.substr(at));
      if (rest.empty()) break;
      at = text_.size() - rest.size();
      if (rest.starts_with(quote)) {
        resume = at + 1;
        const std::size_t size = string_size(rest, quote);
        if (size == 0) break;
        const std::string_view string = rest.substr(quote.size(), size - 2 * quote.size());
        note_member(std::exchange(last_string, string), string);
        at += size;
      } else if (rest[0] == '{' && open_.size() < kMaxDepth) {
        open_.push_back({at, found_.size()});
        resume = ++at;
      } else if (rest[0] == '}') {
        resume = at = close_object(at + 1);
        if (open_.empty()) return at;
      } else if (const std::size_t size = filler_size(rest); size != 0) {
        if (rest[0] == ',') last_string = {};
        at += size;
      } else {
        break;
      }
    }
    abandon_objects(resume);
    return resume;
  }

  // Of a number's character, punctuation or a literal. 0 for what JSON does not have.
  static std::size_t filler_size(std::string_view rest) {
    if (std::string_view(",:[]0123456789+-.eE").find(rest[0]) != std::string_view::npos) return 1;
    for (const std::string_view word : {"true", "false", "null"}) {
      if (rest.starts_with(word)) return word.size();
    }
    return 0;
  }

  void note_member(std::string_view key, std::string_view value) {
    if (key == "format" && value == "oneof") open_.back().is_ours = true;
    if (key != "kind") return;
    const auto kind = std::ranges::find(all_kinds(), value, &KindOfFile::name);
    open_.back().kind = kind == all_kinds().end() ? nullptr : &*kind;
  }

  std::size_t close_object(std::size_t end) {
    const OpenObject object = open_.back();
    open_.pop_back();
    if (!object.is_ours) return end;
    // A letter or digit that is glued to a file is damage, and its reader must see it.
    if (end < text_.size() && is_of_word(text_[end])) ++end;
    found_.resize(object.found_before);
    found_.push_back(
        {Block::Form::kJson, text_.substr(object.start, end - object.start), object.kind});
    check_block_count(found_.size(), text_.size());
    return end;
  }

  // Whole files that seemed to lie inside these objects came after them, and are kept.
  void abandon_objects(std::size_t end) {
    for (; !open_.empty(); open_.pop_back()) {
      const OpenObject& object = open_.back();
      if (!object.is_ours) continue;
      const auto next = found_.begin() + static_cast<std::ptrdiff_t>(object.found_before);
      const char* stop = next == found_.end() ? text_.data() + end : next->text.data();
      found_.insert(next,
                    {Block::Form::kJson, {text_.data() + object.start, stop}, object.kind, false});
    }
    check_block_count(found_.size(), text_.size());
  }

  std::string_view text_;
  std::vector<OpenObject> open_;
  std::vector<Block> found_;
};

}  // namespace

std::vector<Block> json_blocks(std::string_view text) { return ObjectScanner(text).blocks(); }

bool starts_as_json(std::string_view text) {
  constexpr std::string_view kSpace = " \t\n";
  const std::size_t start = std::min(text.find_first_not_of(kSpace), text.size());
  const std::size_t next = std::min(text.find_first_not_of(kSpace, start + 1), text.size());
  return text.substr(start, 1) == "{" &&
         (next == text.size() || text[next] == '"' || text[next] == '}');
}

std::string unquoted_json(std::string_view block) {
  const std::string_view quote = quote_of(block);
  if (quote.empty()) return std::string(block);
  std::string json;
  json.reserve(block.size());
  while (!block.empty()) {
    std::size_t size = block.size() - after_padding(block).size();
    if (size != 0) {
      json.append(size, ' ');
    } else if (block.starts_with(quote)) {
      size = string_size(block, quote);
      if (size == 0) size = block.size();
      for (std::size_t at = 0; at < size; at += block[at] == '"' ? quote.size() : 1)
        json += block[at];
    } else {
      json += block[size++];
    }
    block.remove_prefix(size);
  }
  return json;
}

}  // namespace oneof::formats
