#include "core/kernels/kernels.hpp"

#include "core/base/platform.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace oneof {

Kernels Kernels::without(std::string_view disabled) {
#ifdef __wasm__
  Kernels chosen{&kernels::kAesBitsliced, &kernels::kShaInLanes, &kernels::kSlicesPortable};
#else
  Kernels chosen{&kernels::kAesOpenSsl, &kernels::kShaOpenSsl, &kernels::kSlicesPortable};
#endif
  const std::string list = "," + std::string(disabled) + ",";
  [[maybe_unused]] const auto allowed = [&list](const std::string& feature) {
    return list.find("," + feature + ",") == std::string::npos &&
           list.find(",all,") == std::string::npos;
  };
#ifdef __x86_64__
  struct {
    unsigned eax, ebx, ecx, edx;
  } leaf{};
  __get_cpuid_count(7, 0, &leaf.eax, &leaf.ebx, &leaf.ecx, &leaf.edx);
  // The builtin also asks whether the operating system saves the wide registers.
  __builtin_cpu_init();
  const bool avx2 = __builtin_cpu_supports("avx2") && allowed("avx2");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
                      allowed("avx512");
  const bool gfni = avx512 && (leaf.ecx & bit_GFNI) != 0 && allowed("gfni");
  const bool sse4 = __builtin_cpu_supports("sse4.1");
  const bool aes = sse4 && __builtin_cpu_supports("aes") && allowed("aes");
  const bool vaes = aes && avx2 && (leaf.ecx & bit_VAES) != 0 && allowed("vaes");
  const bool sha = sse4 && (leaf.ebx & bit_SHA) != 0 && allowed("sha");
  const bool pclmul = sse4 && __builtin_cpu_supports("pclmul") && allowed("pclmul");
  const bool vpclmul = pclmul && avx2 && (leaf.ecx & bit_VPCLMULQDQ) != 0 && allowed("vpclmul");

  if (aes) chosen.aes = &kernels::kAesNi;
  if (vaes) chosen.aes = avx512 ? &kernels::kAesVaes512 : &kernels::kAesVaes;
  if (sha) chosen.sha = avx512 ? &kernels::kShaNiAvx512 : &kernels::kShaNi;
  if (avx2) chosen.slices = gfni ? &kernels::kSlicesGfni : &kernels::kSlicesAvx2;
  if (pclmul) chosen.field = vpclmul ? &kernels::kFieldVpclmul : &kernels::kFieldPclmul;
#elif defined(__AARCH64EL__)
  const platform::ArmFeatures has = platform::arm_features();
  if (has.aes && allowed("aes")) chosen.aes = &kernels::kAesArmv8;
  if (has.sha256 && allowed("sha")) chosen.sha = &kernels::kShaArmv8;
  if (allowed("neon")) chosen.slices = &kernels::kSlicesNeon;  // Every such processor has it.
  if (has.pmull && allowed("pmull")) chosen.field = &kernels::kFieldPmull;
#endif
  return chosen;
}

const Kernels& Kernels::best() {
  static const Kernels chosen = [] {
    const char* disabled = platform::environment_variable("ONEOF_CPU_DISABLE");
    return without(disabled == nullptr ? "" : disabled);
  }();
  return chosen;
}

std::string Kernels::describe() const {
  return std::string("aes=") + aes->name + " sha256=" + sha->name + " slices=" + slices->name +
         " field=" + field->name;
}

}  // namespace oneof
