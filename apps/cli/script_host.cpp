// The part of `periapse script` that runs in the script's own process.
#include <fmt/format.h>

#include <atomic>
#include <chrono>
#include <filesystem>
#include <mutex>
#include <thread>

#include "account.hpp"
#include "entry.hpp"
#include "grammar.hpp"
#include "krpc/lockstep.hpp"
#include "logbook.hpp"
#include "periapse/files.hpp"
#include "platform/files.hpp"
#include "platform/pipe.hpp"
#include "platform/process.hpp"
#include "platform/signals.hpp"
#include "platform/terminal.hpp"
#include "script_messages.hpp"

namespace periapse::cli {
namespace {

/// The world of a script, and the end of its flight.
class HostedFlight {
 public:
  explicit HostedFlight(ScriptOptions options)
      : options_(std::move(options)),
        logbook_(options_.common, options_.voyage, options_.serving),
        lockstep_(logbook_.session(), logbook_, logbook_.server_options()) {
    logbook_.begin();
  }

  [[nodiscard]] double tick() const { return logbook_.world().step(); }
  [[nodiscard]] krpc::Lockstep& lockstep() { return lockstep_; }

  /// Writes the files and gives the account. Returns the last notice, and what follows it.
  std::pair<Notice, std::string> finish(const Verdict& verdict) {
    std::filesystem::current_path(home_);
    // A client's leaving centres its stick. The files must show that in every run.
    lockstep_.close_all();
    Account voyage = logbook_.close(verdict, options_.script.allows_wreck);
    const World& world = logbook_.world();
    const auto& report = options_.script.report;
    const bool as_json = options_.common.json;
    const std::string json = report || as_json ? account_as_json(world, voyage) : "";
    if (report) {
      must(save_file(*report, json, OutputKind::report, {}, options_.common.force));
      voyage.files.push_back(*report);
    }
    // Standard output is the script's own.
    stderr_.take_all_output();
    if (as_json) {
      print_failure(voyage);
    } else {
      fmt::print("\n");
      give_account(world, voyage, false);
    }
    if (std::fflush(stdout) != 0) throw Refusal({"cannot write the output"});
    const bool has_succeeded = voyage.verdict && voyage.verdict->success;
    return {has_succeeded ? Notice::succeeded : Notice::failed, as_json ? json : ""};
  }

 private:
  ScriptOptions options_;
  // The script may change its working folder, and redirect its streams.
  std::filesystem::path home_ = std::filesystem::current_path();
  platform::SavedStderr stderr_;
  Logbook logbook_;
  krpc::Lockstep lockstep_;
};

/// A process has one script, and a signal handler can be given no other way to it.
struct Host {
  int notices = -1;
  MakeBytes make_bytes = nullptr;
  std::atomic<bool> is_ending = false;
  std::atomic<int> signal = 0;     // that ended the script, if one did
  std::mutex mutex;                // for the two below
  HostedFlight* flight = nullptr;  // never destroyed, since the process ends with it in use
  Verdict verdict;
};

Host host;

void notify(Notice notice) {
  const char letter = static_cast<char>(notice);
  platform::write_pipe(host.notices, {&letter, 1});
}

[[noreturn]] void leave(Notice notice, std::string_view text) {
  platform::write_pipe(host.notices, static_cast<char>(notice) + std::string(text));
  platform::exit_at_once(0);
}

/// No exception may cross into Python.
auto or_refuse(const auto& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    leave(Notice::refused, "there is not enough memory for this");
  } catch (const std::exception& error) {
    leave(Notice::refused, error.what());
  }
}

/// The caller holds Python's global lock, so this stops the whole script.
[[noreturn]] void await_exit() {
  while (true) std::this_thread::sleep_for(std::chrono::hours(1));
}

auto with_lockstep(const auto& work) {
  if (host.is_ending) await_exit();
  const std::scoped_lock lock(host.mutex);
  return or_refuse([&] { return work(host.flight->lockstep()); });
}

void* to_python(const std::string& bytes) {
  return host.make_bytes(bytes.data(), std::ssize(bytes));
}

Verdict verdict_after(Order order) {
  if (order == Order::interrupt) return {false, "it was interrupted"};
  if (host.signal != 0)
    return {false, fmt::format("it was ended by signal {}", host.signal.load())};
  return host.verdict;
}

/// On a thread of its own, which needs nothing of Python, so that a script that is stuck in an
/// extension still gets its files.
[[noreturn]] void obey_order(int orders) {
  const std::string order = platform::read_pipe(orders);
  if (order.empty()) platform::exit_at_once(1);
  host.is_ending = true;
  notify(Notice::writing);
  const std::scoped_lock lock(host.mutex);
  const auto [notice, output] =
      or_refuse([&] { return host.flight->finish(verdict_after(static_cast<Order>(order[0]))); });
  leave(notice, output);
}

void end_by_signal(int signal) {
  if (host.is_ending.exchange(true)) return;
  host.signal = signal;
  notify(Notice::ended);
}

double open_flight(int count, char** arguments, int orders) {
  platform::prepare_streams();
  platform::close_on_exec(orders);
  platform::close_on_exec(host.notices);
  host.flight = new HostedFlight(parse_script_options(count, arguments));
  const double tick = host.flight->tick();
  notify(Notice::opened);
  platform::catch_terminations(end_by_signal);
  std::thread(obey_order, orders).detach();
  return tick;
}

[[noreturn]] void end_script(ExitStatus status, const char* reason) {
  if (status == ExitStatus::bad_input) leave(Notice::refused, reason);
  if (!host.is_ending.exchange(true)) {
    const std::scoped_lock lock(host.mutex);
    host.verdict = {status == ExitStatus::done, reason};
    notify(Notice::ended);
  }
  await_exit();
}

}  // namespace
}  // namespace periapse::cli

namespace cli = periapse::cli;

double periapse_command_open(int count, char** arguments, int orders, int notices,
                             MakeBytes make_bytes) {
  cli::host.notices = notices;
  cli::host.make_bytes = make_bytes;
  return cli::or_refuse([&] { return cli::open_flight(count, arguments, orders); });
}

int periapse_command_connect(int is_for_streams) {
  return cli::with_lockstep([&](auto& server) { return server.connect(is_for_streams != 0); });
}

void periapse_command_close(int connection) {
  cli::with_lockstep([&](auto& server) { server.close(connection); });
}

void periapse_command_send(int connection, const char* frame, int size) {
  cli::with_lockstep([&](auto& server) { server.send(connection, {frame, frame + size}); });
}

void* periapse_command_receive(int connection) {
  return cli::to_python(
      cli::with_lockstep([&](auto& server) { return server.receive(connection); }));
}

void* periapse_command_call(int connection, const char* bytes, int size) {
  return cli::to_python(cli::with_lockstep(
      [&](auto& server) { return server.call(connection, {bytes, bytes + size}); }));
}

void* periapse_command_advance(int most_ticks, int is_attentive) {
  return cli::to_python(cli::with_lockstep(
      [&](auto& server) { return server.advance(most_ticks, is_attentive != 0); }));
}

void periapse_command_end(int status, const char* reason) {
  cli::or_refuse([&] { cli::end_script(static_cast<cli::ExitStatus>(status), reason); });
}
