// An option of a command, and the typed field that it fills.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace oneof::cli {

using Words = std::vector<std::string>;

enum class Count : std::uint8_t {
  kOptional,
  kOne,
  kAny,
  kSome,
  kAnyByOne,  // Any number, each after the option's name, so that it takes no argument by mistake.
};

struct Option {
  std::string name;   // "--ring", "-o,--output", or "FILE" for a positional argument.
  std::string value;  // Empty for a flag or a positional argument; "a|b" lists the choices.
  std::string help;
  Count count = Count::kOptional;

  [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
  [[nodiscard]] bool is_flag() const { return !is_positional() && value.empty(); }
  [[nodiscard]] bool is_required() const { return count == Count::kOne || count == Count::kSome; }
  [[nodiscard]] bool repeats() const { return count != Count::kOptional && count != Count::kOne; }
  // The long name.
  [[nodiscard]] std::string key() const { return name.substr(name.find(',') + 1); }
  [[nodiscard]] Words spellings() const;
  [[nodiscard]] Words choices() const;
};

// What was typed, by Option::key(). Only the parser and fill() look into it.
using Typed = std::map<std::string, Words>;

struct Range {
  std::uint32_t min;
  std::uint32_t max;
};

std::uint32_t number_in(const std::string& word, const Option& option, Range range);

// An option with its field in the structure `Arguments`, or in a base of it. The field's type says
// how often the option may be given: a std::string exactly once.
template <class Arguments>
struct Bound {
  Option option;
  std::function<void(Arguments&, const Words&)> set;

  template <class Base>
  Bound(const Bound<Base>& other) : option(other.option), set(other.set) {}

  template <class Owner>
  Bound(bool Owner::*flag, Option described)
      : option(std::move(described)),
        set([flag](Arguments& arguments, const Words& /*words*/) { arguments.*flag = true; }) {}

  template <class Owner>
  Bound(std::string Owner::*field, Option described)
      : option(std::move(described)), set(to_word(field)) {
    option.count = Count::kOne;
  }

  template <class Owner>
  Bound(std::optional<std::string> Owner::*field, Option described)
      : option(std::move(described)), set(to_word(field)) {}

  // Any number of times, unless the option has another count that repeats.
  template <class Owner>
  Bound(Words Owner::*field, Option described)
      : option(std::move(described)),
        set([field](Arguments& arguments, const Words& words) { arguments.*field = words; }) {
    if (!option.repeats()) option.count = Count::kAny;
  }

  template <class Number, class Owner>
  Bound(Number Owner::*field, Option described, Range range)
      : option(std::move(described)),
        set([=, own = option](Arguments& arguments, const Words& words) {
          arguments.*field = number_in(words.back(), own, range);
        }) {}

  // `meanings` follow the option's choices, one of which the parser has found.
  template <class Value, class Owner>
  Bound(Value Owner::*field, Option described, std::type_identity_t<std::vector<Value>> meanings)
      : option(std::move(described)),
        set([=, choices = option.choices()](Arguments& arguments, const Words& words) {
          const auto place = std::ranges::find(choices, words.back()) - choices.begin();
          arguments.*field = meanings.at(static_cast<std::size_t>(place));
        }) {}

 private:
  template <class Field>
  static auto to_word(Field field) {
    return [field](Arguments& arguments, const Words& words) { arguments.*field = words.back(); };
  }
};

template <class Arguments>
using Bindings = std::vector<Bound<Arguments>>;

template <class Arguments>
std::vector<Option> options_in(const Bindings<Arguments>& bindings) {
  std::vector<Option> options(bindings.size());
  std::ranges::transform(bindings, options.begin(), &Bound<Arguments>::option);
  return options;
}

template <class Arguments>
Arguments fill(const Bindings<Arguments>& bindings, const Typed& typed) {
  Arguments arguments;
  for (const Bound<Arguments>& bound : bindings) {
    const auto found = typed.find(bound.option.key());
    if (found != typed.end()) bound.set(arguments, found->second);
  }
  return arguments;
}

// Whether an option was given, with its name for a message.
struct Given {
  Given(const char* option, bool flag) : name(option), is_given(flag) {}
  Given(const char* option, const Words& words) : Given(option, !words.empty()) {}
  template <class Value>
  Given(const char* option, const std::optional<Value>& value) : Given(option, value.has_value()) {}

  const char* name;
  bool is_given;
};

void require_one_of(std::initializer_list<Given> options);
// Throws if `option` was given without `needed`.
void only_with(const Given& option, const Given& needed);
void not_with(const Given& option, const Given& other);

}  // namespace oneof::cli
