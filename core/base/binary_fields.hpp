// The binary form of a list of fields. It is here and not in formats, because signatures hash it.
#pragma once

#include "core/base/fields.hpp"

namespace oneof {

class BinaryWriter final : public Fields {
 public:
  explicit BinaryWriter(Writer& out, const Header& header = {})
      : Fields(false, header), out_(out) {}

  void text(Name /*name*/, std::string& value) override { out_.text(value); }
  void counted_bytes(Name /*name*/, Bytes& value) override {
    out_.u32(value.size());
    out_.bytes(value);
  }
  void choice(Name /*name*/, std::uint8_t& value, std::span<const std::string_view> /*words*/,
              const char* /*what*/) override {
    out_.u8(value);
  }
  std::size_t length_of(Name list, std::size_t length) override { return number(list, length, 4); }
  void object(Name /*name*/, const Part& part) override { part(*this); }
  void packed(Name /*name*/, const Part& part) override { part(*this); }
  void inner_header(const Header& header) override { write_header(out_, header); }

 private:
  std::size_t number(Name name, std::size_t value, std::size_t size) override;
  ByteView bytes(Name name, ByteView value, std::size_t size, Spelling spelling) override;
  void repeat(Name name, std::size_t count, const Part& item) override;

  Writer& out_;
};

class BinaryReader : public Fields {
 public:
  explicit BinaryReader(Reader& in, const Header& header = {}) : Fields(true, header), in_(in) {}

  void text(Name /*name*/, std::string& value) override { value = in_.text(); }
  void counted_bytes(Name /*name*/, Bytes& value) override {
    value = in_.values<std::uint8_t>(in_.u32());
  }
  void choice(Name name, std::uint8_t& value, std::span<const std::string_view> words,
              const char* what) override;
  std::size_t length_of(Name /*list*/, std::size_t /*length*/) override { return in_.u32(); }
  void object(Name /*name*/, const Part& part) override { part(*this); }
  void packed(Name /*name*/, const Part& part) override { part(*this); }

 protected:
  Reader& in_;

 private:
  std::size_t number(Name name, std::size_t value, std::size_t size) override;
  ByteView bytes(Name name, ByteView value, std::size_t size, Spelling spelling) override;
  void repeat(Name name, std::size_t count, const Part& item) override;
};

// A structure with no header. `context` is what else its list of fields takes.
template <class Structure, class... Context>
void write_fields(Writer& out, const Structure& structure, const Context&... context) {
  BinaryWriter fields(out);
  for_writing(structure).fields(fields, context...);
}

template <class Structure, class... Context>
Structure read_fields(Reader& in, const Context&... context) {
  BinaryReader fields(in);
  Structure structure;
  structure.fields(fields, context...);
  return structure;
}

// A whole file, or with `list` the part of it that is signed.
template <class File>
Bytes encode_file(const Header& header, const File& file,
                  void (File::*list)(Fields&) = &File::fields) {
  Writer out = start_file(header);
  BinaryWriter fields(out, header);
  (for_writing(file).*list)(fields);
  return out.finish();
}

}  // namespace oneof
