#include "core/kernels/kernels.hpp"

#include <cstdlib>

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace oneof {

Kernels Kernels::without([[maybe_unused]] std::string_view disabled) {
  Kernels chosen{&kernels::kAesOpenSsl, &kernels::kShaOpenSsl, &kernels::kSlicesPortable};
#ifdef __x86_64__
  const std::string list = "," + std::string(disabled) + ",";
  const auto allowed = [&list](const std::string& feature) {
    return list.find("," + feature + ",") == std::string::npos &&
           list.find(",all,") == std::string::npos;
  };
  struct {
    unsigned eax, ebx, ecx, edx;
  } leaf{};
  __get_cpuid_count(7, 0, &leaf.eax, &leaf.ebx, &leaf.ecx, &leaf.edx);
  // The builtin also asks whether the operating system saves the wide registers.
  __builtin_cpu_init();
  const bool avx2 = __builtin_cpu_supports("avx2") && allowed("avx2");
  const bool sse4 = __builtin_cpu_supports("sse4.1");
  const bool aes = sse4 && __builtin_cpu_supports("aes") && allowed("aes");
  const bool vaes = aes && avx2 && (leaf.ecx & bit_VAES) != 0 && allowed("vaes");
  const bool sha = sse4 && (leaf.ebx & bit_SHA) != 0 && allowed("sha");
  const bool pclmul = sse4 && __builtin_cpu_supports("pclmul") && allowed("pclmul");
  const bool vpclmul = pclmul && avx2 && (leaf.ecx & bit_VPCLMULQDQ) != 0 && allowed("vpclmul");

  if (aes) chosen.aes = vaes ? &kernels::kAesVaes : &kernels::kAesNi;
  if (sha) chosen.sha = &kernels::kShaNi;
  if (avx2) chosen.slices = &kernels::kSlicesAvx2;
  if (pclmul) chosen.field = vpclmul ? &kernels::kFieldVpclmul : &kernels::kFieldPclmul;
#endif
  return chosen;
}

const Kernels& Kernels::best() {
  static const Kernels chosen = [] {
    const char* disabled = secure_getenv("ONEOF_CPU_DISABLE");
    return without(disabled == nullptr ? "" : disabled);
  }();
  return chosen;
}

std::string Kernels::describe() const {
  return std::string("aes=") + aes->name + " sha256=" + sha->name + " slices=" + slices->name +
         " field=" + field->name;
}

}  // namespace oneof
