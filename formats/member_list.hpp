// Gathers a ring's members from the numbered lines or items of a file.
#pragma once

#include "core/base/callbacks.hpp"
#include "formats/key_ring.hpp"

namespace oneof::formats {

// Names are a third of the memory that a large list takes, and most readers have no use for them.
enum class Names : std::uint8_t { kKept, kSkipped };

class MemberList {
 public:
  // `unit` is what the numbers count, such as "line". Room is made for `expected` keys.
  MemberList(std::string unit, std::size_t expected, Names names, const Warn& warn);

  std::uint32_t number = 1;  // Of the line or item at hand.
  [[nodiscard]] std::string place() const { return unit_ + " " + std::to_string(number); }
  [[nodiscard]] bool is_empty() const { return entries_.empty(); }

  void warn_here(const std::string& what) { warn(place() + " " + what); }
  void add(const ring::PublicKey& key, std::string name);
  // Each key once, in order, and no list of names if they are skipped. Throws if there are no keys,
  // or too many.
  KeyList finish();

 private:
  struct Entry {
    std::uint32_t key_start;  // Settles nearly all comparisons, and faster than the whole key.
    ring::PublicKey key;
    std::uint32_t number;
    std::uint32_t name;
    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  // Passes on the first few, and counts the rest.
  void warn(const std::string& text);
  // Gives its place in `names_`.
  std::uint32_t keep_name(std::string name);

  std::string unit_;
  bool keeps_names_;
  const Warn& warn_;
  std::vector<Entry> entries_;
  std::vector<std::string> names_{""};  // All who have no name share the first.
  std::size_t warnings_ = 0;
};

}  // namespace oneof::formats
