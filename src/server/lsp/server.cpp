#include "server/lsp/server.h"

#include <fmt/core.h>
#include <algorithm>
#include <istream>
#include <nlohmann/json.hpp>

#include "base/version.h"
#include "server/lsp/documents.h"

namespace solassay::lsp {
namespace {

enum class Code : std::int32_t {
  NotJson = -32700,
  NoRequest = -32600,
  NoMethod = -32601,
  NotInitialised = -32002,
  Failed = -32803,
};

// The length that the next headers give. None at the end of the input, or if they give none, after
// which no message can be found.
std::optional<std::size_t> read_headers(std::istream& in) {
  constexpr std::size_t kLongestHeader = 1024;
  constexpr std::string_view kLength = "content-length:";
  std::optional<double> length;
  for (std::string line;; line.clear()) {
    for (char c = 0; line.size() <= kLongestHeader && in.get(c) && c != '\n';) line += c;
    if (!in || line.size() > kLongestHeader) return std::nullopt;
    if (trim(line).empty()) break;
    if (lower(line).starts_with(kLength))
      length = parse_number(trim(std::string_view(line).substr(kLength.size())));
  }
  return length >= 0 && length < 1e15 ? std::optional(static_cast<std::size_t>(length.value()))
                                      : std::nullopt;
}

class Server {
 public:
  explicit Server(const std::function<void(std::string_view)>& send) : send_(send) {}

  bool run(std::istream& in) {
    while (!has_exited_) {
      // Edits that are already waiting would outdate the results.
      while (state_ == State::Running && in.rdbuf()->in_avail() <= 0 && publish_next()) {
      }
      const std::optional<std::size_t> length = read_headers(in);
      if (!length) break;
      if (*length > limits::kEditorMessageBytes) {
        // `ignore` would wait for the byte after the last.
        std::string piece(limits::kMiB, '\0');
        for (std::size_t left = *length; left > 0 && in;
             left -= static_cast<std::size_t>(in.gcount()))
          in.read(piece.data(), static_cast<std::streamsize>(std::min(left, piece.size())));
        complain(fmt::format("a message is past the limit of {} MiB, and was left out",
                             limits::kEditorMessageBytes / limits::kMiB));
        continue;
      }
      std::string body(*length, '\0');
      if (!in.read(body.data(), static_cast<std::streamsize>(body.size()))) break;
      handle(parse_json(body));
    }
    return state_ == State::ShutDown;
  }

 private:
  enum class State : std::uint8_t { New, Running, ShutDown };

  void write(Json message) {
    message["jsonrpc"] = "2.0";
    const std::string body = to_text(message);
    send_(fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body));
  }

  void fail(const Json& id, Code code, const std::string& message) {
    write({{"id", id},
           {"error", {{"code", static_cast<int>(code)}, {"message", printable(message)}}}});
  }

  void complain(const std::string& message) {
    write({{"method", "window/showMessage"},
           {"params", {{"type", 2}, {"message", "solassay: " + printable(message)}}}});
  }

  void publish(Json parameters) {
    write({{"method", "textDocument/publishDiagnostics"}, {"params", std::move(parameters)}});
  }

  bool publish_next() {
    Json parameters = documents_.next_diagnostics();
    if (parameters.is_null()) return false;
    publish(std::move(parameters));
    return true;
  }

  void handle(const Json& message) {
    const Json& id = member(message, "id");
    const bool is_request = id.is_string() || id.is_number_integer();
    const std::string method = string_of(member(message, "method"));
    const auto refuse = [&](const std::string& why) {
      is_request ? fail(id, Code::Failed, why) : complain(why);
    };
    try {
      if (message.is_null()) {
        fail(nullptr, Code::NotJson, "not JSON, or nested too deeply");
      } else if (method.empty()) {
        if (!message.contains("result") && !message.contains("error"))
          fail(is_request ? id : Json(), Code::NoRequest, "not a JSON-RPC 2.0 request");
      } else if (is_request) {
        answer(id, method, member(message, "params"));
      } else if (method == "exit") {
        has_exited_ = true;
      } else if (state_ == State::Running) {
        take_notice(method, member(message, "params"));
      }
    } catch (const Error& error) {
      refuse(fmt::format("{}; {}", error.what(), error.remedy()));
    } catch (const fs::filesystem_error& error) {
      refuse(error.path1().string() + ": " + error.code().message());
    }
  }

  Json initialise(const Json& parameters) {
    state_ = State::Running;
    documents_.shows_all = member(member(parameters, "initializationOptions"), "all") == true;
    documents_.folder =
        path_of(string_of(member(parameters, "rootUri"))).value_or(documents_.folder);
    return {{"capabilities",
             {{"textDocumentSync", {{"openClose", true}, {"change", 1}, {"save", true}}},
              {"hoverProvider", true},
              {"codeActionProvider", {{"codeActionKinds", Json::array({"quickfix"})}}},
              {"codeLensProvider", {{"resolveProvider", false}}}}},
            {"serverInfo", {{"name", "solassay"}, {"version", program_version()}}}};
  }

  void answer(const Json& id, const std::string& method, const Json& parameters) {
    const std::string uri = string_of(member(member(parameters, "textDocument"), "uri"));
    const auto reply = [&](Json result) { write({{"id", id}, {"result", std::move(result)}}); };
    if (state_ == State::New) {
      method == "initialize" ? reply(initialise(parameters))
                             : fail(id, Code::NotInitialised, "`initialize` must come first");
    } else if (state_ == State::ShutDown || method == "initialize") {
      fail(id, Code::NoRequest, "the server has been initialised or shut down already");
    } else if (method == "shutdown") {
      while (publish_next()) {
      }
      state_ = State::ShutDown;
      reply(nullptr);
    } else if (method == "textDocument/hover") {
      reply(documents_.hover(uri, point_in(member(parameters, "position"))));
    } else if (method == "textDocument/codeAction") {
      const Json& range = member(parameters, "range");
      reply(documents_.actions(uri,
                               {point_in(member(range, "start")), point_in(member(range, "end"))}));
    } else if (method == "textDocument/codeLens") {
      // Editors ask right after each edit, and the findings matter more.
      publish_next();
      reply(documents_.lenses(uri));
    } else {
      fail(id, Code::NoMethod, fmt::format("there is no method `{}`", shorten(method, 100)));
    }
  }

  void take_notice(const std::string& method, const Json& parameters) {
    const Json& document = member(parameters, "textDocument");
    const std::string uri = string_of(member(document, "uri"));
    const Json& number = member(document, "version");
    const auto version =
        number.is_number_integer() ? std::optional(number.get<std::int64_t>()) : std::nullopt;
    if (method == "textDocument/didOpen") {
      documents_.open(uri);
      documents_.set_text(uri, string_of(member(document, "text")), version);
    } else if (method == "textDocument/didChange") {
      for (const Json& change : member(parameters, "contentChanges")) {
        if (!member(change, "range").is_null())
          throw Error("the editor sent a part of a document",
                      "have it send the whole text, as this server asks");
        documents_.set_text(uri, string_of(member(change, "text")), version);
      }
    } else if (method == "textDocument/didClose") {
      documents_.close(uri);
      publish({{"uri", uri}, {"diagnostics", Json::array()}});
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      documents_.reload();
    }
  }

  const std::function<void(std::string_view)>& send_;
  Documents documents_;
  State state_ = State::New;
  bool has_exited_ = false;
};

}  // namespace

bool serve(std::istream& in, const std::function<void(std::string_view)>& send) {
  return Server(send).run(in);
}

}  // namespace solassay::lsp
