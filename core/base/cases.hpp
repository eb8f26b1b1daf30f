#pragma once

namespace oneof {

// A visitor for std::visit, made of one function for each alternative.
template <class... Functions>
struct Cases : Functions... {
  using Functions::operator()...;
};
template <class... Functions>
Cases(Functions...) -> Cases<Functions...>;

}  // namespace oneof
