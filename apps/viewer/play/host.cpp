#include "play/host.hpp"

#include <stdexcept>
#include <utility>

namespace periapse::viewer {
namespace {

constexpr double serving_time = 0.006;  // s of each frame

}  // namespace

Host::Host(PlaySession& session, const krpc::Options& options) : session_(session) {
  if (session.replay()) throw std::runtime_error("--serve: a recording cannot be changed");
  session.hand_over([this] {
    server_->serve(serving_time, {.hurries = false});
    return std::exchange(passage_, {});
  });
  auto server = krpc::Server::open(session, *this, options);
  if (!server) throw std::runtime_error("--serve: " + server.error().describe());
  server_ = *std::move(server);
}

void Host::advanced(std::span<const Event> events) {
  passage_.events.insert(passage_.events.end(), events.begin(), events.end());
  passage_.has_changes = passage_.has_changes || !session_.world().changes().empty();
}

void Host::replaced() { passage_ = {.has_changes = true}; }

void Host::remark(const std::string& text) { session_.alarm(text); }

}  // namespace periapse::viewer
