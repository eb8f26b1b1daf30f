// `oneof verify --at-least`.
#include "cli/batch.hpp"
#include "cli/lookup.hpp"
#include "cli/verifying.hpp"
#include "oneof/letters.hpp"

namespace oneof::cli {
namespace {

struct Block {
  std::string name;
  // A file with one block is read again when its turn comes, which keeps memory flat.
  std::function<Signature()> load;
};

void add_blocks(std::vector<Block>& blocks, const std::string& path) try {
  std::vector<std::string> texts = split_blocks(text_of(storage::read_file(path)));
  if (texts.size() == 1 && !storage::share_a_stream(path, path)) {
    return blocks.push_back({path, [path] { return read_signature(path); }});
  }
  for (std::size_t i = 0; i < texts.size(); ++i) {
    blocks.push_back({texts.size() == 1 ? path : fmt::format("{} (block {})", path, i + 1),
                      [text = std::move(texts[i])] { return Signature::decode(text); }});
  }
} catch (const Error& error) {
  blocks.push_back({path, [error]() -> Signature { throw Error(error); }});
}

}  // namespace

void verify_cosigners(Session& session, const std::string& file, const Words& signatures,
                      std::size_t at_least, const Expected& expected, const Options& options) {
  const Message message = session.hash_message(file);
  const Progress progress = session.terminal.working_on("Verifying");
  std::vector<Block> blocks;
  for (const std::string& path : signatures) add_blocks(blocks, path);
  Loaded loaded(blocks.size());
  const auto load = for_batch(progress, blocks.size(), [&](std::size_t i) {
    Signature signature = blocks[i].load();
    loaded.keep(i, blocks[i].name, signature);
    return signature;
  });
  const Batch batch =
      verify_cosigned(blocks.size(), load, expected.signers, message, at_least, options);

  Report& report = session.report;
  Words names;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const Outcome outcome = loaded.outcome(i, batch.results[i], expected);
    report_result(report, names.emplace_back(blocks[i].name), outcome);
    if (outcome.failure)
      report.say(fmt::format("NOT COUNTED: {}: {}", names[i], outcome.failure->message));
  }
  report_shared_tags(report, names, batch);
  report["ring_id"] = expected.ring_id;
  report["signers"] = batch.signers;
  const std::string signers =
      fmt::format("{} of the ring {}", counted(batch.signers, "member"), expected.ring_id);
  if (batch.verdict == Verdict::kValid)
    return report.say(fmt::format("Valid: {} was co-signed by {}", file, signers));
  report.fail(failure_of(
      batch.verdict, fmt::format("{} co-signed, and --at-least demands {}", signers, at_least)));
}

}  // namespace oneof::cli
