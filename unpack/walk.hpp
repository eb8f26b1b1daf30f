// Walks one file, and the mails, mailboxes and archives in it, without writing anything to disk.
#pragma once

#include "unpack/container.hpp"

namespace oneof::unpack {

// What file managers leave in folders, and so in archives of folders.
bool is_litter(std::string_view path);

// A file that holds no others, or a part that cannot be read.
struct Leaf {
  std::string place;  // Such as "box.mbox: message 3: vote.zip: a.ballot".
  std::variant<SecretBytes, Error> contents;
  bool is_mail_text = false;
  bool is_in_mail = false;  // And not in an archive there.
};

// Follows the leaves of each mail or archive.
struct EndOfContainer {
  std::string place;
  std::size_t leaves;  // At any depth.
  bool is_mail;
};

class Walk {
 public:
  using Step = std::variant<Leaf, EndOfContainer>;

  explicit Walk(Part file) : pending_(std::move(file)) {}
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;

  // Nothing at the end. Whatever cannot be read is a leaf with an error.
  std::optional<Step> next();

 private:
  static constexpr std::size_t kMaxDepth = 12;
  static constexpr std::size_t kMaxNameBytes = 255;
  // The rest limit an archive with all that is in it. They go by the size of that archive, so that
  // a bomb in one mail takes nothing from the next mail. Ballots hardly compress.
  static constexpr std::size_t kMaxParts = 200'000;
  static constexpr std::size_t kSmallLeafBytes = std::size_t{8} << 20;
  static constexpr std::size_t kLeafGrowth = 4;
  static constexpr std::size_t kTotalGrowth = 100;
  static constexpr std::size_t kSpareBytes = std::size_t{64} << 20;  // For the whole file.

  struct Level {
    std::string place;
    std::size_t leaves_before;
    bool is_mail;
    bool is_mail_text;  // Such as a body that starts with quoted header fields.
    std::unique_ptr<Input> input;
    std::unique_ptr<Container> container;  // Null once it has failed.
  };

  std::optional<Part> next_part(Level& level);
  // Gives nothing if the part is a container, which it then enters.
  std::optional<Leaf> open(Part part, const std::string& place);
  [[nodiscard]] std::size_t leaf_limit() const;
  Input metered(Input input);

  std::optional<Part> pending_;
  std::vector<Level> levels_;
  std::size_t leaves_ = 0;
  std::uint64_t spare_bytes_ = kSpareBytes;
  // Of the outermost archive that is open, if any.
  const Input* archive_ = nullptr;
  std::uint64_t unpacked_bytes_ = 0;
  std::size_t unpacked_parts_ = 0;
};

}  // namespace oneof::unpack
