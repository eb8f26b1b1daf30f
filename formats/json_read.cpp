#include "core/base/encoding.hpp"
#include "formats/json.hpp"
#include "formats/json_form.hpp"
#include "formats/kinds.hpp"
#include "ring/pen.hpp"

namespace oneof::formats {
namespace {

[[noreturn]] void refuse_field(const std::string& name, const char* problem) {
  throw_malformed("its JSON field \"" + name + "\" " + problem);
}

// A value with the name of its field, whose type is checked on use.
class JsonValue {
 public:
  JsonValue(const Json& value, const char* name) : value_(&value), name_(name) {}

  JsonValue operator[](Fields::Name name) const {
    if (name == Fields::kItem) return *this;
    require(value_->is_object(), "must be an object");
    const auto found = value_->find(name);
    if (found == value_->end()) refuse_field(name, "is missing");
    return {*found, name};
  }

  [[nodiscard]] std::size_t size() const {
    require(value_->is_array(), "must be an array");
    return value_->size();
  }
  [[nodiscard]] JsonValue item(std::size_t index) const { return {(*value_)[index], name_}; }

  [[nodiscard]] const std::string& text() const {
    require(value_->is_string(), "must be a string");
    return value_->get_ref<const std::string&>();
  }
  [[nodiscard]] std::uint32_t number(std::size_t bytes = 4) const {
    require(value_->is_number_unsigned(), "must be a number");
    require(value_->get<std::uint64_t>() >> (8 * bytes) == 0, "is too large");
    return value_->get<std::uint32_t>();
  }
  // From 1. Any other text is an unsupported `what`.
  [[nodiscard]] std::uint8_t place_among(std::span<const std::string_view> words,
                                         const char* what) const {
    const auto found = std::ranges::find(words, text());
    if (found == words.end()) throw_unsupported(what);
    return static_cast<std::uint8_t>(found - words.begin() + 1);
  }
  [[nodiscard]] Digest hex() const {
    Digest bytes;
    require(from_hex(text(), bytes), "must be 64 hexadecimal digits");
    return bytes;
  }
  [[nodiscard]] ring::PublicKey key() const {
    const auto key = ring::public_key_from_text(text());
    if (!key) refuse_field(name_, "must be a public key");
    return *key;
  }
  [[nodiscard]] ring::PenName pen_name() const {
    const auto name = ring::pen_name_from_text(text());
    if (!name) refuse_field(name_, "must be a pen name");
    return *name;
  }
  [[nodiscard]] SecretBytes base64() const {
    auto bytes = from_base64_var(text());
    if (!bytes) refuse_field(name_, "must be base64");
    return std::move(*bytes);
  }

  void require(bool holds, const char* problem) const {
    if (!holds) refuse_field(name_, problem);
  }

 private:
  const Json* value_;
  const char* name_;
};

AnyFile file_in(const JsonValue& file);

class JsonReader final : public Fields {
 public:
  JsonReader(const JsonValue& in, const Header& header) : Fields(true, header), in_(in) {}

  void text(Name name, std::string& value) override { value = in_[name].text(); }
  void counted_bytes(Name name, Bytes& value) override {
    const SecretBytes found = in_[name].base64();
    value.assign(found.begin(), found.end());
  }
  void inner_file(Name name, Bytes& binary) override { binary = file_in(in_[name]).encode(); }
  void choice(Name name, std::uint8_t& value, std::span<const std::string_view> words,
              const char* what) override {
    value = in_[name].place_among(words, what);
  }
  std::size_t length_of(Name list, std::size_t /*length*/) override { return in_[list].size(); }

  void object(Name name, const Part& part) override { read(in_[name], part); }
  void packed(Name name, const Part& part) override {
    const SecretBytes binary = in_[name].base64();
    Reader in(binary);
    BinaryReader fields(in, header());
    part(fields);
    in.expect_end();
  }

 private:
  static constexpr const char* kWrongLength = "has the wrong length: the file is damaged";

  std::size_t number(Name name, std::size_t /*value*/, std::size_t size) override {
    return in_[name].number(size);
  }

  ByteView bytes(Name name, ByteView /*value*/, std::size_t size, Spelling spelling) override {
    const JsonValue field = in_[name];
    if (spelling == Spelling::kBase64) {
      last_base64_ = field.base64();
      field.require(last_base64_.size() == size, kWrongLength);
      return last_base64_;
    }
    last_value_ = spelling == Spelling::kHex   ? field.hex()
                  : spelling == Spelling::kKey ? Digest::from(field.key())
                                               : Digest::from(field.pen_name());
    return last_value_;
  }

  void repeat(Name name, std::size_t count, const Part& item) override {
    const JsonValue items = in_[name];
    items.require(items.size() == count, kWrongLength);
    for (std::size_t i = 0; i < count; ++i) read(items.item(i), item);
  }

  void read(const JsonValue& value, const Part& part) const {
    JsonReader fields(value, header());
    part(fields);
  }

  JsonValue in_;
  // What bytes() last returned a view of.
  SecretBytes last_base64_;
  Digest last_value_;
};

AnyFile file_in(const JsonValue& file) {
  if (file["format"].text() != "oneof") refuse_field("format", "must be \"oneof\"");
  check_format_version(file["version"].number());
  const auto row = std::ranges::find(kSuitesOfFiles, file["suite"].text(), &SuiteRow::name);
  if (row == kSuitesOfFiles.end()) throw_unsupported("suite");
  const Suite suite = row->suite;
  const KindOfFile kind = about({kind_named(file["kind"].text()).kind, suite});
  if (kind.role == Role::kSecret) refuse_field("kind", "names a file that has no JSON form");

  JsonReader from(file, {kind.kind, suite});
  return {from.header(), kind.read(from)};
}

}  // namespace

Bytes from_json_form(std::string_view text) {
  const Json given = parse_json(text);
  const AnyFile file = file_in({given, "format"});
  const Json canonical = to_json(file, Detail::kWhole);
  for (const auto& [name, value] : given.items()) {
    const auto found = canonical.find(name);
    if (found == canonical.end()) refuse_field(name.substr(0, 64), "is unknown");
    if (*found != value) refuse_field(name, "does not agree with the rest of the file");
  }
  for (const auto& [name, value] : canonical.items()) {
    if (!given.contains(name)) refuse_field(name, "is missing");
  }
  return file.encode();
}

}  // namespace oneof::formats
