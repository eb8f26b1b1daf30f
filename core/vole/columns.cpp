#include "core/vole/columns.hpp"

namespace oneof::vole {
namespace {

// Folds the tapes of one tree after another into a band. This is one thread's workspace.
class TapeFolder {
 public:
  TapeFolder(const Setting& setting, Band& band)
      : setting_(setting),
        band_(band),
        low_bits_(std::min(kernels::kMaxSplits, setting.parameters.depth)),
        counters_(std::size_t{1} << low_bits_),
        folds_((low_bits_ + 1) * band.size()) {}

  void fold(const Tree& tree, std::span<const Seed> seeds) {
    const std::size_t depth = setting_.parameters.depth;
    const ByteSpan total = band_.total(tree.number);
    const auto column = [&](std::size_t d) { return band_.column(tree.number * depth + d); };

    // First, column d gets the tapes whose number has bit d clear.
    for (std::size_t first = 0; first < seeds.size(); first += counters_.size()) {
      fold_group(tree.number, first, seeds.subspan(first, counters_.size()));
      add(total, group_total());
      for (std::size_t d = 0; d < low_bits_; ++d) add(column(d), group_fold(d));
      for (std::size_t d = low_bits_; d < depth; ++d) {
        if ((first >> d & 1) == 0) add(column(d), group_total());
      }
    }
    // Where the hidden leaf is among them, adding the total leaves the others.
    for (std::size_t d = 0; d < depth; ++d) {
      if ((tree.hidden_leaf >> d & 1) == 0) add(column(d), total);
    }
  }

 private:
  // A group is the leaves whose numbers differ in the low bits alone. It is as much as the AES
  // kernels fold at once, and so small that its round keys stay in the cache.
  void fold_group(std::size_t tree, std::size_t first_leaf, std::span<const Seed> seeds) {
    setting_.domain.set_counters(counters_, StreamUse::kVoleTape, tree, first_leaf,
                                 band_.first_byte() / sizeof(CounterBlock));
    kernels::Folds folds{band_.size(), group_total().data(), low_bits_};
    for (std::size_t d = 0; d < low_bits_; ++d) folds.splits[d] = group_fold(d).data();
    setting_.kernels().aes->fold({bytes_of(seeds).data(), bytes_of(counters_).data(), seeds.size()},
                                 folds);
  }

  ByteSpan group_fold(std::size_t d) {
    return ByteSpan(folds_).subspan(d * band_.size(), band_.size());
  }
  ByteSpan group_total() { return group_fold(low_bits_); }
  void add(ByteSpan sum, ByteView term) const { setting_.kernels().add(sum, term, sum); }

  const Setting& setting_;
  Band& band_;
  std::size_t low_bits_;
  std::vector<CounterBlock> counters_;
  SecretBytes folds_;
};

// Growing the trees again for each band costs little beside its tapes, and saves keeping them.
void fold_band(const Setting& setting, std::span<const Tree> trees, Band& band,
               std::span<Digest> commitments) {
  share_jobs(setting.threads, divide_up(trees.size(), Leaves::kCapacity), [&](Jobs& jobs) {
    Leaves leaves(setting);
    TapeFolder folder(setting, band);
    while (const auto job = jobs.next()) {
      const std::size_t first = *job * Leaves::kCapacity;
      const std::size_t count = std::min(Leaves::kCapacity, trees.size() - first);
      leaves.grow(trees.subspan(first, count));
      if (band.first_byte() == 0) leaves.commit(commitments.subspan(first, count));
      for (std::size_t i = 0; i < count; ++i) folder.fold(trees[first + i], leaves.seeds(i));
    }
  });
}

}  // namespace

Band::Band(const Setting& setting)
    : setting_(setting),
      tape_bytes_(circuit::padded_row(all_rows(setting.shape()))),
      size_(std::min(kMaxBytes, tape_bytes_)),
      columns_(size_),
      totals_(setting.parameters.trees * size_) {}

void Band::move_to(std::size_t first_byte) {
  first_byte_ = first_byte;
  size_ = std::min(kMaxBytes, tape_bytes_ - first_byte);
  for (std::size_t i = 0; i < kernels::kSliceBits; ++i) std::ranges::fill(column(i), 0);
  std::ranges::fill(totals_, 0);
}

void Band::transpose_into(std::span<Slice> rows) {
  for (std::size_t at = 0; at < size_; at += kernels::kSliceBytes) {
    auto tile = rows.subspan(8 * (first_byte_ + at), kernels::kSliceBits);
    setting_.kernels().slices->transpose(&columns_[0][at], columns_.stride(),
                                         writable_bytes_of(tile).data(), sizeof(Slice));
  }
}

FoldedTrees fold_trees(const Setting& setting, std::span<const Tree> trees,
                       const std::function<void(Band&)>& adjust) {
  const std::size_t rows = all_rows(setting.shape());
  FoldedTrees folded{std::vector<Digest>(trees.size()),
                     SecretVector<Slice>(round_up(rows, kernels::kSliceBits))};
  Band band(setting);
  for (std::size_t first_byte = 0; first_byte < bytes_for(rows); first_byte += Band::kMaxBytes) {
    band.move_to(first_byte);
    fold_band(setting, trees, band, folded.commitments);
    adjust(band);
    band.transpose_into(folded.rows);
  }
  folded.rows.resize(rows);
  return folded;
}

}  // namespace oneof::vole
