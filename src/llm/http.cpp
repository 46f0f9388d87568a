#include "llm/http.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <map>
#include <thread>
#include <utility>

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "base/version.h"
#include "llm/curl.h"
#include "llm/url.h"

namespace solassay::llm {
namespace {

constexpr long kConnectMilliseconds = 15'000;

class Transfer {
 public:
  Transfer(std::uint64_t ticket, Request request) : ticket_(ticket), request_(std::move(request)) {
    request_.headers.insert(request_.headers.end(),
                            {"Content-Type: application/json",
                             "Expect:", "User-Agent: solassay/" + std::string(program_version())});
    for (const std::string& header : request_.headers) {
      headers_.reset(SOLASSAY_CURL(curl_slist_append)(headers_.release(), header.c_str()));
    }
    set(CURLOPT_URL, request_.url.c_str());
    set(CURLOPT_HTTPHEADER, headers_.get());
    set(CURLOPT_ACCEPT_ENCODING, "");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_TCP_KEEPALIVE, 1L);
    set(CURLOPT_CONNECTTIMEOUT_MS, kConnectMilliseconds);
    set(CURLOPT_TIMEOUT_MS, std::max(1L, std::lround(request_.deadline.count() * 1000)));
    set(CURLOPT_WRITEFUNCTION, &Transfer::receive);
    set(CURLOPT_WRITEDATA, this);
    set(CURLOPT_PREREQFUNCTION, &Transfer::before_sending);
    set(CURLOPT_PREREQDATA, this);
    if (is_loopback(request_.url)) set(CURLOPT_PROXY, "");
    // libcurl has its own trust store compiled in, and so does not ask OpenSSL for these.
    if (const auto file = environment("SSL_CERT_FILE")) {
      set(CURLOPT_CAINFO, file->c_str());
      set(CURLOPT_PROXY_CAINFO, file->c_str());
    }
    if (const auto folders = environment("SSL_CERT_DIR")) {
      set(CURLOPT_CAPATH, folders->c_str());
      set(CURLOPT_PROXY_CAPATH, folders->c_str());
    }
    if (!request_.body.empty()) {
      set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request_.body.size()));
      set(CURLOPT_POSTFIELDS, request_.body.data());
    }
  }

  [[nodiscard]] CURL* handle() const { return easy_.get(); }

  Arrival finish(CURLcode code) {
    long status = 0;
    double seconds = 0;
    SOLASSAY_CURL(curl_easy_getinfo)(handle(), CURLINFO_RESPONSE_CODE, &status);
    SOLASSAY_CURL(curl_easy_getinfo)(handle(), CURLINFO_TOTAL_TIME, &seconds);
    Response response{.delivery = delivery(code),
                      .status = static_cast<int>(status),
                      .body = std::move(body_),
                      .retry_after = retry_after(),
                      .elapsed = Seconds(seconds)};
    if (code == CURLE_ABORTED_BY_CALLBACK) code = CURLE_GOT_NOTHING;
    if (code != CURLE_OK) response.problem = lower(SOLASSAY_CURL(curl_easy_strerror)(code));
    if (code == CURLE_SSL_CACERT_BADFILE) {
      response.problem = "SSL_CERT_FILE or SSL_CERT_DIR names no readable PEM certificates";
    } else if (code == CURLE_PEER_FAILED_VERIFICATION) {
      response.problem = "its certificate is not trusted; SSL_CERT_FILE can name one that is";
    }
    return {ticket_, std::move(response)};
  }

 private:
  template <class Value>
  void set(CURLoption option, Value value) {
    SOLASSAY_CURL(curl_easy_setopt)(handle(), option, value);
  }

  static std::size_t receive(char* data, std::size_t /*one*/, std::size_t size, void* self) {
    std::string& body = static_cast<Transfer*>(self)->body_;
    if (body.size() + size > limits::kReplyBytes) return 0;
    body.append(data, size);
    return size;
  }

  // curl resends by itself when a reused connection dies. That call would be billed and uncounted.
  static int before_sending(void* self, char* /*ip*/, char* /*our_ip*/, int /*port*/,
                            int /*our_port*/) {
    const bool again = std::exchange(static_cast<Transfer*>(self)->sent_, true);
    return again ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
  }

  [[nodiscard]] Delivery delivery(CURLcode code) const {
    if (code == CURLE_OK) return Delivery::Complete;
    if (!sent_) return Delivery::NotSent;
    if (code == CURLE_OPERATION_TIMEDOUT) return Delivery::TimedOut;
    return code == CURLE_WRITE_ERROR ? Delivery::TooLarge : Delivery::Broken;
  }

  [[nodiscard]] std::string header(const char* name) const {
    curl_header* found = nullptr;  // NOLINT(misc-const-correctness): libcurl sets it.
    const bool present =
        SOLASSAY_CURL(curl_easy_header)(handle(), name, 0, CURLH_HEADER, -1, &found) == CURLHE_OK;
    return present ? found->value : "";
  }

  [[nodiscard]] std::optional<Seconds> retry_after() const {
    if (const auto milliseconds = parse_number(header("retry-after-ms"))) {
      return Seconds(std::max(0.0, *milliseconds / 1000));
    }
    const std::string value = header("retry-after");
    if (const auto seconds = parse_number(value)) return Seconds(std::max(0.0, *seconds));
    const std::time_t date = SOLASSAY_CURL(curl_getdate)(value.c_str(), nullptr);
    if (date < 0) return std::nullopt;
    return Seconds(std::max(0.0, std::difftime(date, std::time(nullptr))));
  }

  std::uint64_t ticket_;
  Request request_;
  std::string body_;
  bool sent_ = false;
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_{
      nullptr, SOLASSAY_CURL(curl_slist_free_all)};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy_{SOLASSAY_CURL(curl_easy_init)(),
                                                            SOLASSAY_CURL(curl_easy_cleanup)};
};

class CurlTransport final : public Transport {
 public:
  [[nodiscard]] Seconds now() const override {
    return std::chrono::steady_clock::now().time_since_epoch();
  }

  void send(std::uint64_t ticket, Request request) override {
    if (!multi_) multi_ = {SOLASSAY_CURL(curl_multi_init)(), SOLASSAY_CURL(curl_multi_cleanup)};
    auto transfer = std::make_unique<Transfer>(ticket, std::move(request));
    CURL* handle = transfer->handle();  // NOLINT(misc-const-correctness): libcurl changes it.
    transfers_[handle] = std::move(transfer);
    SOLASSAY_CURL(curl_multi_add_handle)(multi_.get(), handle);
  }

  std::vector<Arrival> wait(Seconds longest) override {
    if (!multi_) {
      std::this_thread::sleep_for(longest);
      return {};
    }
    const Seconds until = now() + longest;
    std::vector<Arrival> arrivals = advance();
    while (arrivals.empty() && now() < until) {
      const int milliseconds = static_cast<int>(std::ceil((until - now()).count() * 1000));
      SOLASSAY_CURL(curl_multi_poll)(multi_.get(), nullptr, 0, std::max(milliseconds, 0), nullptr);
      arrivals = advance();
    }
    return arrivals;
  }

 private:
  std::vector<Arrival> advance() {
    int count = 0;
    SOLASSAY_CURL(curl_multi_perform)(multi_.get(), &count);
    std::vector<Arrival> arrivals;
    while (const CURLMsg* message = SOLASSAY_CURL(curl_multi_info_read)(multi_.get(), &count)) {
      const auto transfer = transfers_.extract(message->easy_handle);
      arrivals.push_back(transfer.mapped()->finish(message->data.result));
      SOLASSAY_CURL(curl_multi_remove_handle)(multi_.get(), transfer.key());
    }
    return arrivals;
  }

  // Made for the first request, so that a run with none needs no libcurl.
  // Cleaning up an easy handle takes it out of the multi handle, which must outlive it.
  std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{nullptr, nullptr};
  std::map<CURL*, std::unique_ptr<Transfer>> transfers_;
};

}  // namespace

std::unique_ptr<Transport> make_transport() { return std::make_unique<CurlTransport>(); }

Response fetch(Request request) {
  CurlTransport transport;
  transport.send(0, std::move(request));
  std::vector<Arrival> arrivals;
  while (arrivals.empty()) arrivals = transport.wait(Seconds(1));
  return std::move(arrivals.front().response);
}

}  // namespace solassay::llm
