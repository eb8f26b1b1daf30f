// The ballots or co-signatures in one file, and all in it that may hold one and cannot be read.
#pragma once

#include <deque>
#include <set>

#include "unpack/walk.hpp"

namespace oneof::cli {

class Finds {
 public:
  Finds(unpack::Part file, const Sought& sought, std::string noun)
      : walk_(std::move(file)), sought_(sought), noun_(std::move(noun)) {}

  // The next block, with its full place in the file. Returns nothing at the end.
  std::optional<FoundBlock> next();

 private:
  void search(unpack::Leaf leaf);
  void add(const std::string& place, std::variant<SecretBytes, Error> binary);

  unpack::Walk walk_;
  Sought sought_;
  std::string noun_;
  std::deque<FoundBlock> ready_;
  // How many leaves have gone by since the last find. Nothing if there has been none.
  std::optional<std::size_t> leaves_since_find_;
  std::set<SecretBytes> in_mail_text_;
};

}  // namespace oneof::cli
