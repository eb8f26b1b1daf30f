#include "unpack/walk.hpp"

#include "core/base/text_file.hpp"
#include "unpack/html.hpp"

namespace oneof::unpack {
namespace {

// These are zip files, whose parts mean nothing to the person who counts.
bool is_office_name(std::string_view name) {
  const std::string ending = lower_case(name.substr(name.rfind('.') + 1));
  return ending == "docx" || ending == "xlsx" || ending == "pptx" || ending == "pages";
}

}  // namespace

bool is_litter(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name == ".DS_Store" || name == "Thumbs.db" || name.starts_with("._");
}

std::optional<Walk::Step> Walk::next() {
  while (pending_ || !levels_.empty()) {
    std::string place = levels_.empty() ? pending_->name : levels_.back().place;
    try {
      std::optional<Part> part =
          levels_.empty() ? std::exchange(pending_, {}) : next_part(levels_.back());
      if (!part) {
        const Level level = std::move(levels_.back());
        levels_.pop_back();
        if (level.input.get() == archive_) archive_ = nullptr;
        if (level.is_mail_text) continue;
        return EndOfContainer{place, leaves_ - level.leaves_before, level.is_mail};
      }
      if (is_litter(part->name)) continue;
      if (!levels_.empty() && !part->name.empty())
        place += ": " + part->name.substr(0, kMaxNameBytes);
      std::optional<Leaf> leaf = open(std::move(*part), place);
      if (!leaf) continue;
      ++leaves_;
      return std::move(*leaf);
    } catch (const Error& error) {
      ++leaves_;
      return Leaf{place, error};
    }
  }
  return std::nullopt;
}

std::optional<Part> Walk::next_part(Level& level) {
  // If this throws, the container is gone, and its level ends at the next step.
  std::unique_ptr<Container> container = std::move(level.container);
  if (!container) return std::nullopt;
  if (archive_ != nullptr && ++unpacked_parts_ > kMaxParts) {
    throw Error(ErrorCode::kOverLimit, "an archive is read up to " + std::to_string(kMaxParts) +
                                           " parts, and the rest of this one was not read");
  }
  std::optional<Part> part = container->next();
  level.container = std::move(container);
  return part;
}

std::optional<Leaf> Walk::open(Part part, const std::string& place) {
  if (const auto* error = std::get_if<Error>(&part.contents)) return Leaf{place, *error};
  auto& contents = std::get<Input>(part.contents);
  auto input = std::make_unique<Input>(archive_ != nullptr ? metered(std::move(contents))
                                                           : std::move(contents));
  const auto take_all = [&] { return input->take_rest([this] { return leaf_limit(); }); };
  Packaging packaging = packaging_of(input->peek());
  if (part.sort == Part::Sort::kMail && packaging == Packaging::kNone) packaging = Packaging::kMail;
  if (packaging == Packaging::kOpaque ||
      (packaging == Packaging::kZip && is_office_name(part.name))) {
    throw_malformed(
        "it is an office document, or an archive other than zip or tar; open it, and save what it "
        "holds as plain text");
  }
  if (packaging == Packaging::kNone) {
    SecretBytes bytes = take_all();
    if (from_first_line(text_of(bytes)).starts_with('<')) bytes = text_in_html(text_of(bytes));
    return Leaf{place, std::move(bytes), part.sort == Part::Sort::kMailText,
                !levels_.empty() && levels_.back().is_mail};
  }
  if (levels_.size() == kMaxDepth) {
    throw Error(ErrorCode::kOverLimit,
                "it lies inside " + std::to_string(kMaxDepth) + " mails or archives, the limit");
  }
  const bool is_mail = packaging == Packaging::kMail;
  const bool is_mailbox = packaging == Packaging::kMailbox;
  std::unique_ptr<Container> container = is_mail      ? open_mail(take_all())
                                         : is_mailbox ? open_mailbox(*input)
                                                      : open_archive(*input, packaging);
  if (!is_mail && !is_mailbox && archive_ == nullptr) {
    archive_ = input.get();
    unpacked_bytes_ = unpacked_parts_ = 0;
  }
  levels_.push_back({place, leaves_, is_mail, part.sort == Part::Sort::kMailText, std::move(input),
                     std::move(container)});
  return std::nullopt;
}

std::size_t Walk::leaf_limit() const {
  if (archive_ == nullptr) return kFileLimit;
  return std::min<std::uint64_t>(kFileLimit,
                                 kSmallLeafBytes + kLeafGrowth * archive_->bytes_read());
}

Input Walk::metered(Input input) {
  return Input([this, from = std::make_shared<Input>(std::move(input))](ByteSpan buffer) {
    const std::string_view bytes = from->peek(1).substr(0, buffer.size());
    if (unpacked_bytes_ + bytes.size() <= kTotalGrowth * archive_->bytes_read()) {
      unpacked_bytes_ += bytes.size();
    } else if (bytes.size() <= spare_bytes_) {
      spare_bytes_ -= bytes.size();
    } else {
      throw Error(ErrorCode::kOverLimit, "the archive unpacks to more than " +
                                             std::to_string(kTotalGrowth) + " times its size");
    }
    put(buffer, bytes_of(bytes));
    from->skip(bytes.size());
    return bytes.size();
  });
}

}  // namespace oneof::unpack
