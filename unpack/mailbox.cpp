// An mbox file, cut into its messages as it is read. Each is parsed alone, so that a bad one cannot
// stop the others, and so that a mailbox can come from inside an archive.
#include "unpack/container.hpp"

namespace oneof::unpack {
namespace {

class Mailbox final : public Container {
 public:
  explicit Mailbox(Input& input) : input_(input) {
    const std::string_view start = input_.peek();
    input_.skip(start.size() - from_first_line(start).size());
  }

  std::optional<Part> next() override {
    while (number_ != 0 && !take(kChunkBytes).empty()) {
    }
    const std::string_view start = input_.peek(kLongestLine);
    if (start.empty()) return std::nullopt;
    input_.skip(start.find('\n') + 1);
    is_in_message_ = true;
    const auto read = [this](ByteSpan buffer) {
      const std::string_view bytes = take(buffer.size());
      put(buffer, bytes_of(bytes));
      return bytes.size();
    };
    return Part{"message " + std::to_string(++number_), Input(read), Part::Sort::kMail};
  }

 private:
  static constexpr std::size_t kLongestLine = 1000;

  // A body may have a line that starts with "From " too, but no header field follows that.
  static bool starts_a_message(std::string_view text) {
    text = text.substr(0, kLongestLine);
    const std::size_t end = text.find('\n');
    return end != std::string_view::npos && is_header_field(text.substr(end + 1));
  }

  // At most `size` bytes of the current message. None at its end.
  std::string_view take(std::size_t size) {
    constexpr std::string_view kSeparator = "\nFrom ";
    if (!is_in_message_) return {};
    const std::string_view ahead = input_.peek(size + kLongestLine).substr(0, size + kLongestLine);
    std::size_t at = ahead.find(kSeparator);
    while (at < size && !starts_a_message(ahead.substr(at + 1)))
      at = ahead.find(kSeparator, at + 1);
    is_in_message_ = at >= size;
    const std::string_view bytes = ahead.substr(0, is_in_message_ ? size : at + 1);
    input_.skip(bytes.size());
    return bytes;
  }

  Input& input_;
  std::size_t number_ = 0;
  bool is_in_message_ = false;
};

}  // namespace

std::unique_ptr<Container> open_mailbox(Input& input) { return std::make_unique<Mailbox>(input); }

}  // namespace oneof::unpack
