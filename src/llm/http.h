#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace solassay::llm {

using Seconds = std::chrono::duration<double>;

struct Request {
  std::string url;
  std::vector<std::string> headers;
  std::string body;  // Empty for a GET.
  Seconds deadline{30};
};

enum class Delivery : std::uint8_t {
  Complete,
  NotSent,  // No connection: the server saw nothing.
  Broken,
  TimedOut,
  TooLarge,
};

struct Response {
  Delivery delivery = Delivery::Complete;
  int status = 0;
  std::string body;
  std::string problem;  // Why the delivery is not complete.
  std::optional<Seconds> retry_after;
  Seconds elapsed{0};
};

struct Arrival {
  std::uint64_t ticket = 0;
  Response response;
};

// Many requests at once, and the clock that they are timed by.
class Transport {
 public:
  virtual ~Transport() = default;

  [[nodiscard]] virtual Seconds now() const = 0;
  virtual void send(std::uint64_t ticket, Request request) = 0;
  // Returns as soon as something has arrived, or after `longest`.
  virtual std::vector<Arrival> wait(Seconds longest) = 0;
};

// Sends each request at most once, follows no redirect, and uses no proxy for loopback.
std::unique_ptr<Transport> make_transport();

Response fetch(Request request);

}  // namespace solassay::llm
