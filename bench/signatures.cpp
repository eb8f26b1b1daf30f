// Ring and group signatures through the library, beside the floor and the paper's Table 4.
#include <fmt/format.h>

#include "bench/measure.hpp"
#include "formats/kinds.hpp"
#include "group/manager.hpp"
#include "group/opening.hpp"

namespace oneof::bench {
namespace {

struct PaperFigure {
  int kilobytes;
  int milliseconds;
};

struct Case {
  std::string kind;
  std::size_t members;
  ring::Form form;
  PaperFigure paper;
  circuit::Shape shape;
  std::function<Bytes(const Compute&)> sign;
  std::function<Verdict(ByteView, const Compute&)> verify;
};

Json measure(const Case& subject, int repeats) {
  Floor floor;
  Samples size;
  std::array<Samples, 2> sign;
  std::array<Samples, 2> verify;
  Bytes file;
  for (int i = 0; i < repeats; ++i) {
    floor.sample();
    for (unsigned threads = 1; threads <= 2; ++threads) {
      sign[threads - 1].time([&] { file = subject.sign({threads}); });
      verify[threads - 1].time(
          [&] { require_valid(subject.verify(file, {threads}) == Verdict::kValid); });
      size.add(static_cast<double>(file.size()));
    }
  }
  const auto quickest_phases = [](const std::function<void(const Compute&)>& work) {
    Json best = phases_of(work);
    for (int i = 0; i < 4; ++i) {
      if (Json next = phases_of(work); next["total"] < best["total"]) best = std::move(next);
    }
    return best;
  };

  const double least = floor.of(kkw::kSuiteParameters, subject.shape);
  const bool compact = subject.form == ring::Form::kCompact;
  fmt::print(
      "{:5} {:7} {:5} {:5.0f} {:5} {:6.1f} {:6.1f} {:5.2f} {:6.1f} {:5.2f} {:6.2f} {:6.2f} {:6}\n",
      subject.kind, compact ? "compact" : "default", subject.members, size.median() / 1000,
      subject.paper.kilobytes, least, sign[0].median(), sign[0].median() / least,
      verify[0].median(), verify[0].median() / least, sign[0].median() / sign[1].median(),
      verify[0].median() / verify[1].median(), subject.paper.milliseconds);
  const auto times = [&](const std::array<Samples, 2>& samples,
                         const std::function<void(const Compute&)>& work) {
    return Json{{"ms", samples[0].median()},
                {"best_ms", samples[0].best()},
                {"two_threads_ms", samples[1].median()},
                {"phases_ms", quickest_phases(work)}};
  };
  return {
      {"kind", subject.kind},
      {"compact", compact},
      {"members", subject.members},
      {"bytes", size.median()},
      {"floor_ms", least},
      {"paper_kb", subject.paper.kilobytes},
      {"paper_ms", subject.paper.milliseconds},
      {"sign", times(sign, [&](const Compute& compute) { subject.sign(compute); })},
      {"verify", times(verify, [&](const Compute& compute) { subject.verify(file, compute); })}};
}

}  // namespace

Json signature_benchmark(int repeats, Cases cases) {
  fmt::print(
      "kind  form    members  KB paper  floor   sign  /floor verify /floor  two threads  paper\n"
      "                             KB     ms     ms           ms         sign verify     ms\n");
  struct Size {
    std::size_t members;
    PaperFigure ring;
    PaperFigure group;
  };
  Json rows = Json::array();
  for (const Size& size :
       {Size{128, {285, 2000}, {315, 2300}}, Size{1024, {388, 2800}, {418, 3000}},
        Size{8192, {492, 3600}, {532, 3800}}}) {
    if (cases == Cases::kRingOf1024 && size.members != 1024) continue;
    const group::DealtGroup dealt = group::deal_group("benchmark", size.members, {});
    const group::Roster roster = group::roster_of(dealt.file.history, 1, {});
    const ring::Ring ring(ring::public_keys_of(dealt.member_keys, {}), {});
    const group::MemberKeys keys{dealt.tracing_keys[0], dealt.member_keys[0]};
    for (const ring::Form form : {ring::Form::kDefault, ring::Form::kCompact}) {
      const auto sign_ring = [&](const Compute& compute) {
        return ring::sign(keys.member, ring, {}, form, compute);
      };
      const auto sign_group = [&](const Compute& compute) {
        return group::sign(keys, roster, {}, form, compute);
      };
      rows.push_back(measure({"ring", size.members, form, size.ring,
                              ring::statement_of(sign_ring({}), ring).circuit.shape,
                              [&](const Compute& compute) { return sign_ring(compute).encode(); },
                              [&](ByteView file, const Compute& compute) {
                                return ring::verify(formats::decode<ring::Signature>(file), {},
                                                    ring, {}, compute);
                              }},
                             repeats));
      if (cases == Cases::kRingOf1024) continue;
      rows.push_back(measure({"group", size.members, form, size.group,
                              group::statement_of(sign_group({}), roster).circuit.shape,
                              [&](const Compute& compute) { return sign_group(compute).encode(); },
                              [&](ByteView file, const Compute& compute) {
                                return group::verify(formats::decode<group::Signature>(file), {},
                                                     roster, compute);
                              }},
                             repeats));
    }
  }
  return rows;
}

Json opening_benchmark() {
  const Compute compute{1};
  const group::DealtGroup dealt = group::deal_group("benchmark", ring::kMaxMembers, {});
  const group::Roster roster = group::roster_of(dealt.file.history, 1, {});
  const std::size_t signer = ring::kMaxMembers - 1;
  const group::Signature signature =
      group::sign({dealt.tracing_keys[signer], dealt.member_keys[signer]}, roster, {},
                  ring::Form::kDefault, {});
  Samples tree;
  Samples search;
  for (int i = 0; i < 3; ++i) {
    tree.time([&] { merkle::Tree(group::leaves_of(roster.entries(), compute), compute); });
    search.time([&] {
      require_valid(group::find_signer(signature, roster, dealt.tracing_keys, compute) == signer);
    });
  }
  fmt::print(
      "A group of 2^20: its tree takes {:.0f} ms, the search for a signer {:.0f} ms ({:.2f} of "
      "that)\n",
      tree.median(), search.median(), search.median() / tree.median());
  return {{"tree_ms", tree.median()}, {"search_ms", search.median()}};
}

}  // namespace oneof::bench
