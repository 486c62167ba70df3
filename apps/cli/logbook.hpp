#pragma once

#include <chrono>

#include "krpc/options.hpp"
#include "serve.hpp"
#include "voyage.hpp"
#include "wrecks.hpp"

namespace periapse::cli {

/// Opens the input for a server, and keeps the voyage that the clients make of it. A load begins
/// the voyage anew, since no recording or plot can go back in time.
class Logbook final : public krpc::Listener {
 public:
  /// Throws `Refusal` before anything is served.
  Logbook(const CommonOptions& common, const VoyageOptions& options, const ServingFlags& flags);

  [[nodiscard]] const World& world() const { return session_.world(); }
  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] const krpc::Options& server_options() const { return server_options_; }

  /// Begins the voyage. Call it once the server has taken over the session.
  void begin();

  /// Writes the files that were asked for. A wreck of the active vessel fails the verdict, if there
  /// is one, unless wrecks are allowed.
  const Account& close(std::optional<Verdict> verdict, bool allows_wreck = false);

  [[nodiscard]] Time next_stop() const override;
  void advanced(std::span<const Event> events) override;
  void replaced() override { begin(); }
  void remark(const std::string& text) override;

 private:
  void watch_active_vessel();
  /// Whether a command may have woken the vessel, which its telemetry could not foresee.
  [[nodiscard]] bool may_have_woken() const;

  const CommonOptions& common_;
  const VoyageOptions& options_;
  krpc::Options server_options_;
  Session session_;
  Account voyage_;
  FlightRecord record_;
  WreckLog wrecks_;
  std::size_t commands_at_last_sample_ = 0;
  std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
};

}  // namespace periapse::cli
