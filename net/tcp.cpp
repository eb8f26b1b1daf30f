#include "net/tcp.hpp"

#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <cerrno>
#include <charconv>
#include <memory>

#include "core/base/failure.hpp"

namespace oneof::net {
namespace {

using Clock = std::chrono::steady_clock;
using Addresses = std::unique_ptr<addrinfo, void (*)(addrinfo*)>;

Addresses resolve(const std::string& address) {
  const std::size_t colon = address.rfind(':');
  std::string host = address.substr(0, colon);
  const std::string port = colon == std::string::npos ? "" : address.substr(colon + 1);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  std::uint16_t number = 0;
  const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), number);
  if (host.empty() || error != std::errc() || end != port.data() + port.size()) {
    throw Error(ErrorCode::kUsage, "an address is HOST:PORT, such as 127.0.0.1:7000");
  }
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  hints.ai_flags = AI_NUMERICSERV;
  addrinfo* found = nullptr;
  if (const int status = getaddrinfo(host.c_str(), port.c_str(), &hints, &found); status != 0) {
    throw Error(ErrorCode::kPeerFailed, "cannot find " + host + ": " + gai_strerror(status));
  }
  return {found, freeaddrinfo};
}

// Takes a new socket, or -1. It will not block, nor pass to another program.
Descriptor own_socket(int number) {
  Descriptor socket(number);
  if (socket &&
      (fcntl(number, F_SETFD, FD_CLOEXEC) != 0 || fcntl(number, F_SETFL, O_NONBLOCK) != 0)) {
    throw system_error("cannot set up a socket");
  }
  return socket;
}

Descriptor socket_for(const addrinfo& address) {
  return own_socket(socket(address.ai_family, SOCK_STREAM, 0));
}

bool turn_on(const Descriptor& socket, int level, int option) {
  const int on = 1;
  return setsockopt(socket.get(), level, option, &on, sizeof on) == 0;
}

// Returns false at the deadline.
bool wait_for(const Descriptor& socket, short event, Clock::time_point deadline) {
  while (true) {
    const auto left = std::chrono::ceil<Timeout>(deadline - Clock::now()).count();
    if (left <= 0) return false;
    pollfd watched{socket.get(), event, 0};
    const int ready = poll(&watched, 1, static_cast<int>(left));
    if (ready > 0) return true;
    if (ready < 0 && errno != EINTR) throw system_error("cannot wait for the other side");
  }
}

// Repeats `move_some`, a send or a receive, until all of `bytes` have moved.
template <class Span, class Move>
void move_all(const Descriptor& socket, short event, Clock::time_point deadline, Span bytes,
              Move move_some) {
  while (!bytes.empty()) {
    if (!wait_for(socket, event, deadline)) {
      throw MendableError(ErrorCode::kPeerFailed, Trouble::kPeerStalled, "the other side stalled");
    }
    const ssize_t moved =
        move_some(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (moved < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (moved <= 0)
      throw Error(ErrorCode::kPeerFailed, "the other side hung up before the proof was complete");
    bytes = bytes.subspan(static_cast<std::size_t>(moved));
  }
}

Descriptor bound_socket(const std::string& address) {
  const Addresses found = resolve(address);
  Descriptor socket = socket_for(*found);
  // Without the second, [::] would take IPv4 too. The accepted socket inherits the third.
  if (!socket || !turn_on(socket, SOL_SOCKET, SO_REUSEADDR) ||
      (found->ai_family == AF_INET6 && !turn_on(socket, IPPROTO_IPV6, IPV6_V6ONLY)) ||
      !turn_on(socket, IPPROTO_TCP, TCP_NODELAY) ||
      bind(socket.get(), found->ai_addr, found->ai_addrlen) != 0 || listen(socket.get(), 1) != 0) {
    throw system_error("cannot listen on " + address);
  }
  return socket;
}

}  // namespace

void SocketChannel::send(ByteView message) {
  const auto deadline = Clock::now() + timeout_;
  move_all(socket_, POLLOUT, deadline, ByteView(big_endian<4>(message.size())), ::send);
  move_all(socket_, POLLOUT, deadline, message, ::send);
  bytes_moved_ += 4 + message.size();
}

Bytes SocketChannel::receive(std::size_t size) {
  const auto deadline = Clock::now() + timeout_;
  std::array<std::uint8_t, 4> announced{};
  move_all(socket_, POLLIN, deadline, ByteSpan(announced), recv);
  if (announced != big_endian<4>(size)) {
    throw Error(ErrorCode::kPeerFailed,
                "the other side sent a message of the wrong size; is it oneof?");
  }
  Bytes message(size);
  move_all(socket_, POLLIN, deadline, ByteSpan(message), recv);
  bytes_moved_ += 4 + size;
  return message;
}

Descriptor connect_to(const std::string& address, Timeout timeout) {
  const auto deadline = Clock::now() + timeout;
  const Addresses found = resolve(address);
  int failure = 0;
  for (const addrinfo* next = found.get(); next != nullptr; next = next->ai_next) {
    Descriptor socket = socket_for(*next);
    socklen_t size = sizeof failure;
    if (!socket || !turn_on(socket, IPPROTO_TCP, TCP_NODELAY) ||
        (connect(socket.get(), next->ai_addr, next->ai_addrlen) != 0 && errno != EINPROGRESS)) {
      failure = errno;
    } else if (!wait_for(socket, POLLOUT, deadline)) {
      failure = ETIMEDOUT;
    } else {
      if (getsockopt(socket.get(), SOL_SOCKET, SO_ERROR, &failure, &size) != 0) failure = errno;
      if (failure == 0) return socket;
    }
  }
  errno = failure;
  throw system_error("cannot connect to " + address, ErrorCode::kPeerFailed);
}

Listener::Listener(const std::string& address) : socket_(bound_socket(address)) {}

std::string Listener::address() const {
  sockaddr_storage bound{};
  socklen_t size = sizeof bound;
  auto* address = reinterpret_cast<sockaddr*>(&bound);
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  if (getsockname(socket_.get(), address, &size) != 0 ||
      getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(),
                  NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
    throw system_error("cannot name the listening address");
  }
  const std::string name = host.data();
  return (bound.ss_family == AF_INET6 ? "[" + name + "]" : name) + ":" + port.data();
}

Descriptor Listener::accept_one(Timeout timeout) && {
  const Descriptor listening = std::move(socket_);
  const auto deadline = Clock::now() + timeout;
  while (wait_for(listening, POLLIN, deadline)) {
    Descriptor socket = own_socket(accept(listening.get(), nullptr, nullptr));
    if (socket) return socket;
    if (errno != EAGAIN && errno != ECONNABORTED && errno != EINTR)
      throw system_error("cannot accept");
  }
  throw MendableError(ErrorCode::kPeerFailed, Trouble::kNobodyConnected,
                      "nobody connected in time");
}

}  // namespace oneof::net
