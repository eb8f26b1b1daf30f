#pragma once

#include <algorithm>
#include <string>
#include <utility>

namespace oneof::bindings {

// What a binding holds on its way to or from the caller. It may be a secret.
class WipedText {
 public:
  explicit WipedText(std::string text) : text_(std::move(text)) {}
  WipedText(const WipedText&) = default;
  WipedText(WipedText&&) noexcept = default;
  WipedText& operator=(const WipedText&) = delete;
  WipedText& operator=(WipedText&&) = delete;
  // The compiler may not drop volatile writes.
  ~WipedText() { std::fill_n(static_cast<volatile char*>(text_.data()), text_.size(), '\0'); }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace oneof::bindings
