// The sorts of file that hold other files.
#pragma once

#include <memory>

#include "unpack/input.hpp"

namespace oneof::unpack {

struct Part {
  enum class Sort : std::uint8_t {
    kFile,
    kMail,
    kMailText,  // What a mail has whether it carries a file or not, such as its body.
  };

  std::string name;  // A stranger chose it. It is shown, and never used as a path.
  std::variant<Input, Error> contents;
  Sort sort = Sort::kFile;
};

class Container {
 public:
  Container() = default;
  Container(const Container&) = delete;
  Container& operator=(const Container&) = delete;
  virtual ~Container() = default;

  // A part can be read until the next is asked for. Throws if the rest cannot be read.
  virtual std::optional<Part> next() = 0;
};

// The first two read `input` as they go, so it must outlive them.
std::unique_ptr<Container> open_archive(Input& input, Packaging packaging);
std::unique_ptr<Container> open_mailbox(Input& input);
std::unique_ptr<Container> open_mail(SecretBytes mail);

}  // namespace oneof::unpack
