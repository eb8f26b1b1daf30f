// A shared library that is loaded on first use, so that other commands do not wait for it to load.
#pragma once

#include <string>

namespace oneof {

class Library {
 public:
  // Throws, with `advice`, if it is not installed. It is never unloaded.
  Library(const char* file, const std::string& advice);

  [[nodiscard]] void* find(const char* name) const;

 private:
  void* handle_;
};

}  // namespace oneof

// Declares a member that has the name and the type of a function of the member `library`, or with
// ONEOF_LINKED of a library that the linker was given.
// A name that is being declared cannot stand in parentheses.
// NOLINTBEGIN(bugprone-macro-parentheses)
#ifdef ONEOF_LINKED
#define ONEOF_LOADED(name) decltype(&::name) name = &::name
#else
#define ONEOF_LOADED(name) \
  decltype(&::name) name = reinterpret_cast<decltype(&::name)>(library.find(#name))
#endif
// NOLINTEND(bugprone-macro-parentheses)
