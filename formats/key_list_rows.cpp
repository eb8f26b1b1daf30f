#include "formats/key_list_rows.hpp"

#include <csv.h>

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "formats/key_text.hpp"

namespace oneof::formats {
namespace {

constexpr std::size_t kMaxRowBytes = 4096;
constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kDelimiters = ",;|\t";

char delimiter_at(std::string_view row, std::size_t at) {
  return at < row.size() && kDelimiters.find(row[at]) != kNowhere ? row[at] : '\0';
}

char delimiter_before(std::string_view row, std::string_view key) {
  const std::string_view before(row.data(), key.data());
  return delimiter_at(before, before.find_last_not_of(" \"'`*<(["));
}

char delimiter_after(std::string_view row, std::string_view key) {
  const std::string_view after(key.end(), row.end());
  return delimiter_at(after, after.find_first_not_of(' ', after.find_first_not_of("\"'`*>)]")));
}

bool is_spaced_like_prose(std::string_view line, char delimiter) {
  const auto is_tight = [delimiter](char c, char next) { return c == delimiter && next != ' '; };
  return !line.ends_with(delimiter) && std::ranges::adjacent_find(line, is_tight) == line.end();
}

// What a spreadsheet writes for a failed formula, in any language: #N/A, #REF!, #BEZUG!, #NV.
bool is_error_value(std::string_view cell) {
  for (const char* word : {"#NV", "#YOK", "#HI\u00C1NYZIK", "#NEN\u00CD_K_DISPOZICI"}) {
    if (cell == word) return true;
  }
  if (cell.starts_with("#N/A") || cell.starts_with("#REF!")) return true;
  return cell.find_first_of("/!?") != kNowhere &&
         cell.find_first_of(" abcdefghijklmnopqrstuvwxyz") == kNowhere;
}

// Whether a line that starts with # is a comment, rather than a row whose first cell starts so.
bool is_comment(std::string_view line, const Table& table) {
  const std::string_view cell = without_margins(line.substr(0, line.find_first_of(kDelimiters)));
  const std::string_view rest = line.substr(std::min(line.find_first_not_of('#'), line.size()));
  if (rest.starts_with(' ')) return true;
  const std::vector<KeyWord> keys = key_words(line);
  if (keys.empty()) {
    if (is_error_value(cell)) refuse_row_without_key();
    return table.delimiter == 0 || line.find(table.delimiter) == kNowhere ||
           (!table.is_spaced && is_spaced_like_prose(line, table.delimiter));
  }
  const std::string_view before_key(rest.data(), keys[0].text.data());
  if (without_margins(before_key).empty() || delimiter_before(line, keys[0].text) == 0) return true;
  if (rest.starts_with('"') || rest.starts_with('|')) return true;
  const bool is_number = cell.find_first_not_of("#0123456789") == kNowhere;
  if (is_error_value(cell) || (is_number && !rest.starts_with('\t'))) return false;
  throw_malformed(
      "it may be a member or a comment; put its first cell in double quotes to keep the member, "
      "or a space after the # to leave the member out");
}

// Whether the # at `at`, amid a row that holds `keys`, starts a comment rather than is in a cell.
bool starts_comment(std::string_view row, std::size_t at, std::span<const KeyWord> keys) {
  const bool stands_alone = at > 0 && without_margins(row.substr(at - 1, 3)) == "#";
  if (keys.empty()) return stands_alone && row.find_first_of(kDelimiters, at) == kNowhere;
  if (&row[at] < keys.front().text.data()) return delimiter_before(row, keys.front().text) == 0;
  return stands_alone || &row[at] < keys.back().text.data() ||
         delimiter_after(row, keys.front().text) == 0;
}

}  // namespace

std::vector<std::string> cells_of(std::string_view row, char delimiter) {
  if (delimiter == '|') row = without_margins(row);
  if (delimiter == '|' && row.starts_with('|')) row.remove_prefix(1);
  if (delimiter == '|' && row.ends_with('|')) row.remove_suffix(1);
  struct Found {
    std::vector<std::string> cells;
    bool is_whole = true;
  } found;
  found.cells.reserve(4);
  // No exception may pass through C.
  const auto keep = [](void* cell, std::size_t size, void* state) {
    try {
      static_cast<Found*>(state)->cells.emplace_back(static_cast<const char*>(cell), size);
    } catch (const std::bad_alloc&) {
      static_cast<Found*>(state)->is_whole = false;
    }
  };
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  // Outside its strict mode, libcsv fails only for lack of memory.
  const bool is_read =
      csv_parse(&parser, row.data(), row.size(), keep, nullptr, &found) == row.size() &&
      csv_fini(&parser, keep, nullptr, &found) == 0;
  csv_free(&parser);
  if (!is_read || !found.is_whole) throw std::bad_alloc();
  return std::move(found.cells);
}

char delimiter_beside(std::string_view row, std::string_view key) {
  const char before = delimiter_before(row, key);
  const char after = delimiter_after(row, key);
  // A tab may only indent the row.
  return before == 0 || (before == '\t' && after != 0) ? after : before;
}

Table::Table(std::string_view text) {
  // The first few rows of a table may be keys alone.
  constexpr int kMaxRowsSearched = 100;
  for (int rows = 0; !text.empty() && delimiter == 0 && rows < kMaxRowsSearched;) {
    const std::string_view line = without_margins(take_line(text).substr(0, kMaxRowBytes));
    const std::vector<KeyWord> keys = key_words(line);
    if (keys.empty() || line.starts_with("# ")) continue;
    delimiter = delimiter_beside(line, keys[0].text);
    is_spaced = is_spaced_like_prose(line, delimiter);
    ++rows;
  }
}

void Table::set_heading(std::string_view row) {
  const char commonest =
      std::ranges::max(kDelimiters, {}, [row](char c) { return cells_of(row, c).size(); });
  const char own = delimiter != 0 && row.find(delimiter) != kNowhere ? delimiter : commonest;
  headings = cells_of(row, own);
  for (std::string& heading : headings) {
    heading = trimmed(heading);
    const std::string words = words_of(heading);
    has_key_column |=
        words.ends_with(" key ") || words.ends_with(" pubkey ") || words.ends_with(" publickey ");
  }
  if (delimiter != 0 || !has_key_column || headings.size() < 2) return;
  delimiter = own;
  is_spaced = is_spaced_like_prose(row, own);
}

Row take_row(std::string_view& text, const Table& table) {
  const std::string_view all = text;
  Row row{take_line(text)};
  check_row_size(row.text.size());
  const std::size_t hash = row.text.find('#');
  const std::size_t first_mark = std::min(hash, row.text.find('"'));
  if (first_mark == kNowhere) return row;
  const std::string_view margin = row.text.substr(0, hash);
  const bool starts_with_hash =
      hash != kNowhere && is_empty_or_rule(margin) && margin.find_first_of(",;|\"") == kNowhere;
  if (starts_with_hash && is_comment(row.text.substr(hash), table)) return {row.text, hash};

  std::vector<KeyWord> keys = key_words(row.text);
  bool is_quoted = false;
  bool is_cell = false;
  for (std::size_t at = starts_with_hash ? hash + 1 : first_mark; at < row.text.size(); ++at) {
    const char last = at == 0 ? ',' : all[at - 1];
    if (all[at] == '#' && !is_quoted && starts_comment(row.text, at, keys))
      return {row.text, at, row.lines};
    if (all[at] == '"' && !is_quoted && last != '"')
      is_cell = last == ',' || last == ';' || last == '\t';
    if (all[at] == '"') is_quoted = !is_quoted;
    if (at + 1 < row.text.size() || !is_quoted || !is_cell || text.empty()) continue;
    const std::string_view line = take_line(text);
    row = {.text = {all.begin(), line.end()}, .lines = row.lines + 1};
    check_row_size(row.text.size());
    std::ranges::copy(key_words(line), std::back_inserter(keys));
  }
  return row;
}

bool is_empty_or_rule(std::string_view row) {
  return trimmed(row).find_first_not_of("\",; \t|:-+=") == kNowhere;
}

void check_row_size(std::size_t bytes) {
  if (bytes > kMaxRowBytes) throw Error(ErrorCode::kOverLimit, "a row has at most 4,096 bytes");
}

void refuse_row_without_key() {
  throw_malformed("there is no key on this line; put # and a space before it if it is a comment");
}

}  // namespace oneof::formats
