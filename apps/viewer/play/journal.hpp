// The event log, in words.
#pragma once

#include <deque>
#include <string>

#include "periapse/world.hpp"

namespace periapse::viewer {

class Journal {
 public:
  enum class Tone : std::uint8_t { plain, pilot, alarm };

  struct Entry {
    Time time;
    std::string text;
    Tone tone{};
  };

  void note(Time time, std::string_view text, Tone tone = Tone::plain);
  /// In a crowded world, only the events of the active vessel are worth a line. A time that a
  /// replay goes through again is not noted twice.
  void note(const World& world, std::span<const Event> events, VesselId active);
  void forget_after(Time time);

  /// The latest few hundred, oldest first.
  [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }

 private:
  std::deque<Entry> entries_;
  Time seen_until_{-Time::limit};
};

}  // namespace periapse::viewer
