// Texts that a person would take for the same name or choice. Not for secrets.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace oneof {

// Whether valid UTF-8 shows nothing.
bool is_blank(std::string_view text);

// Two texts read the same if they differ only in letter case, spacing, invisible characters, the
// style of quotes and dashes, or letters of other scripts that look alike.
bool read_the_same(std::string_view first, std::string_view second);

// The numbers of the `texts` that `typed` may mean: the one that it spells exactly or as it is
// printed, or else all that read the same.
std::vector<std::size_t> meant_by(std::string_view typed, std::span<const std::string> texts);

// Finds texts that read the same among very many.
class SimilarTexts {
 public:
  // The number of the first text added that reads like `text`.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view text) const;
  // Returns what find() would have. A blank text is left out.
  std::optional<std::size_t> add(std::string_view text, std::size_t number);

 private:
  std::unordered_map<std::string, std::size_t> numbers_;
};

}  // namespace oneof
