// Accepts connections, and speaks HTTP/1.1 and WebSocket on them with Boost.Asio and Boost.Beast.
//
// Beast's templates are slow to compile, so this is the only file that includes them, and it uses
// few: the HTTP parser is fed directly, and all I/O goes through SocketStream.
#include "server/server.hpp"

#include <sys/resource.h>

#include <utility>  // Boost 1.74's Asio needs it first.

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/service.hpp"
#include "server/socket_stream.hpp"
#include "server/thread_pool.hpp"

namespace pencil::server {

namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;

// A connection counts as open for as long as it holds a copy of this pointer.
using ConnectionSlot = std::shared_ptr<void>;

// The members are destroyed from the last up: the pools stop first, then the service's engines,
// and the sockets close last.
struct Server::State {
  static constexpr unsigned kRoomThreads = 8;
  static constexpr unsigned kOtherThreads = 4;
  static constexpr int kOtherNiceness = 2;

  explicit State(const Settings& given) : settings(given), service(given) {}

  [[nodiscard]] std::size_t open_connections() const { return slot.use_count() - 1; }
  // Runs a task on the I/O thread. Any thread may call this.
  void post(std::function<void()> task) { asio::post(io, std::move(task)); }

  Settings settings;
  ConnectionSlot slot = std::make_shared<char>();
  asio::io_context io{1};
  Service service;
  ThreadPool room_pool{kRoomThreads};
  ThreadPool other_pool{kOtherThreads, kOtherNiceness};
};

namespace {

constexpr std::chrono::seconds kTransferTimeout{30};  // For a whole request, or a whole response.
constexpr std::chrono::seconds kClosingTimeout{1};    // For a connection that is about to close.
constexpr std::chrono::seconds kHeartbeatInterval{3};
constexpr std::chrono::milliseconds kPollInterval{100};
constexpr std::size_t kMaxHeadBytes = 8192;
constexpr std::size_t kReadBytes = 4096;
constexpr std::size_t kMaxWebSocketMessageBytes = 1024;
constexpr std::size_t kSpareFiles = 128;

using ParsedRequest = http::request<http::string_body>;
using TimerHandler = std::function<void(ErrorCode)>;

bool asks_for_heartbeat(const ParsedRequest& request) {
  const std::string target(request.target());
  const std::size_t query = target.find('?');
  return query != std::string::npos &&
         ('&' + target.substr(query + 1) + '&').find("&heartbeat=1&") != std::string::npos;
}

// Sends a room's messages to one client.
class WebSocketConnection final : public Watcher,
                                  public std::enable_shared_from_this<WebSocketConnection> {
 public:
  WebSocketConnection(Server::State& server, SocketStream stream, ConnectionSlot slot)
      : server_(server),
        stream_(std::move(stream)),
        heartbeat_timer_(server.io),
        slot_(std::move(slot)) {
    stream_.set_option(
        websocket::stream_base::timeout{kTransferTimeout, 2 * kTransferTimeout, true});
    stream_.read_message_max(kMaxWebSocketMessageBytes);
  }

  void accept(const ParsedRequest& request,
              std::function<void(const std::shared_ptr<Watcher>&)> connect) {
    stream_.async_accept(request, [self = shared_from_this(), connect = std::move(connect),
                                   wants_heartbeat = asks_for_heartbeat(request)](ErrorCode error) {
      if (error) return;
      self->server_.room_pool.add([self, connect] { connect(self); });
      self->read();
      if (wants_heartbeat) self->schedule_heartbeat();
    });
  }

  void send(std::shared_ptr<const std::string> message) override {
    server_.post([self = shared_from_this(), message = std::move(message)] {
      self->next_ = message;
      if (!self->sending_) self->write();
    });
  }

 private:
  // Beast answers control frames during a read. Clients have nothing to say, so the first data
  // that one sends ends its connection.
  void read() {
    stream_.async_read_some(asio::mutable_buffer(input_.data(), input_.size()),
                            [self = shared_from_this()](ErrorCode, std::size_t) {
                              self->stream_.next_layer().close();
                            });
  }

  // A page cannot see pings, so it needs a message to tell a quiet room from a dead connection.
  void schedule_heartbeat() {
    heartbeat_timer_.expires_after(kHeartbeatInterval);
    heartbeat_timer_.async_wait(TimerHandler([weak = weak_from_this()](ErrorCode error) {
      const auto self = error ? nullptr : weak.lock();
      if (!self) return;
      // A heartbeat must never replace a room's message that is waiting to be sent.
      if (!self->sending_) {
        self->next_ = std::make_shared<const std::string>(R"({"heartbeat":true})");
        self->write();
      }
      self->schedule_heartbeat();
    }));
  }

  void write() {
    sending_ = std::exchange(next_, nullptr);
    if (!sending_) return;
    stream_.async_write(asio::const_buffer(sending_->data(), sending_->size()),
                        [self = shared_from_this()](ErrorCode error, std::size_t) {
                          if (!error) self->write();
                        });
  }

  Server::State& server_;
  websocket::stream<SocketStream, false> stream_;
  asio::steady_timer heartbeat_timer_;
  ConnectionSlot slot_;
  std::array<char, kMaxWebSocketMessageBytes> input_{};
  std::shared_ptr<const std::string> sending_;
  std::shared_ptr<const std::string> next_;
};

// Reads requests and writes their responses, one at a time.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Server::State& server, Tcp::socket socket, std::string client)
      : server_(server),
        stream_(std::move(socket)),
        timer_(server.io),
        slot_(server.slot),
        client_(std::move(client)),
        is_over_limit_(server.open_connections() > server.settings.max_connections) {}

  // A connection over the limit is also read briefly, since the refusal depends on the method.
  void read_request() {
    parser_.emplace().body_limit(kMaxBodyBytes);
    parser_->header_limit(kMaxHeadBytes);
    framing_ = {};
    head_bytes_ = 0;
    close_after(is_over_limit_ ? kClosingTimeout : kTransferTimeout);
    parse();
  }

 private:
  using Step = void (HttpConnection::*)();

  void close_after(std::chrono::seconds timeout) {
    timer_.expires_after(timeout);
    timer_.async_wait(TimerHandler([weak = weak_from_this()](ErrorCode error) {
      const auto self = error ? nullptr : weak.lock();
      if (self && self->timer_.expiry() <= std::chrono::steady_clock::now()) self->stream_.close();
    }));
  }

  void cancel_timeout() { timer_.expires_at(std::chrono::steady_clock::time_point::max()); }

  // Gives the parser the bytes that have come, and goes on to whatever it needs next.
  void parse() {
    if (head_bytes_ == 0) {
      // Empty lines may come before a request (RFC 9112, section 2.2).
      input_.erase(0, input_.find_first_not_of("\r\n"));
      framing_.is_head = input_.starts_with("HEAD ");
    }
    while (!parser_->is_done()) {
      if (input_.empty()) return read_more();
      const bool is_in_head = !parser_->is_header_done();
      ErrorCode error;
      const std::size_t used =
          parser_->put(asio::const_buffer(input_.data(), input_.size()), error);
      input_.erase(0, used);
      if (is_in_head) head_bytes_ += used;
      // The parser sets no limit on a chunk's extensions or on trailers.
      if (head_bytes_ > kMaxHeadBytes ||
          (error == http::error::need_more && input_.size() > kMaxHeadBytes))
        error = http::error::header_limit;
      if (error == http::error::need_more) return read_more();
      if (error) return refuse_unparsed(error);
      if (is_in_head && parser_->is_header_done()) return take_head();
    }
    answer();
  }

  void read_more() {
    const std::size_t size = input_.size();
    input_.resize(size + kReadBytes);
    stream_.async_read_some(asio::mutable_buffer(&input_[size], kReadBytes),
                            [self = shared_from_this(), size](ErrorCode error, std::size_t bytes) {
                              self->input_.resize(size + bytes);
                              if (!error) return self->parse();
                              if (error == asio::error::eof && self->parser_->got_some())
                                self->refuse(Refusal(400, "the request was cut short"));
                            });
  }

  void refuse_unparsed(ErrorCode error) {
    if (error == http::error::body_limit)
      return refuse(Refusal(413, "a request may have up to 256 KiB"));
    if (error != http::error::header_limit) return refuse(Refusal(400, "the request is not HTTP"));
    if (head_bytes_ == 0 && input_.find('\n') >= kMaxHeadBytes)
      return refuse(Refusal(414, "a request's first line may have up to 8 KiB"));
    refuse(Refusal(431, "a request's headers may have up to 8 KiB"));
  }

  // The headers are copied before the body is parsed, as the parser adds any trailers to them.
  void take_head() {
    if (is_over_limit_)
      return refuse(Refusal(503, "the server has all the connections that it allows"));
    const ParsedRequest& parsed = parser_->get();
    RequestHead head{std::string(parsed.method_string()), std::string(parsed.target()),
                     parsed.version() == 10};
    for (const auto& header : parsed)
      head.headers.emplace_back(std::string(header.name_string()), std::string(header.value()));
    framing_.is_http_1_0 = head.is_http_1_0;
    framing_.keep_alive = parser_->keep_alive();
    is_upgrade_ = websocket::is_upgrade(parsed);
    try {
      request_ = head.to_request();
    } catch (const Refusal& refusal) {
      return refuse(refusal);
    }
    request_.client = client_;
    if (!head.expects_continue() || parser_->is_done()) return parse();
    if (const auto refusal = server_.service.check_head(request_)) return write_last(*refusal);
    write("HTTP/1.1 100 Continue\r\n\r\n", &HttpConnection::parse);
  }

  void answer() {
    cancel_timeout();
    request_.body = std::move(parser_->get().body());
    ThreadPool& pool = Service::is_for_room(request_) ? server_.room_pool : server_.other_pool;
    // The pool's thread gives its pointer back, so that the socket is closed on the I/O thread.
    pool.add([self = shared_from_this(), request = std::move(request_)]() mutable {
      Server::State& server = self->server_;
      Service::WebSocketReply reply = self->is_upgrade_
                                          ? server.service.open(request)
                                          : Service::WebSocketReply{server.service.answer(request)};
      server.post([self = std::move(self), reply = std::move(reply)] { self->take_reply(reply); });
    });
  }

  void take_reply(const Service::WebSocketReply& reply) {
    if (reply.refusal) return write_response(*reply.refusal);
    std::make_shared<WebSocketConnection>(server_, std::move(stream_), slot_)
        ->accept(parser_->get(), reply.connect);
  }

  void refuse(const Refusal& refusal) { write_last(Service::refuse(refusal)); }

  // The connection must close when a request has not been read to its end.
  void write_last(const Response& response) {
    framing_.keep_alive = false;
    write_response(response);
  }

  void write_response(const Response& response) {
    const std::string reason(http::obsolete_reason(http::int_to_status(response.status)));
    close_after(kTransferTimeout);
    write(serialize(response, reason, framing_),
          framing_.keep_alive ? &HttpConnection::read_request : &HttpConnection::shut_down);
  }

  void write(std::string bytes, Step next) {
    output_ = std::move(bytes);
    write_from(0, next);
  }

  void write_from(std::size_t start, Step next) {
    if (start == output_.size()) return (this->*next)();
    stream_.async_write_some(
        asio::const_buffer(&output_[start], output_.size() - start),
        [self = shared_from_this(), start, next](ErrorCode error, std::size_t bytes) {
          if (!error) self->write_from(start + bytes, next);
        });
  }

  void shut_down() {
    close_after(kClosingTimeout);
    stream_.shut_down(IoHandler::of([self = shared_from_this()](ErrorCode, std::size_t) {}));
  }

  Server::State& server_;
  SocketStream stream_;
  asio::steady_timer timer_;
  ConnectionSlot slot_;
  std::string client_;
  bool is_over_limit_;
  std::string input_;  // What has been read and not yet parsed.
  std::string output_;
  // These describe the current request.
  std::optional<http::request_parser<http::string_body>> parser_;
  std::size_t head_bytes_ = 0;
  Request request_;
  ResponseFraming framing_;
  bool is_upgrade_ = false;
};

// Accepts connections until it is cancelled.
class Listener {
 public:
  Listener(Server::State& server, const Cancellation& cancellation)
      : server_(server), cancellation_(cancellation), acceptor_(server.io), timer_(server.io) {
    const std::string port = std::to_string(server.settings.port);
    try {
      const Tcp::endpoint endpoint =
          *Tcp::resolver(server.io).resolve(server.settings.host, port).begin();
      acceptor_ = Tcp::acceptor(server.io, endpoint);
    } catch (const boost::system::system_error& error) {
      throw SystemError("cannot listen on " + printable(server.settings.host) + " port " + port +
                        ": " + error.code().message() + "; choose another with --host or --port");
    }
    poll();
  }

  [[nodiscard]] std::string url() const {
    const Tcp::endpoint endpoint = acceptor_.local_endpoint();
    const std::string host =
        endpoint.address().is_unspecified() ? "localhost" : endpoint.address().to_string();
    return "http://" + (host.find(':') == std::string::npos ? host : '[' + host + ']') + ':' +
           std::to_string(endpoint.port());
  }

 private:
  // After a failure, such as too many open files, the next poll tries again.
  void accept() {
    is_accepting_ = true;
    acceptor_.async_accept([this](ErrorCode error, Tcp::socket socket) {
      is_accepting_ = false;
      if (error) return;
      socket.set_option(Tcp::no_delay(true), error);
      std::string client = socket.remote_endpoint(error).address().to_string();
      std::make_shared<HttpConnection>(server_, std::move(socket), std::move(client))
          ->read_request();
      accept();
    });
  }

  void poll() {
    if (cancellation_.requested()) return server_.io.stop();
    if (!is_accepting_) accept();
    timer_.expires_after(kPollInterval);
    timer_.async_wait(TimerHandler([this](ErrorCode error) {
      if (!error) poll();
    }));
  }

  Server::State& server_;
  const Cancellation& cancellation_;
  Tcp::acceptor acceptor_;
  asio::steady_timer timer_;
  bool is_accepting_ = false;
};

void raise_open_file_limit(std::size_t count) {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= count) return;
  limit.rlim_cur = std::min<rlim_t>(count, limit.rlim_max);
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

Server::Server(const Settings& settings) : state_(std::make_unique<State>(settings)) {}

Server::~Server() = default;

void Server::listen(const Cancellation& cancellation,
                    const std::function<void(const std::string&)>& ready) {
  raise_open_file_limit(state_->settings.max_connections + kSpareFiles);
  Listener listener(*state_, cancellation);
  ready(listener.url());
  state_->io.run();
}

void Server::serve_socket(int socket) {
  // While a pool has the request, the I/O thread has nothing pending, and must still wait.
  const auto keep_running = asio::make_work_guard(state_->io);
  state_->io.restart();
  std::make_shared<HttpConnection>(*state_, Tcp::socket(state_->io, Tcp::v4(), socket), "")
      ->read_request();
  while (state_->open_connections() > 0) state_->io.run_one_for(std::chrono::milliseconds(1));
}

Service& Server::service() { return state_->service; }

}  // namespace pencil::server
