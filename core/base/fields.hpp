// A structure lists its fields once, in a function `void fields(Fields&)`, in the order of the
// binary form and under the names of the JSON form. Writing and reading each form are the four
// classes that derive from Fields. Those that write never change the structure.
#pragma once

#include <functional>

#include "core/base/bits.hpp"
#include "core/base/header.hpp"

namespace oneof {

class Fields {
 public:
  using Name = const char*;
  using Part = std::function<void(Fields&)>;
  // The name of a list's item that is one value.
  static constexpr Name kItem = nullptr;
  // How JSON writes bytes.
  enum class Spelling : std::uint8_t { kHex, kKey, kPenName, kBase64 };

  Fields(const Fields&) = delete;
  Fields& operator=(const Fields&) = delete;
  virtual ~Fields() = default;

  [[nodiscard]] bool is_reading() const { return is_reading_; }
  // Of the file that the fields are in.
  [[nodiscard]] const Header& header() const { return header_; }

  // Runs only when reading, once the fields before it are known.
  template <class Work>
  void on_reading(Work work) {
    if (is_reading_) work();
  }

  template <class Number>
  void u8(Name name, Number& value) {
    keep(value, static_cast<Number>(number(name, value, 1)));
  }
  template <class Number>
  void u16(Name name, Number& value) {
    keep(value, static_cast<Number>(number(name, value, 2)));
  }
  template <class Number>
  void u32(Name name, Number& value) {
    keep(value, static_cast<Number>(number(name, value, 4)));
  }

  // Values of a fixed size.
  void hex(Name name, ByteSpan value) { fixed(name, value, Spelling::kHex); }
  void key(Name name, ByteSpan value) { fixed(name, value, Spelling::kKey); }
  void pen_name(Name name, ByteSpan value) { fixed(name, value, Spelling::kPenName); }
  void base64(Name name, ByteSpan value) { fixed(name, value, Spelling::kBase64); }

  // Here and below, a count says how many to read. Writing takes as many as there are.
  template <class Value>
  void base64(Name name, std::vector<Value>& values, std::size_t count) {
    const ByteView found = bytes(name, bytes_of(values), count * sizeof(Value), Spelling::kBase64);
    on_reading([&] { values = Reader(found).values<Value>(count); });
  }
  // A string of `count` bits, whose unused bits must be zero.
  void bits(Name name, Bytes& value, std::size_t count) {
    const ByteView found = bytes(name, value, bytes_for(count), Spelling::kBase64);
    on_reading([&] { value = Reader(found).bits(count); });
  }

  virtual void text(Name name, std::string& value) = 0;
  // Bytes after their length in four bytes. JSON has them in base64.
  virtual void counted_bytes(Name name, Bytes& value) = 0;
  // The same for the binary form of a whole file, which JSON has as its object.
  virtual void inner_file(Name name, Bytes& binary) { counted_bytes(name, binary); }
  // One byte, from 1, which JSON spells as one of `words`. Any other is an unsupported `what`.
  virtual void choice(Name name, std::uint8_t& value, std::span<const std::string_view> words,
                      const char* what) = 0;

  // `each(fields, item)` lists an item's fields. The list grows as it is read, so a false count
  // costs no memory.
  template <class Item, class Each>
  void list(Name name, std::vector<Item>& items, std::size_t count, Each each) {
    std::size_t next = 0;
    repeat(name, is_reading_ ? count : items.size(),
           [&](Fields& item) { each(item, is_reading_ ? items.emplace_back() : items[next++]); });
  }
  // The length of a later list, in four bytes. JSON needs no field for it.
  virtual std::size_t length_of(Name list, std::size_t length) = 0;

  // JSON puts these fields in an object of their own.
  virtual void object(Name name, const Part& part) = 0;
  // JSON has these fields as one string: the base64 of their binary form.
  virtual void packed(Name name, const Part& part) = 0;
  // Fields that follow from the others, and that JSON shows for its reader's convenience.
  virtual void derived(const Part& /*part*/) {}
  // The header of a file within this file, which only the binary form has.
  virtual void inner_header(const Header& /*header*/) {}

 protected:
  Fields(bool is_reading, const Header& header) : is_reading_(is_reading), header_(header) {}

  // A writer takes `value`, and a reader returns what it finds.
  virtual std::size_t number(Name name, std::size_t value, std::size_t size) = 0;
  virtual ByteView bytes(Name name, ByteView value, std::size_t size, Spelling spelling) = 0;
  virtual void repeat(Name name, std::size_t count, const Part& item) = 0;

 private:
  template <class Value>
  void keep(Value& field, const Value& found) {
    if (is_reading_) field = found;
  }
  void fixed(Name name, ByteSpan value, Spelling spelling) {
    const ByteView found = bytes(name, value, value.size(), spelling);
    if (is_reading_) put(value, found);
  }

  bool is_reading_;
  Header header_;
};

// One list serves reading and writing, so it cannot be const. This hands a writer what it lists.
template <class Structure>
Structure& for_writing(const Structure& structure) {
  return const_cast<Structure&>(structure);
}

}  // namespace oneof
