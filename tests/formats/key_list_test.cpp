#include "formats/key_text.hpp"
#include "formats/kinds.hpp"
#include "formats/ring_file.hpp"
#include "tests/refusal.hpp"

namespace oneof::testing {
namespace {

using Texts = std::vector<std::string>;

// Each @ in `text` stands for another key. They ascend, so the names keep the order of the rows.
SecretBytes list_of(std::string_view text) {
  std::string file;
  ring::PublicKey key{};
  for (const char c : text) {
    if (c == '@') ++writable_bytes_of(key)[0];
    file += c == '@' ? ring::to_text(key) : std::string(1, c);
  }
  return {file.begin(), file.end()};
}

formats::NamedList read_list(std::string_view text, const Texts& name_columns = {}) {
  const Warn ignore = [](const std::string&) {};
  return formats::parse_ring_file(list_of(text), ignore, {}, name_columns);
}

TEST_CASE("formats: the caller chooses name columns by heading or by number") {
  const std::string_view table = "Nom;Pr\u00e9nom;Name;Key\nLi;Ana;x;@\nOde;Ben;y;@\n";
  CHECK(read_list(table).names == Texts{"x", "y"});
  CHECK(read_list(table, {"PR\u00c9NOM", "nom"}).names == Texts{"Ana Li", "Ben Ode"});
  CHECK(read_list(table, {"2"}).names == Texts{"Ana", "Ben"});
  CHECK(read_list("7,@,Ana\n8,@,Ben", {"3"}).names == Texts{"Ana", "Ben"});
  CHECK(read_list("| 7 | Ana | @ |", {"2"}).names == Texts{"Ana"});
  CHECK(read_list("2,1,Key\nAna,Li,@", {"1"}).names == Texts{"Li"});
}

TEST_CASE("formats: an unknown name column is a usage error that lists the headings") {
  for (const char* column : {"Name", "0", "4", "-1", ""})
    CHECK_REFUSAL(kUsage, "'Id', 'Who', 'Key'", read_list("Id,Who,Key\n7,Ana,@", {column}));
  CHECK_REFUSAL(kUsage, "from 1 to 2", read_list("Ana,@", {"Name"}));
  for (const char* text : {"@ Ana", R"(["@ Ana"])"}) CHECK_ERROR(kUsage, read_list(text, {"1"}));
}

TEST_CASE("formats: a list says whether its names can show one person with two keys") {
  for (const char* text : {"@ Ana\nBen <@>", "Ana,@\nBen,@,", "Id,Name,Key\n7,Ana,@"})
    CHECK_FALSE(read_list(text).has_rows_for_names);
  for (const char* text : {"7,Ana,@", "Id,Member,Key\n7,Ana,@"})
    CHECK(read_list(text).has_rows_for_names);
  CHECK_FALSE(read_list("7,Ana,@", {"2"}).has_rows_for_names);
}

TEST_CASE("formats: a list says whether Windows-1252 may have garbled its names") {
  CHECK(read_list("@ \xC0\xED\xED\xE0").names == Texts{"\u00c0\u00ed\u00ed\u00e0"});
  int warnings = 0;
  const Warn count = [&warnings](const std::string&) { ++warnings; };
  for (const char* text : {"@ Zo\u00eb", "# caf\xE9\n@ Ana", "Name,Key,Team\nAna,@,\xC0\xED"})
    formats::parse_ring_file(list_of(text), count);
  formats::keys_in_ring_file(list_of("@ Zo\xEB"), count, {});
  CHECK(warnings == 0);
  formats::parse_ring_file(list_of("@ Zo\xEB"), count);
  CHECK(warnings == 1);
}

TEST_CASE("formats: the base64 of every secret kind, and of no other, is refused as a secret") {
  for (const formats::KindOfFile& kind : formats::all_kinds()) {
    Bytes file = start_file({kind.kind}).finish();
    file.resize(48);
    const std::string line = "Ana " + std::string(text_of(to_base64(file)));
    const bool is_refused = error_of([&] { formats::check_not_secret(line); }).has_value();
    CHECK(is_refused == (kind.role == formats::Role::kSecret));
  }
}

}  // namespace
}  // namespace oneof::testing
