// Memory for long-lived secrets: locked against swap as far as the system allows, and wiped.
#pragma once

#include <memory>
#include <memory_resource>

namespace oneof {

// Small values share pages, since a manager may hold tens of thousands of keys. For any thread.
std::pmr::memory_resource* locked_memory();

template <class Value>
std::shared_ptr<const Value> locked_copy(const Value& value) {
  return std::allocate_shared<Value>(std::pmr::polymorphic_allocator<Value>(locked_memory()),
                                     value);
}

}  // namespace oneof
