#pragma once

#include "core/base/bytes.hpp"

namespace oneof {

// The two ends of a live proof. The receiver always knows the size of the next message, so a peer
// can make it allocate nothing. Both functions throw if the peer hangs up or stalls.
class Channel {
 public:
  Channel() = default;
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  virtual ~Channel() = default;

  virtual void send(ByteView message) = 0;
  virtual Bytes receive(std::size_t size) = 0;

  template <class Value>
  Value receive_value() {
    Value value;
    put(value, receive(value.size()));
    return value;
  }
};

}  // namespace oneof
