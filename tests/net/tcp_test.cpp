// Both ends of each connection are this process, on the loopback address.
#include "net/tcp.hpp"

#include <netinet/in.h>
#include <pthread.h>
#include <sys/socket.h>

#include <csignal>
#include <future>
#include <thread>

#include "tests/refusal.hpp"

namespace oneof::testing {
namespace {

constexpr net::Timeout kPatience = std::chrono::minutes(2);
constexpr net::Timeout kMoment{1};

struct Connection {
  explicit Connection(net::Listener listener = net::Listener("127.0.0.1:0"))
      : near(net::connect_to(listener.address(), kPatience)),
        far(std::move(listener).accept_one(kPatience)) {}

  Descriptor near;
  Descriptor far;
};

// Holds a free port, so that no other program can be listening there.
std::string address_held_by(const Descriptor& socket) {
  sockaddr_in bound{};
  bound.sin_family = AF_INET;
  bound.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof bound;
  REQUIRE(bind(socket.get(), reinterpret_cast<sockaddr*>(&bound), size) == 0);
  REQUIRE(getsockname(socket.get(), reinterpret_cast<sockaddr*>(&bound), &size) == 0);
  return "127.0.0.1:" + std::to_string(ntohs(bound.sin_port));
}

bool has_ipv6_loopback() {
  const Descriptor probe(socket(AF_INET6, SOCK_STREAM, 0));
  sockaddr_in6 address{};
  address.sin6_family = AF_INET6;
  address.sin6_addr = in6addr_loopback;
  return probe && bind(probe.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
}

TEST_CASE("net: an address has a host and a port") {
  for (const std::string address :
       {"", "7000", ":7000", "[]:7000", "127.0.0.1:", "127.0.0.1:65536", "127.0.0.1:7x"}) {
    CAPTURE(address);
    CHECK_REFUSAL(kUsage, "HOST:PORT", net::Listener(address));
    CHECK_REFUSAL(kUsage, "HOST:PORT", net::connect_to(address, kMoment));
  }
  // The address is numeric, so no name server is asked.
  CHECK_REFUSAL(kPeerFailed, "cannot find ::1%absent", net::Listener("[::1%absent]:0"));
}

TEST_CASE("net: messages arrive whole, in order and in both directions") {
  Connection ends;
  net::SocketChannel near(std::move(ends.near), kPatience);
  net::SocketChannel far(std::move(ends.far), kPatience);
  Bytes large(8 << 20);  // More than a socket takes at once.
  for (std::size_t i = 0; i < large.size(); i += 251) large[i] = static_cast<std::uint8_t>(i);
  auto sending = std::async(std::launch::async, [&] {
    near.send(large);
    near.send({});
  });
  CHECK((far.receive(large.size()) == large));
  CHECK(far.receive(0).empty());
  sending.get();
  far.send(Bytes{1, 2});
  CHECK(near.receive(2) == Bytes{1, 2});
  CHECK(near.bytes_moved() == large.size() + 2 + 12);
  CHECK(far.bytes_moved() == near.bytes_moved());
}

TEST_CASE("net: an address of IPv6 stands in brackets" * doctest::skip(!has_ipv6_loopback())) {
  net::Listener listener("[::1]:0");
  CHECK(listener.address().starts_with("[::1]:"));
  Connection ends(std::move(listener));
  net::SocketChannel(std::move(ends.near), kPatience).send(Bytes{7});
  CHECK(net::SocketChannel(std::move(ends.far), kPatience).receive(1) == Bytes{7});
}

TEST_CASE("net: a port that is taken, closed or left alone is named as such") {
  net::Listener listener("127.0.0.1:0");
  const std::string address = listener.address();
  CHECK(
      refusal_of([&] { net::Listener{address}; }).words.starts_with("cannot listen on " + address));
  CHECK_REFUSAL(kPeerFailed, "nobody connected", std::move(listener).accept_one(kMoment));

  const Descriptor deaf(socket(AF_INET, SOCK_STREAM, 0));
  const std::string closed = address_held_by(deaf);
  CHECK_REFUSAL(kPeerFailed, "cannot connect to " + closed, net::connect_to(closed, kPatience));

  const net::Listener open("127.0.0.1:0");
  CHECK_REFUSAL(kPeerFailed, "timed out", net::connect_to(open.address(), net::Timeout(0)));
}

TEST_CASE("net: a peer that stalls, hangs up or sends another size is told apart") {
  const auto receive_after = [](const Bytes& sent, bool hangs_up, net::Timeout timeout) {
    Connection ends;
    REQUIRE(send(ends.far.get(), sent.data(), sent.size(), 0) == std::ssize(sent));
    if (hangs_up) REQUIRE(shutdown(ends.far.get(), SHUT_WR) == 0);
    return net::SocketChannel(std::move(ends.near), timeout).receive(2);
  };
  CHECK(receive_after({0, 0, 0, 2, 8, 9}, true, kPatience) == Bytes{8, 9});
  CHECK_REFUSAL(kPeerFailed, "stalled", receive_after({0, 0, 0, 2, 8}, false, kMoment));
  CHECK_REFUSAL(kPeerFailed, "hung up", receive_after({0, 0, 0, 2, 8}, true, kPatience));
  CHECK_REFUSAL(kPeerFailed, "hung up", receive_after({0, 0}, true, kPatience));
  CHECK_REFUSAL(kPeerFailed, "wrong size", receive_after({0, 0, 0, 3, 7, 8, 9}, true, kPatience));
}

TEST_CASE("net: sending to a peer that has gone is an error, and raises no signal") {
  net::SocketChannel near(Connection().near, kPatience);
  CHECK_REFUSAL(kPeerFailed, "hung up", near.send(Bytes(32 << 20)));
}

TEST_CASE("net: a signal does not end the wait for a message") {
  struct sigaction quiet {};
  struct sigaction before {};
  quiet.sa_handler = [](int /*number*/) {};
  REQUIRE(sigaction(SIGUSR1, &quiet, &before) == 0);
  Connection ends;
  auto sending = std::async(std::launch::async, [&, waiting = pthread_self()] {
    for (int i = 0; i < 20; ++i) {
      std::this_thread::sleep_for(kMoment);
      pthread_kill(waiting, SIGUSR1);
    }
    net::SocketChannel(std::move(ends.far), kPatience).send(Bytes{7});
  });
  CHECK(net::SocketChannel(std::move(ends.near), kPatience).receive(1) == Bytes{7});
  sending.get();
  CHECK(sigaction(SIGUSR1, &before, nullptr) == 0);
}

}  // namespace
}  // namespace oneof::testing
