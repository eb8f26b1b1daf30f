#include "formats/paper_file.hpp"

#include "core/base/text_file.hpp"
#include "formats/foreign.hpp"

namespace oneof::formats {
namespace {

void check_field_names(const Json& object, std::initializer_list<std::string_view> known) {
  for (const auto& field : object.items()) {
    if (std::ranges::count(known, field.key()) == 0)
      throw_malformed("the field \"" + field.key().substr(0, 64) + "\" is unknown");
  }
}

Question question_in(const Json& item) {
  if (!item.is_object()) throw_malformed(R"(it must be an object with "text" and "choices")");
  check_field_names(item, {"text", "choices", "choose"});
  const Json text = item.value("text", Json());
  const Json choices = item.value("choices", Json());
  const Json choose = item.value("choose", Json(1U));
  if (!text.is_string()) throw_malformed(R"("text" must be a string)");
  if (!choices.is_array() ||
      !std::all_of(choices.begin(), choices.end(), std::mem_fn(&Json::is_string)))
    throw_malformed(R"("choices" must be a list of strings, each in double quotes)");
  if (!choose.is_number_unsigned() || choose.get<std::uint64_t>() > UINT16_MAX)
    throw_malformed(R"("choose" must be a small whole number, without quotes)");
  return {text.get<std::string>(), choices.get<std::vector<std::string>>(),
          choose.get<std::size_t>()};
}

}  // namespace

Paper parse_paper(SecretBytes file) {
  const SecretBytes text = decode_text(std::move(file));
  const Json whole = blaming_foreign(text_of(text), [&] { return parse_json(text_of(text)); });
  if (!whole.is_object() || !whole.contains("questions") || !whole["questions"].is_array())
    throw_malformed(
        R"(a paper is like {"questions": [{"text": "...", "choices": ["...", "..."]}]})");
  check_field_names(whole, {"questions"});
  Paper paper;
  for (const Json& item : whole["questions"]) {
    paper.push_back(
        naming("question " + std::to_string(paper.size() + 1), [&] { return question_in(item); }));
  }
  return paper;
}

Json question_to_json(const Question& question) {
  return {{"text", question.text}, {"choices", question.choices}, {"choose", question.choose}};
}

}  // namespace oneof::formats
