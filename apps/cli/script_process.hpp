#pragma once

#include "platform/pipe.hpp"
#include "platform/process.hpp"
#include "script_messages.hpp"
#include "serve.hpp"

namespace periapse::cli {

/// The user's Python, running the launcher and in that the script. Throws `Refusal`.
class ScriptProcess {
 public:
  struct Ending {
    std::optional<Notice> notice;  // its last; none if it died before it could write the files
    std::string text;              // what followed that notice, or else how it died
  };

  ScriptProcess(const ScriptOptions& options, const std::vector<std::string>& command_line);

  /// Waits for it to end, and ends it after an interrupt.
  Ending wait();

 private:
  [[nodiscard]] platform::ChildProcess launch(const ScriptOptions& options,
                                              const std::vector<std::string>& command_line) const;
  [[nodiscard]] bool has_said(Notice notice) const;
  /// Returns whether it said anything.
  bool listen(int milliseconds);
  [[nodiscard]] std::string cause_of_death();

  std::string python_;
  platform::TemporaryFolder folder_;
  platform::Pipe orders_{platform::Pipe::Direction::to_child};
  platform::Pipe notices_{platform::Pipe::Direction::from_child};
  platform::ChildProcess process_;
  std::string heard_;
};

}  // namespace periapse::cli
