// The real server on a loopback port: HTTP as RFC 9110 and RFC 9112 have it, and several clients
// at once, so that ThreadSanitizer sees its sockets too.
#include <arpa/inet.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "server/service.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace pencil::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Connection {
 public:
  Connection(int port, const std::string& request) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    EXPECT_EQ(connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    const timeval timeout{60, 0};
    setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    write(request);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { close(socket_); }

  void write(const std::string& bytes) const {
    EXPECT_EQ(send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL), std::ssize(bytes));
  }

  // Sends no more, and returns all that the server sent on this connection.
  const std::string& read_to_end() {
    shutdown(socket_, SHUT_WR);
    return read_until("words that no response has");
  }

  // All that has been received, once it contains these words or the connection has ended.
  const std::string& read_until(std::string_view words) {
    std::array<char, 4096> bytes{};
    for (ssize_t size = 0; text_.find(words) == std::string::npos &&
                           (size = read(socket_, bytes.data(), bytes.size())) > 0;)
      text_.append(bytes.data(), size);
    return text_;
  }

 private:
  int socket_;
  std::string text_;
};

nlohmann::json post_over_socket(int port, const std::string& path, const std::string& body,
                                const std::string& token = "none") {
  Connection connection(
      port, fmt::format("POST /api/v1{} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                        "Authorization: Bearer {}\r\nContent-Type: application/json\r\n"
                        "Content-Length: {}\r\n\r\n{}",
                        path, token, body.size(), body));
  const std::string& answer = connection.read_to_end();
  return nlohmann::json::parse(answer.substr(answer.find("\r\n\r\n")));
}

std::string upgrade_request(const std::string& room, const std::string& query = "") {
  return "GET /api/v1/rooms/" + room + "/live" + query +
         " HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
         "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
         "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
}

void play_and_watch(int port) {
  const std::string id = post_over_socket(
      port, "/rooms", R"({"game":"mnk","start":"3,3,3","seats":[{},{"engine":"random"}]})")["id"];
  Connection live(port, upgrade_request(id));
  const std::string token =
      post_over_socket(port, "/rooms/" + id + "/seats", R"({"seat":0})")["token"];
  post_over_socket(port, "/rooms/" + id + "/moves", R"({"turn":0,"move":"b2"})", token);
  EXPECT_THAT(live.read_until(R"("turn":2)"), HasSubstr(R"("turn":2)"));
}

// Runs `pencil serve` while `visit` is called with its port.
void with_server(const std::function<void(int port)>& visit, const char* connections = "100") {
  const ScratchFolder folder;
  const std::string out = folder.write("out", "");
  const auto meanwhile = [&](pid_t server) {
    for (int tries = 0; !read_file(out).ends_with('\n') && tries < 3000; ++tries)
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    const std::string url = nlohmann::json::parse(read_file(out))["url"];
    visit(std::stoi(url.substr(url.rfind(':') + 1)));
    kill(server, SIGTERM);
  };
  const auto run =
      run_pencil({"serve", "--port", "0", "--data", folder.path(), "--json", "--threads", "3",
                  "--memory", "256M", "--max-connections", connections},
                 {.output_file = out, .meanwhile = meanwhile});
  EXPECT_EQ(run.status, 130) << run.err;
  EXPECT_THAT(run.err, testing::Not(HasSubstr("Sanitizer")));
}

std::string response_to(int port, const std::string& request) {
  return Connection(port, request).read_to_end();
}

std::string body_of(const std::string& response) {
  return response.substr(std::min(response.find("\r\n\r\n"), response.size() - 4) + 4);
}

std::string table_request(const std::string& rest) {
  return "POST /api/v1/tables HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n" +
         rest;
}

TEST(Sockets, ThreadsPlayAndWatchRoomsWhileASolveRuns) {
  with_server([](int port) {
    post_over_socket(port, "/jobs", R"({"kind":"analyze","game":"sprouts","start":"30"})");
    std::array<std::thread, 8> clients;
    for (std::thread& client : clients) client = std::thread(play_and_watch, port);
    for (std::thread& client : clients) client.join();
  });
}

TEST(Sockets, OnlyAWatcherThatAsksIsSentAHeartbeat) {
  with_server([](int port) {
    const std::string id =
        post_over_socket(port, "/rooms", R"({"game":"tactics","seats":[{},{}]})")["id"];
    Connection plain(port, upgrade_request(id));
    plain.read_until(R"("turn":0)");
    Connection asking(port, upgrade_request(id, "?heartbeat=1"));
    EXPECT_THAT(asking.read_until("heartbeat"), HasSubstr(R"({"heartbeat":true})"));
    post_over_socket(port, "/rooms/" + id + "/seats", R"({"seat":0,"name":"Ada"})");
    EXPECT_THAT(plain.read_until("Ada"),
                testing::AllOf(HasSubstr("Ada"), testing::Not(HasSubstr("heartbeat"))));
  });
}

// `rest` is a request without its method.
void expect_head_to_mirror_get(int port, const std::string& rest) {
  SCOPED_TRACE(rest.substr(0, 120));
  const std::string get = response_to(port, "GET " + rest);
  const std::string head = response_to(port, "HEAD " + rest);
  ASSERT_THAT(get, StartsWith("HTTP/1.1 "));
  ASSERT_THAT(head, StartsWith(get.substr(0, 12)));
  EXPECT_NE(body_of(get), "");
  EXPECT_EQ(body_of(head), "");
  EXPECT_THAT(head, HasSubstr(fmt::format("Content-Length: {}\r\n", body_of(get).size())));
}

TEST(Sockets, HeadHasTheLengthOfGetAndNoBody) {
  with_server([](int port) {
    const std::string room =
        post_over_socket(port, "/rooms", R"({"game":"tactics","seats":[{},{}]})")["id"];
    std::vector<std::string> paths{"/", "/nothing", "/" + std::string(9000, 'x')};
    for (auto [method, path] : server::Service::routes()) {
      if (const std::size_t at = path.find("{id}"); at != std::string::npos)
        path.replace(at, 4, room);
      paths.push_back("/api/v1" + path);
    }
    for (const std::string ending : {"\r\n", "Connection: close\r\n\r\n"}) {
      for (const std::string& path : paths)
        expect_head_to_mirror_get(
            port, fmt::format("{} HTTP/1.1\r\nHost: localhost\r\n{}", path, ending));
      for (const std::string& header :
           std::vector<std::string>{"Origin: null", "Content-Length: 300000", "no colon",
                                    "Expect: more", "Padding: " + std::string(9000, 'x')})
        expect_head_to_mirror_get(
            port, fmt::format("/ HTTP/1.1\r\nHost: localhost\r\n{}\r\n{}", header, ending));
    }
  });
}

TEST(Sockets, HeadHasNoBodyWhenThereAreTooManyConnections) {
  with_server(
      [](int port) {
        const Connection idle(port, "");
        const std::string rest = "/api/v1/games HTTP/1.1\r\nHost: localhost\r\n\r\n";
        EXPECT_THAT(response_to(port, "GET " + rest), StartsWith("HTTP/1.1 503"));
        expect_head_to_mirror_get(port, rest);
      },
      "1");
}

TEST(Sockets, AClientThatExpectsContinueIsAnsweredBeforeItsBody) {
  with_server([](int port) {
    Connection connection(port,
                          table_request("Expect: 100-Continue\r\nContent-Length: 18\r\n\r\n"));
    EXPECT_EQ(connection.read_until("\r\n\r\n"), "HTTP/1.1 100 Continue\r\n\r\n");
    connection.write(R"({"game":"tactics"})");
    EXPECT_THAT(body_of(connection.read_to_end()), StartsWith("HTTP/1.1 200"));

    const std::string json = "Content-Type: application/json\r\nContent-Length: ";
    for (const auto& [path, headers, status] :
         std::vector<std::array<std::string, 3>>{{"tables", json + "300000", "413"},
                                                 {"tables", json + "2\r\nOrigin: null", "403"},
                                                 {"tables", "Content-Length: 2", "415"},
                                                 {"nothing", json + "2", "404"},
                                                 {"games", json + "2", "405"}}) {
      Connection refused(port, fmt::format("POST /api/v1/{} HTTP/1.1\r\nHost: localhost\r\n"
                                           "Expect: 100-continue\r\n{}\r\n\r\n",
                                           path, headers));
      EXPECT_THAT(refused.read_until("\r\n\r\n"),
                  testing::AllOf(StartsWith("HTTP/1.1 " + status), HasSubstr("Connection: close")));
    }
  });
}

TEST(Sockets, RequestsGetTheStatusAndHeadersThatTheStandardsRequire) {
  const std::string games = "GET /api/v1/games HTTP/1.1\r\n";
  const std::string host = "Host: localhost\r\n";
  const std::string chunked = "Transfer-Encoding: chunked\r\n";
  const std::string chunks = "\r\n9\r\n{\"game\":\"\r\n9;a=b\r\ntactics\"}\r\n0\r\n";
  // Each case is a request, its status, and text that the response must have.
  const std::vector<std::array<std::string, 3>> cases{
      {games + host + "\r\n", "200", " GMT\r\n"},
      {"\r\n" + games + host + "\r\n", "200", "\r\nDate: "},
      {games + "\r\n", "400", "needs a Host"},
      {games + host + host + "\r\n", "400", "repeated"},
      {games + "Host: localhost:1 x\r\n\r\n", "400", "not a host"},
      {games + "Host : localhost\r\n\r\n", "400", ""},
      {games + host, "400", "cut short"},
      {"GET http://localhost/api/v1/games?a HTTP/1.1\r\nHost: other.invalid\r\n\r\n", "200", ""},
      {"GET http://other.invalid/api/v1/games HTTP/1.1\r\n" + host + "\r\n", "403", ""},
      {"GET /api/v1/games HTTP/1.0\r\n" + host + "\r\n", "200", "Connection: close"},
      {"GET /api/v1/games HTTP/1.0\r\nConnection: keep-alive\r\n" + host + "\r\n", "200",
       "Connection: keep-alive"},
      {"GET /" + std::string(9000, 'x') + " HTTP/1.1\r\n\r\n", "414", ""},
      {games + "Padding: " + std::string(9000, 'x') + "\r\n\r\n", "431", ""},
      {"BREW / HTTP/1.1\r\n" + host + "\r\n", "501", ""},
      {"DELETE /api/v1/games HTTP/1.1\r\n" + host + "\r\n", "405", "Allow: GET, HEAD\r\n"},
      {"GET /api/v1/rooms/any/live HTTP/1.1\r\n" + host + "\r\n", "426", "Upgrade: websocket"},
      {games + host + "Expect: more\r\n\r\n", "417", ""},
      {"POST /api/v1/tables HTTP/1.0\r\nContent-Type: application/json\r\nExpect: "
       "100-continue\r\n" +
           host + "Content-Length: 18\r\n\r\n{\"game\":\"tactics\"}",
       "200", ""},
      {table_request(chunked + chunks + "\r\n"), "200", ""},
      {table_request(chunked + chunks + "Origin: null\r\n\r\n"), "200", ""},
      {table_request(chunked + chunks + "Padding: " + std::string(70'000, 'x')), "431", ""},
      {table_request(chunked + "\r\n50000\r\n"), "413", ""},
      {table_request(chunked + "Content-Length: 2\r\n" + chunks + "\r\n"), "400", ""},
      {table_request("Content-Length: 2\r\nContent-Length: 3\r\n\r\n{} "), "400", "close"},
      {table_request("Transfer-Encoding: gzip\r\n\r\n"), "400", "Connection: close"},
      {table_request("Transfer-Encoding: gzip, chunked\r\n" + chunks + "\r\n"), "501", ""},
      {"HEAD /nothing HTTP/1.1\r\n" + host + "\r\n" + games + host + "\r\n", "404",
       "\r\n\r\nHTTP/1.1 200"}};
  with_server([&](int port) {
    for (const auto& [request, status, text] : cases) {
      EXPECT_THAT(response_to(port, request),
                  testing::AllOf(StartsWith("HTTP/1.1 " + status), HasSubstr(text)))
          << request.substr(0, 200);
    }
  });
}

}  // namespace
}  // namespace pencil::test
