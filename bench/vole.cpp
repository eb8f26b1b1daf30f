// Suite 2 on one thread, beside its floor and beside suite 1 in the same run.
#include <fmt/format.h>
#include <malloc.h>

#include "bench/measure.hpp"
#include "core/builtin/builtin.hpp"
#include "core/systems/circuit_proof.hpp"
#include "formats/kinds.hpp"
#include "group/manager.hpp"
#include "group/signature.hpp"

namespace oneof::bench {
namespace {

struct Subject {
  std::string name;
  std::function<Bytes(const Compute&)> sign;
  std::function<Verdict(ByteView, const Compute&)> verify;
  std::optional<circuit::Shape> shape = {};  // In suite 2.

  Bytes file = {};
  Samples signing = {};
  Samples verifying = {};
};

std::shared_ptr<const ring::Ring> ring_around(const ring::SecretKey& key, std::size_t members) {
  std::vector<ring::PublicKey> keys(members);
  fill_random(writable_bytes_of(keys));
  keys[0] = ring::public_key_of(key);
  return std::make_shared<const ring::Ring>(std::move(keys), Compute{});
}

Subject ring_subject(std::string name, std::size_t members, ring::Form form) {
  const ring::SecretKey key = ring::generate_key();
  const auto ring = ring_around(key, members);
  const auto sign = [=](const Compute& compute) {
    return ring::sign(key, *ring, {}, form, compute);
  };
  Subject subject{std::move(name), [=](const Compute& compute) { return sign(compute).encode(); },
                  [=](ByteView file, const Compute& compute) {
                    return ring::verify(formats::decode<ring::Signature>(file), {}, *ring, {},
                                        compute);
                  }};
  if (form.suite == Suite::kVole)
    subject.shape = ring::statement_of(sign({}), ByteView()).circuit.shape;
  return subject;
}

Subject group_subject() {
  const group::DealtGroup dealt = group::deal_group("benchmark", 1024, {});
  const group::MemberKeys keys{dealt.tracing_keys[0], dealt.member_keys[0]};
  const group::Roster roster = group::roster_of(dealt.file.history, 1, {});
  const auto sign = [=](const Compute& compute) {
    return group::sign(keys, roster, {}, ring::Form::kVole, compute);
  };
  return {"group of 1,024", [=](const Compute& compute) { return sign(compute).encode(); },
          [=](ByteView file, const Compute& compute) {
            return group::verify(formats::decode<group::Signature>(file), {}, roster, compute);
          },
          group::statement_of(sign({}), roster).circuit.shape};
}

Subject preimage_subject(Suite suite) {
  const auto instance = std::make_shared<const Instance>(builtin::program("sha256", 55));
  const bool is_vole = suite == Suite::kVole;
  return {is_vole ? "SHA-256 preimage" : "the same with KKW",
          [=](const Compute& compute) {
            const circuit::Assignment values = instance->evaluate();
            return (is_vole ? systems::prove_with_vole(instance->statement, values, compute)
                            : systems::prove_with_kkw(instance->statement, values,
                                                      kkw::kSuiteParameters, compute))
                .encode();
          },
          [=](ByteView file, const Compute& compute) {
            return systems::verify(formats::decode<systems::CircuitProof>(file),
                                   instance->statement, 1, compute);
          },
          is_vole ? std::optional(instance->statement.circuit.shape) : std::nullopt};
}

// What one signature and its check take beyond all that is there already.
double added_megabytes(Subject& subject) {
  malloc_trim(0);
  reset_peak_memory();
  const double before = peak_memory_megabytes();
  subject.verify(subject.sign({1}), {1});
  return peak_memory_megabytes() - before;
}

Json report(Subject& subject, const Subject& first, const Floor& floor) {
  const double sign = subject.signing.median();
  const double verify = subject.verifying.median();
  const double least = subject.shape ? floor.of(vole::kSuiteParameters, *subject.shape) : 0;
  const auto over_floor = [least](double time) {
    return least == 0 ? "" : fmt::format("{:.2f}", time / least);
  };
  const double megabytes = added_megabytes(subject);
  fmt::print("{:22} {:7} {:6.2f} {:7.2f} {:>6} {:6.2f} {:7.2f} {:>6} {:6.2f} {:5.0f}\n",
             subject.name, subject.file.size(), least, sign, over_floor(sign),
             sign / first.signing.median(), verify, over_floor(verify),
             verify / first.verifying.median(), megabytes);
  return {{"name", subject.name},
          {"bytes", subject.file.size()},
          {"floor_ms", least},
          {"added_mb", megabytes},
          {"sign", {{"ms", sign}, {"phases_ms", phases_of([&](const Compute& compute) {
                                     subject.sign(compute);
                                   })}}},
          {"verify", {{"ms", verify}, {"phases_ms", phases_of([&](const Compute& compute) {
                                         subject.verify(subject.file, compute);
                                       })}}}};
}

}  // namespace

Json vole_benchmark(int repeats, Cases cases) {
  std::vector<Subject> subjects{ring_subject("ring of 1,024", 1024, ring::Form::kVole)};
  if (cases == Cases::kAll) {
    subjects.insert(subjects.end(),
                    {ring_subject("the same, compact KKW", 1024, ring::Form::kCompact),
                     group_subject(), ring_subject("ring of 2^16", 1U << 16, ring::Form::kVole),
                     ring_subject("ring of 2^20", 1U << 20, ring::Form::kVole),
                     preimage_subject(Suite::kVole), preimage_subject(Suite::kKkw)});
  }
  // In turns, so that a change in the machine's speed meets all alike.
  Floor floor;
  for (int i = 0; i < repeats; ++i) {
    floor.sample();
    for (Subject& subject : subjects) {
      subject.file = subject.sign({1});  // Warms the caches, which the subject before has emptied.
      subject.signing.time([&] { subject.file = subject.sign({1}); });
      subject.verifying.time(
          [&] { require_valid(subject.verify(subject.file, {1}) == Verdict::kValid); });
    }
  }
  fmt::print(
      "suite 2, ms              bytes  floor    sign /floor /first  verify /floor /first   +MB\n");
  Json rows = Json::array();
  for (Subject& subject : subjects) rows.push_back(report(subject, subjects.front(), floor));
  return rows;
}

}  // namespace oneof::bench
