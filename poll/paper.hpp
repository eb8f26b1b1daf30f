// A poll's questions, and a voter's marks on them (spec 7.8 and 13.1).
#pragma once

#include <optional>

#include "core/base/fields.hpp"
#include "oneof/paper.hpp"

namespace oneof::polls {

// For each question, the numbers of the marked choices in ascending order.
using Marks = std::vector<std::vector<std::size_t>>;

// The paper in normal form. Throws for a paper that a voter could misread.
Paper checked_paper(const Paper& given);

// The fields that all kinds of poll have for a question, whose text they name differently.
void question_fields(Fields& list, Fields::Name text_name, Question& question);
void paper_fields(Fields& list, Paper& paper);

// The number of the choice that `text` spells, or else of the only one that reads the same.
// Throws, and lists the choices, if there is none.
std::size_t choice_named(const Question& question, std::string_view text);
// Throws for answers that no ballot may have. Questions past the last answer are blank.
Marks marks_for(const Paper& paper, const Answers& answers);
Answers answers_for(const Paper& paper, const Marks& marks);

// One bit for each choice of each question, so that all ballots of a poll have one length.
Bytes marks_to_bits(const Paper& paper, const Marks& marks);
// Gives nothing for another length, a bit past the last choice, or too many marks.
std::optional<Marks> marks_from_bits(const Paper& paper, ByteView bits);

}  // namespace oneof::polls
