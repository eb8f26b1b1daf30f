#include "core/vole/consistency.hpp"

#include <mutex>

#include "core/vole/field.hpp"

namespace oneof::vole {
namespace {

PackedMatrix piece_of_h(const Setting& setting, const Digest& challenge, std::size_t piece,
                        std::size_t columns) {
  const std::size_t size = columns * bytes_for(kHashRows);
  Bytes stream(round_up(size, kernels::kSliceBytes));
  setting.domain.stream(Seed::from(challenge), StreamUse::kVoleMatrix, 0, piece, stream);
  stream.resize(size);
  return PackedMatrix::from_columns(kHashRows, static_cast<std::uint32_t>(columns), stream,
                                    *setting.kernels().slices);
}

}  // namespace

SecretVector<Slice> hash_rows(const Setting& setting, const Digest& first_challenge,
                              std::span<const Slice> rows) {
  // H ends with the identity.
  const std::span<const Slice> mask = rows.last(kHashRows);
  SecretVector<Slice> hashed(mask.begin(), mask.end());
  rows = rows.first(rows.size() - kHashRows);

  // Starting a thread costs as much as a few pieces.
  const std::size_t pieces = divide_up(rows.size(), kPieceSize);
  const auto threads = static_cast<unsigned>(std::min<std::size_t>(setting.threads, pieces / 8));
  std::mutex adding;
  share_jobs(threads, pieces, [&](Jobs& jobs) {
    SecretVector<Slice> sum(kHashRows);
    while (const auto piece = jobs.next()) {
      const std::span<const Slice> rest = rows.subspan(*piece * kPieceSize);
      const PackedMatrix matrix =
          piece_of_h(setting, first_challenge, *piece, std::min(kPieceSize, rest.size()));
      setting.kernels().slices->add_product(matrix.view(), rest.data(), sum.data());
    }
    const std::lock_guard lock(adding);
    for (std::size_t r = 0; r < kHashRows; ++r) hashed[r] ^= sum[r];
  });
  return hashed;
}

}  // namespace oneof::vole
