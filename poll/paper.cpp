#include "poll/paper.hpp"

#include <set>

#include "core/base/similar_text.hpp"
#include "core/base/text.hpp"

namespace oneof::polls {
namespace {

constexpr std::size_t kMaxQuestionBytes = 1024;
constexpr std::size_t kMaxChoiceBytes = 256;
constexpr std::size_t kMaxQuestions = 100;
constexpr std::size_t kMaxChoices = 1000;  // Of all questions together.

std::size_t choices_in(const Paper& paper) {
  std::size_t count = 0;
  for (const Question& question : paper) count += question.choices.size();
  return count;
}

void check_choice_count(std::size_t count) {
  if (count > kMaxChoices) throw Error(ErrorCode::kOverLimit, "a poll has at most 1,000 choices");
  if (count < 2) throw_malformed("a question needs at least two choices");
}

void check_question_count(std::size_t count) {
  if (count > kMaxQuestions) throw Error(ErrorCode::kOverLimit, "a poll has at most 100 questions");
  if (count == 0) throw_malformed("a poll needs a question");
}

void check_choose(const Question& question) {
  if (question.choose == 0 || question.choose > question.choices.size()) {
    throw_malformed("a voter must be able to choose from 1 to " +
                    std::to_string(question.choices.size()) + " of its choices");
  }
}

std::string visible_text(std::string_view given, std::size_t max_bytes, const std::string& what) {
  std::string text = normalized(without_margins(given), max_bytes, what);
  if (is_blank(text)) throw_malformed(what + " cannot be invisible");
  return text;
}

Question checked_question(const Question& given) {
  check_choice_count(given.choices.size());
  check_choose(given);
  Question question{visible_text(given.text, kMaxQuestionBytes, "a question"), {}, given.choose};
  SimilarTexts seen;
  for (const std::string& text : given.choices) {
    const std::string& choice =
        question.choices.emplace_back(visible_text(text, kMaxChoiceBytes, "a choice"));
    if (const auto earlier = seen.add(choice, question.choices.size() - 1)) {
      throw_usage("the choices '" + question.choices[*earlier] + "' and '" + choice +
                  "' read the same");
    }
  }
  return question;
}

// Runs `work`, and names the question in any error if the paper has several.
template <class Work>
auto about_question(const Paper& paper, std::size_t index, Work work) {
  return paper.size() == 1 ? work() : naming("question " + std::to_string(index + 1), work);
}

std::vector<std::size_t> marks_for(const Question& question, std::span<const std::string> texts) {
  std::set<std::size_t> marks;
  for (const std::string& text : texts) {
    const std::size_t choice = choice_named(question, text);
    if (!marks.insert(choice).second)
      throw_usage("'" + question.choices[choice] + "' is marked twice");
  }
  if (marks.size() > question.choose) {
    throw_usage("you marked " + std::to_string(marks.size()) + " choices, and may mark at most " +
                std::to_string(question.choose));
  }
  return {marks.begin(), marks.end()};
}

}  // namespace

Paper checked_paper(const Paper& given) {
  check_question_count(given.size());
  check_choice_count(choices_in(given));
  Paper paper;
  SimilarTexts seen;
  for (std::size_t i = 0; i < given.size(); ++i) {
    paper.push_back(about_question(given, i, [&] { return checked_question(given[i]); }));
    if (const auto earlier = seen.add(paper[i].text, i)) {
      throw_usage("the questions " + std::to_string(*earlier + 1) + " and " +
                  std::to_string(i + 1) + " read the same");
    }
  }
  return paper;
}

void question_fields(Fields& list, Fields::Name text_name, Question& question) {
  list.text(text_name, question.text);
  list.on_reading([&] { check_text(question.text, kMaxQuestionBytes, "a question"); });
  const std::size_t count = list.length_of("choices", question.choices.size());
  list.on_reading([&] { check_choice_count(count); });
  list.list("choices", question.choices, count, [](Fields& item, std::string& choice) {
    item.text(Fields::kItem, choice);
    item.on_reading([&] { check_text(choice, kMaxChoiceBytes, "a choice"); });
  });
  list.on_reading([&] {
    if (std::set(question.choices.begin(), question.choices.end()).size() != count)
      throw_malformed("it has a choice twice");
  });
}

void paper_fields(Fields& list, Paper& paper) {
  const std::size_t count = list.length_of("questions", paper.size());
  list.on_reading([&] { check_question_count(count); });
  list.list("questions", paper, count, [](Fields& item, Question& question) {
    question_fields(item, "text", question);
    item.u16("choose", question.choose);
    item.on_reading([&] { check_choose(question); });
  });
  list.on_reading([&] { check_choice_count(choices_in(paper)); });
}

std::size_t choice_named(const Question& question, std::string_view text) {
  const std::vector<std::size_t> meant = meant_by(text, question.choices);
  if (meant.size() > 1)
    throw_malformed("the poll has several choices that read like that; do not trust it");
  if (meant.empty()) {
    std::string listed;
    for (const std::string& choice : question.choices)
      listed += (listed.empty() ? "'" : ", '") + choice + "'";
    throw_usage("that is not one of its choices, which are " + listed);
  }
  return meant[0];
}

Marks marks_for(const Paper& paper, const Answers& answers) {
  if (answers.size() > paper.size())
    throw_usage("the poll has no question " + std::to_string(answers.size()));
  Marks marks(paper.size());
  for (std::size_t i = 0; i < answers.size(); ++i)
    marks[i] = about_question(paper, i, [&] { return marks_for(paper[i], answers[i]); });
  return marks;
}

Answers answers_for(const Paper& paper, const Marks& marks) {
  Answers answers(paper.size());
  for (std::size_t i = 0; i < paper.size(); ++i) {
    for (const std::size_t choice : marks[i]) answers[i].push_back(paper[i].choices[choice]);
  }
  return answers;
}

Bytes marks_to_bits(const Paper& paper, const Marks& marks) {
  Bytes bits(bytes_for(choices_in(paper)));
  std::size_t first = 0;
  for (std::size_t i = 0; i < paper.size(); first += paper[i++].choices.size()) {
    for (const std::size_t choice : marks[i])
      bits[(first + choice) / 8] |= static_cast<std::uint8_t>(0x80U >> (first + choice) % 8);
  }
  return bits;
}

std::optional<Marks> marks_from_bits(const Paper& paper, ByteView bits) {
  if (bits.size() != bytes_for(choices_in(paper))) return std::nullopt;
  Marks marks(paper.size());
  std::size_t place = 0;
  for (std::size_t i = 0; i < paper.size(); ++i) {
    for (std::size_t choice = 0; choice < paper[i].choices.size(); ++choice, ++place) {
      if ((bits[place / 8] & 0x80U >> place % 8) != 0) marks[i].push_back(choice);
    }
    if (marks[i].size() > paper[i].choose) return std::nullopt;
  }
  if (!std::ranges::equal(marks_to_bits(paper, marks), bits)) return std::nullopt;
  return marks;
}

}  // namespace oneof::polls
