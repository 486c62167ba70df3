// Pipes between a program and one that it starts. An end is a number, to be given as an argument.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace periapse::platform {

/// Both ends stay open here, so a write never fails because the other program has ended.
class Pipe {
 public:
  enum class Direction : std::uint8_t { to_child, from_child };

  /// Throws a `std::system_error`. The programs that this process starts inherit only `theirs`.
  explicit Pipe(Direction direction);
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe();

  [[nodiscard]] int ours() const { return ours_; }
  [[nodiscard]] int theirs() const { return theirs_; }

 private:
  int ours_ = -1;
  int theirs_ = -1;
};

/// Writes all of `bytes`, unless nobody is left to read them. It is safe in a signal handler.
void write_pipe(int end, std::string_view bytes);
/// The first bytes that come. Empty if none do in time, or if nobody is left to write any.
std::string read_pipe(int end, std::optional<int> milliseconds = {});

}  // namespace periapse::platform
