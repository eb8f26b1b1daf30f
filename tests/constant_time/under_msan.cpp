// valgrind hides VAES, VPCLMULQDQ, SHA-NI and AVX-512, so MemorySanitizer checks those kernels,
// which need no library. Their secret inputs are left uninitialised. The first argument is "avx2"
// or "avx512". With a second, it leaks on purpose.
#include <cstdio>
#include <cstring>
#include <memory>

#include "core/kernels/api.hpp"

namespace oneof::kernels {
namespace {

constexpr std::size_t kRoom = 16384;
constexpr std::uint8_t kPublic[kRoom] = {};

std::uint8_t* bytes(const std::unique_ptr<Slice[]>& slices) {
  return reinterpret_cast<std::uint8_t*>(slices.get());
}

void through_aes(const Aes& aes, const std::uint8_t* secret, std::uint8_t* out) {
  for (std::size_t size = 32; size <= 32 * std::size_t{26}; size += 32) {
    for (const std::size_t splits : {0U, 6U, 7U}) {
      Folds folds{size, out, splits};
      for (std::size_t d = 0; d < splits; ++d) folds.splits[d] = out + (1 + d) * size;
      aes.fold({secret, kPublic, splits == 7 ? 128U : 64U}, folds);
    }
  }
  for (std::size_t count = 1; count <= 17; ++count) aes.expand({secret, kPublic, count}, out);
}

// In both functions the secret passes through one kernel after another to the result, so the leak
// also shows that its mark does.
Slice through_avx2(const std::uint8_t* secret) {
  const auto out = std::make_unique<std::uint8_t[]>(kRoom);
  through_aes(kAesVaes, secret, out.get());
  const auto digests = std::make_unique<Slice[]>(6);
  for (std::size_t size = 0; size < 200; ++size)
    kShaNi.hash(kPublic, {out.get(), size, 64, 6}, bytes(digests));
  Slice products[6] = {};
  for (const bool shared_left : {false, true})
    kFieldVpclmul.multiply({digests.get(), digests.get(), 2, 3, shared_left}, products);
  return products[0];
}

Slice through_avx512(const std::uint8_t* secret) {
  const auto first = std::make_unique<Slice[]>(kRoom / kSliceBytes);
  const auto second = std::make_unique<Slice[]>(kRoom / kSliceBytes);
  through_aes(kAesVaes512, secret, bytes(second));
  for (std::size_t size = 0; size < 200; ++size)
    kShaNiAvx512.hash(kPublic, {bytes(second), size, 64, 1 + size % 35}, bytes(first));
  kSlicesGfni.transpose(bytes(first), 0, bytes(second), kSliceBytes);
  kSlicesGfni.add_transposed(bytes(second), kSliceBytes, bytes(first), kSliceBytes);
  kSlicesGfni.add(bytes(first), secret, kRoom - 1, bytes(first));
  kSlicesGfni.spread(kPublic, 11, first[0], second.get());
  for (const std::size_t terms : {1U, 3U}) {
    for (const bool shared_left : {false, true}) {
      const Products products{first.get(), first.get(), terms, terms, shared_left};
      kSlicesGfni.multiply(products, second.get());
      kSlicesGfni.cross_multiply(products, 9, second.get());
      kSlicesGfni.share_products(products, Slice{}, second.get());
    }
  }
  const auto sums = std::make_unique<Slice[]>(273);
  for (std::uint32_t columns = 1; columns <= 301; ++columns)
    kSlicesGfni.add_product({kPublic, 273 - columns % 17, columns}, first.get(), sums.get());
  return sums[0];
}

}  // namespace
}  // namespace oneof::kernels

int main(int argc, char** argv) {
  using namespace oneof::kernels;
  const std::unique_ptr<std::uint8_t[]> secret(new std::uint8_t[kRoom]);
  const bool is_wide = argc > 1 && std::strcmp(argv[1], "avx512") == 0;
  const Slice result = is_wide ? through_avx512(secret.get()) : through_avx2(secret.get());
  if (argc > 2 && result.words[0] == 0) std::puts("zero");
  return 0;
}
