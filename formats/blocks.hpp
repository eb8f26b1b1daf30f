// Finds the files of ours in a text or a string of bytes, in linear time (spec 9.3).
#pragma once

#include <vector>

#include "core/base/secret.hpp"
#include "formats/kinds.hpp"

namespace oneof::formats {

// One file of ours, as it stands amid other bytes. Only binary_in() checks it.
struct Block {
  enum class Form : std::uint8_t {
    kBinary,
    kArmor,
    kJson,
    kRemnant,  // It shows that a file may be there, in a shape that we cannot read.
  };

  Form form;
  std::string_view text;
  const KindOfFile* kind = nullptr;  // What it claims to be, if that can be told.
  bool is_whole = true;              // Whether its end was found.
  std::size_t line = 0;              // From 1, or 0 in a file with binary blocks.
};

// The blocks of a text from decode_text(), in order. Throws if there are more than real files could
// make, so that the list is never larger than the text.
std::vector<Block> blocks_in_text(std::string_view text);

// The same for any bytes. It holds what the blocks point into.
class Blocks {
 public:
  explicit Blocks(SecretBytes file);
  Blocks(const Blocks&) = delete;
  Blocks& operator=(const Blocks&) = delete;

  [[nodiscard]] const std::vector<Block>& list() const { return list_; }
  // The decoded file, or the file itself if it has binary blocks.
  [[nodiscard]] std::string_view text() const { return text_of(file_); }
  [[nodiscard]] SecretBytes release() && { return std::move(file_); }

 private:
  void add_text_between(std::string_view bytes);

  SecretBytes file_;
  std::vector<SecretBytes> texts_between_;
  std::vector<Block> list_;
};

// Whether Blocks could find anything. It spares a photograph being decoded as text.
bool may_have_blocks(std::string_view bytes);

// The binary form. Throws if the block is damaged.
SecretBytes binary_in(const Block& block);

// For the finders of each form. The first gives null unless `start` has a known header.
const KindOfFile* kind_claimed_by(ByteView start);
void check_block_count(std::size_t count, std::size_t bytes);

// Whether one reader takes both kinds, as it does all signatures.
bool are_read_alike(const KindOfFile& first, const KindOfFile& second);

}  // namespace oneof::formats
