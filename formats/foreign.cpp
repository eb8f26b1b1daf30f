#include "formats/foreign.hpp"

#include "core/base/text_file.hpp"

namespace oneof::formats {
namespace {

struct ForeignSort {
  std::string_view mark;  // In lower case, as decode_text() leaves it.
  bool is_at_start;
  std::string_view cause;
};

constexpr std::string_view kMail =
    "it is a saved e-mail; open it in a mail program, and save the attachment or copy the text "
    "into a plain text file";
constexpr std::string_view kWebPage =
    "it is a web page; open it in a browser, and download the file itself or copy the text into a "
    "plain text file";
constexpr std::string_view kAddressCard =
    "it is an address card (vCard); copy the text that you need into a plain text file, with one "
    "key on each line";
constexpr std::string_view kOfficeFile =
    "it is an office document or an archive; open it, and save what you need as CSV or plain text";

// An e-mail may hold any of those below it.
constexpr auto kForeignSorts = std::to_array<ForeignSort>({
    {"pk\x03\x04", true, kOfficeFile},
    {"\u00D0\u00CF\x11\u00E0", true, kOfficeFile},
    {"{\\rtf", true, kOfficeFile},
    {"%pdf-", true, kOfficeFile},
    {"mime-version:", false, kMail},
    {"content-transfer-encoding:", false, kMail},
    {"\nsubject:", false, kMail},
    {"begin:vcard", false, kAddressCard},
    {"<!doctype html", false, kWebPage},
    {"<html", false, kWebPage},
    {"<br>", false, kWebPage},
    {"</td>", false, kWebPage},
});

const ForeignSort* foreign_sort_of(std::string_view text) {
  constexpr std::size_t kBytesSearched = std::size_t{32} * 1024;
  for (const ForeignSort& sort : kForeignSorts) {
    const std::size_t size = sort.is_at_start ? sort.mark.size() : kBytesSearched;
    if (mentions(text.substr(0, size), {sort.mark})) return &sort;
  }
  return nullptr;
}

}  // namespace

void refuse_foreign(std::string_view text) {
  if (const ForeignSort* sort = foreign_sort_of(text)) throw_malformed(std::string(sort->cause));
}

std::string foreign_mark(std::string_view text) {
  const ForeignSort* sort = foreign_sort_of(text);
  return sort == nullptr ? "" : std::string(sort->mark) + "\n";
}

}  // namespace oneof::formats
