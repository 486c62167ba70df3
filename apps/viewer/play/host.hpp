#pragma once

#include "krpc/server.hpp"
#include "play/play_session.hpp"

namespace periapse::viewer {

/// Shares a session with kRPC clients, whose ticks then move its world. The session must stay where
/// it is, and not advance once this is gone.
class Host final : public krpc::Listener {
 public:
  /// Throws a std::runtime_error if it cannot listen.
  Host(PlaySession& session, const krpc::Options& options);

  [[nodiscard]] const krpc::Server& server() const { return *server_; }

  void advanced(std::span<const Event> events) override;
  void replaced() override;
  void remark(const std::string& text) override;

 private:
  PlaySession& session_;
  std::unique_ptr<krpc::Server> server_;
  PlaySession::Passage passage_;
};

}  // namespace periapse::viewer
