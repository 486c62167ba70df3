#include <fmt/format.h>

#include "account.hpp"
#include "krpc/server.hpp"
#include "logbook.hpp"
#include "periapse/text.hpp"
#include "platform/signals.hpp"

namespace periapse::cli {

void serve_command(const CommonOptions& common, const VoyageOptions& options,
                   const ServingFlags& flags) {
  constexpr double glance = 0.05;  // s between looks at the signals
  Logbook logbook(common, options, flags);
  const auto server =
      must(krpc::Server::open(logbook.session(), logbook, logbook.server_options()));
  logbook.begin();
  platform::catch_interrupts();
  fmt::print(common.json ? stderr : stdout,
             "Serving {} on {}, port {} for calls and {} for streams. Ctrl-C ends it.\n",
             printable(common.input), printable(flags.address), server->port(),
             server->stream_port());
  static_cast<void>(std::fflush(stdout));
  while (!platform::is_interrupted() && !server->is_at_limit())
    server->serve(glance, {flags.speed});
  give_account(logbook.world(), logbook.close({}), common.json);
}

}  // namespace periapse::cli
