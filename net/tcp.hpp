// The connection of a live proof (circuit spec 5.1). Addresses are HOST:PORT or [IPV6]:PORT.
#pragma once

#include <chrono>

#include "core/base/channel.hpp"
#include "core/base/system.hpp"

namespace oneof::net {

using Timeout = std::chrono::milliseconds;

// Each message has the time limit to itself, however slowly its bytes come.
class SocketChannel final : public Channel {
 public:
  SocketChannel(Descriptor socket, Timeout timeout)
      : socket_(std::move(socket)), timeout_(timeout) {}

  void send(ByteView message) override;
  Bytes receive(std::size_t size) override;

  // In both directions.
  [[nodiscard]] std::size_t bytes_moved() const { return bytes_moved_; }

 private:
  Descriptor socket_;
  Timeout timeout_;
  std::size_t bytes_moved_ = 0;
};

Descriptor connect_to(const std::string& address, Timeout timeout);

// Binds only the address given. Port 0 takes a free one.
class Listener {
 public:
  explicit Listener(const std::string& address);

  [[nodiscard]] std::string address() const;
  // Takes one connection, and then listens no more.
  Descriptor accept_one(Timeout timeout) &&;

 private:
  Descriptor socket_;
};

}  // namespace oneof::net
