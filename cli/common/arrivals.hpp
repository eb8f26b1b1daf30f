// The ballots or co-signatures in the files and folders that a command was given.
#pragma once

#include <map>
#include <mutex>

#include "cli/common/finds.hpp"
#include "storage/spool.hpp"

namespace oneof::cli {

// A batch must know its size before it starts, and a mailbox may not fit in memory. So the files
// are walked twice: once to list what they hold, and again as the batch asks for each item.
class Arrivals {
 public:
  // With a `spool`, the first walk puts every item there, and there is no second.
  Arrivals(const std::vector<std::string>& paths, const Sought& sought, std::string noun,
           storage::Spool* spool = nullptr);

  // Where each item was found, including the items that cannot be read.
  [[nodiscard]] const std::vector<std::string>& places() const { return places_; }

  // An item in binary form, or throws why it cannot be read. Several threads may call it. Each item
  // is given once, and memory stays flat if they are asked for roughly in order.
  SecretBytes take(std::size_t number);
  // The same from the spool, in any order and any number of times.
  [[nodiscard]] Bytes spooled(std::size_t number) const;

 private:
  struct File {
    std::string path;
    std::shared_ptr<const SecretBytes> piped;  // All of a pipe, which can be read only once.
    std::size_t end = 0;                       // The number after that of its last item.
  };

  void list_all_at(const std::string& path);
  void list(File file);
  void reject(const std::string& place, const Error& error);
  void check_not_rejected(std::size_t number) const;
  [[nodiscard]] std::unique_ptr<Finds> open(const File& file) const;
  std::variant<SecretBytes, Error> read_again(std::size_t number);

  Sought sought_;
  std::string noun_;
  storage::Spool* spool_;
  std::vector<File> files_;
  std::vector<std::string> places_;
  std::map<std::size_t, Error> rejected_;

  std::mutex mutex_;  // For the second walk, whose state follows.
  std::size_t next_number_ = 0;
  std::size_t file_number_ = 0;
  std::unique_ptr<Finds> finds_;
  std::map<std::size_t, std::variant<SecretBytes, Error>> read_ahead_;
};

}  // namespace oneof::cli
