#include "core/base/encoding.hpp"
#include "formats/json.hpp"
#include "formats/json_form.hpp"
#include "formats/kinds.hpp"
#include "ring/pen.hpp"

namespace oneof::formats {
namespace {

class JsonWriter final : public Fields {
 public:
  JsonWriter(Json& out, const Header& header, Detail detail)
      : Fields(false, header), out_(out), detail_(detail) {}

  void text(Name name, std::string& value) override { at(name) = value; }
  void counted_bytes(Name name, Bytes& value) override { bytes(name, value, 0, Spelling::kBase64); }
  void inner_file(Name name, Bytes& binary) override {
    at(name) = to_json(AnyFile::decode(binary), detail_);
  }
  void choice(Name name, std::uint8_t& value, std::span<const std::string_view> words,
              const char* /*what*/) override {
    at(name) = words[value - 1U];
  }
  std::size_t length_of(Name /*list*/, std::size_t length) override { return length; }

  void object(Name name, const Part& part) override {
    Json members = written(part);
    if (!members.is_null()) at(name) = std::move(members);
  }
  void packed(Name name, const Part& part) override {
    Writer binary;
    BinaryWriter fields(binary, header());
    part(fields);
    bytes(name, binary.written(), 0, Spelling::kBase64);
  }
  void derived(const Part& part) override { part(*this); }

 private:
  std::size_t number(Name name, std::size_t value, std::size_t /*size*/) override {
    at(name) = value;
    return value;
  }

  ByteView bytes(Name name, ByteView value, std::size_t /*size*/, Spelling spelling) override {
    if (spelling == Spelling::kHex) {
      at(name) = to_hex(value);
    } else if (spelling == Spelling::kKey) {
      at(name) = ring::to_text(Reader(value).value<ring::PublicKey>());
    } else if (spelling == Spelling::kPenName) {
      at(name) = ring::pen_name_to_text(Reader(value).value<ring::PenName>());
    } else if (detail_ == Detail::kWhole) {
      at(name) = text_of(to_base64_var(value));
    }
    return value;
  }

  void repeat(Name name, std::size_t count, const Part& item) override {
    if (detail_ != Detail::kWhole) return;
    Json& items = at(name) = Json::array();
    for (std::size_t i = 0; i < count; ++i) items.push_back(written(item));
  }

  Json& at(Name name) { return name == kItem ? out_ : out_[name]; }

  [[nodiscard]] Json written(const Part& part) const {
    Json value;
    JsonWriter fields(value, header(), detail_);
    part(fields);
    return value;
  }

  Json& out_;
  Detail detail_;
};

}  // namespace

Json to_json(const AnyFile& file, Detail detail) {
  Json object;
  object["format"] = "oneof";
  object["version"] = kFormatVersion;
  object["suite"] = about_any(file.header.suite).name;
  object["kind"] = about(file.header).name;
  JsonWriter fields(object, file.header, detail);
  file.write_to(fields);
  return object;
}

std::string to_json_form(ByteView binary) {
  return dump_json(to_json(AnyFile::decode(binary), Detail::kWhole), 1);
}

}  // namespace oneof::formats
