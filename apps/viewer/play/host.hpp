#pragma once

#include "krpc/server.hpp"
#include "play/session.hpp"

namespace periapse::viewer {

/// Serves a session's world to kRPC clients, whose ticks then move it. The player's warp sets how
/// fast those come. The session must stay where it is, and not advance once this is gone.
class Host final : public krpc::Listener {
 public:
  /// Throws a std::runtime_error if it cannot listen.
  Host(Session& session, const krpc::Options& options);

  [[nodiscard]] const krpc::Server& server() const { return *server_; }

  void advanced(std::span<const Event> events) override;
  void replaced() override;
  void remark(const std::string& text) override;

 private:
  Session& session_;
  std::unique_ptr<krpc::Server> server_;
  Session::Passage passage_;
};

}  // namespace periapse::viewer
