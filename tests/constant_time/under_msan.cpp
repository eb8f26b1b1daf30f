// valgrind hides VAES, VPCLMULQDQ and SHA-NI, so MemorySanitizer checks those kernels, which need
// no library. Their secret inputs are left uninitialised. With any argument, it leaks on purpose.
#include <cstdio>
#include <memory>

#include "core/kernels/api.hpp"

int main(int argc, char** /*argv*/) {
  using namespace oneof::kernels;
  constexpr std::size_t kRoom = 16384;
  const std::unique_ptr<std::uint8_t[]> secret(new std::uint8_t[kRoom]);
  const std::unique_ptr<std::uint8_t[]> out(new std::uint8_t[kRoom]);
  static const std::uint8_t kPublic[128 * 16] = {};

  for (std::size_t size = 32; size <= 32 * std::size_t{26}; size += 32) {
    for (const std::size_t splits : {0U, 6U, 7U}) {
      Folds folds{size, out.get(), splits};
      for (std::size_t d = 0; d < splits; ++d) folds.splits[d] = out.get() + (1 + d) * size;
      kAesVaes.fold({secret.get(), kPublic, splits == 7 ? 128U : 64U}, folds);
    }
  }
  for (std::size_t count = 1; count <= 9; ++count)
    kAesVaes.expand({secret.get(), kPublic, count}, out.get());
  // The secret passes through every kernel, so the leak also shows that its mark does.
  const std::unique_ptr<Slice[]> digests(new Slice[6]());
  for (std::size_t size = 0; size < 200; ++size)
    kShaNi.hash(kPublic, {out.get(), size, 64, 6}, reinterpret_cast<std::uint8_t*>(digests.get()));
  Slice products[6] = {};
  for (const bool shared_left : {false, true})
    kFieldVpclmul.multiply({digests.get(), digests.get(), 2, 3, shared_left}, products);
  if (argc > 1 && products[0].words[0] == 0) std::puts("zero");
  return 0;
}
