#include "core/kernels/slices_avx2.hpp"

namespace oneof::kernels {
namespace {

struct Avx2 : Avx2Shuffles<Avx2> {};

}  // namespace

const Slices kSlicesAvx2 = GenericSlices<Avx2>::named("avx2");

}  // namespace oneof::kernels
