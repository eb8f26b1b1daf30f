#include "formats/foreign.hpp"

#include "core/base/header.hpp"
#include "core/base/text_file.hpp"

namespace oneof::formats {
namespace {

struct Magic {
  std::size_t offset;
  std::string_view bytes;
  Packaging packaging;
};

// The first that fits applies.
constexpr auto kMagics = std::to_array<Magic>({
    {30, "[Content_Types].xml", Packaging::kOpaque},
    {30, "_rels/", Packaging::kOpaque},
    {30, "mimetypeapplication/", Packaging::kOpaque},
    {0, "PK\x03\x04", Packaging::kZip},
    {257, {"ustar\0", 6}, Packaging::kTar},
    {257, {"ustar  \0", 8}, Packaging::kTar},
    {0, "\x1F\x8B", Packaging::kGzip},
    {4, "1AY&SY", Packaging::kBzip2},
    {1, {"7zXZ\0", 5}, Packaging::kXz},
    {0, "7z\xBC\xAF", Packaging::kOpaque},
    {0, "Rar!\x1A", Packaging::kOpaque},
    {0, "\x28\xB5\x2F\xFD", Packaging::kOpaque},
    {0, "\xD0\xCF\x11\xE0", Packaging::kOpaque},
    {0, "\u00D0\u00CF\x11\u00E0", Packaging::kOpaque},  // The same, after decode_text().
    {0, "{\\rtf", Packaging::kOpaque},
    {0, "%PDF-", Packaging::kOpaque},
});

constexpr std::size_t kBytesSearched = std::size_t{32} * 1024;

// Whether `text` starts with nothing but header fields, and one of them is a mail's.
bool starts_with_mail_header(std::string_view text) {
  bool has_mail_field = false;
  for (bool is_first = true; text.find('\n') != std::string_view::npos; is_first = false) {
    const std::string_view line = take_line(text);
    if (line.empty() || line == "\r") break;
    if (!is_first && (line[0] == ' ' || line[0] == '\t')) continue;
    if (!is_header_field(line)) return false;
    const std::string name = lower_case(line.substr(0, line.find(':')));
    for (const char* known : {"from", "subject", "received", "mime-version", "content-type"})
      has_mail_field |= name == known;
  }
  return has_mail_field;
}

struct ForeignSort {
  std::string_view mark;  // A text that starts with this is of the sort.
  std::string_view cause;
};

constexpr ForeignSort kMail{
    "MIME-Version: 1.0\n",
    "it is a saved e-mail; open it in a mail program, and save the attachment or copy the text "
    "into a plain text file"};
constexpr ForeignSort kWebPage{
    "<html>",
    "it is a web page; open it in a browser, and download the file itself or copy the text into a "
    "plain text file"};
constexpr ForeignSort kAddressCard{
    "BEGIN:VCARD",
    "it is an address card (vCard); copy the text that you need into a plain text file, with one "
    "key on each line"};
constexpr ForeignSort kOfficeFile{
    "%PDF-",
    "it is an office document or an archive; open it, and save what you need as CSV or plain text"};

const ForeignSort* foreign_sort_of(std::string_view text) {
  const Packaging packaging = packaging_of(text);
  if (packaging == Packaging::kMail || packaging == Packaging::kMailbox) return &kMail;
  if (packaging != Packaging::kNone) return &kOfficeFile;
  text = text.substr(0, kBytesSearched);
  if (mentions(text, {"begin:vcard"})) return &kAddressCard;
  return mentions(text, {"<!doctype html", "<html", "<br>", "</td>"}) ? &kWebPage : nullptr;
}

}  // namespace

Packaging packaging_of(std::string_view start) {
  start = start.substr(0, kBytesSearched);
  // What a file of ours holds, such as an attached message, does not make it something else.
  if (has_magic(bytes_of(start))) return Packaging::kNone;
  for (const auto& [offset, bytes, packaging] : kMagics) {
    if (start.size() > offset && start.substr(offset).starts_with(bytes)) return packaging;
  }
  start = from_first_line(start);
  const bool is_mailbox = start.starts_with("From ");
  if (is_mailbox) take_line(start);
  // One bad header must not hide all later messages.
  if (is_mailbox && is_header_field(start)) return Packaging::kMailbox;
  return starts_with_mail_header(start) ? Packaging::kMail : Packaging::kNone;
}

void refuse_foreign(std::string_view text) {
  if (const ForeignSort* sort = foreign_sort_of(text)) throw_malformed(std::string(sort->cause));
}

std::string foreign_mark(std::string_view text) {
  const ForeignSort* sort = foreign_sort_of(text);
  return sort == nullptr ? "" : std::string(sort->mark) + "\n";
}

}  // namespace oneof::formats
