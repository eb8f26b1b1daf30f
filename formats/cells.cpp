#include "formats/cells.hpp"

#include <csv.h>

#include <new>

namespace oneof::formats {

std::vector<std::string> cells_of(std::string_view row, char delimiter) {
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

std::string quoted_cell(std::string_view text) {
  std::string cell(2 * text.size() + 2, '\0');
  cell.resize(csv_write(cell.data(), cell.size(), text.data(), text.size()));
  return cell;
}

std::string unquoted_cell(std::string_view text) {
  if (text.starts_with('"') && text.ends_with('"')) {
    std::vector<std::string> cells = cells_of(text, ',');
    if (cells.size() == 1 && quoted_cell(cells[0]) == text) return std::move(cells[0]);
  }
  return std::string(text);
}

}  // namespace oneof::formats
