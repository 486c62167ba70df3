#include "periapse/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace periapse {
namespace {

struct Unit {
  std::string_view name;
  double size;
};

struct Quantity {
  double number;
  std::string_view unit;
};

/// Removes a finite number and the letters after it from the front of `text`.
std::optional<Quantity> take_quantity(std::string_view& text) {
  const std::optional<double> number = take_number(text);
  if (!number || !std::isfinite(*number)) return std::nullopt;
  text = trim(text);
  const std::string_view unit = text.substr(0, text.find_first_of("0123456789 .,+-"));
  text = trim(text.substr(unit.size()));
  return Quantity{*number, unit};
}

std::array<Unit, 5> time_units(const Calendar& calendar) {
  return {{{"y", calendar.year()}, {"d", calendar.day}, {"h", 3600}, {"m", 60}, {"s", 1}}};
}

}  // namespace

Result<double> parse_duration(std::string_view text, const Calendar& calendar) {
  const auto refusal = [&] {
    return Error{quote(text) + " is not a duration; write it as 90, 90s, 15m, 6h, 30d or 2y"};
  };
  const auto units = time_units(calendar);
  std::string_view rest = trim(text);
  double total = 0;
  for (bool first = true; first || !rest.empty(); first = false) {
    const auto quantity = take_quantity(rest);
    if (!quantity) return refusal();
    if (quantity->number < 0) return Error{quote(text) + " is negative; time only runs forward"};
    const bool bare = quantity->unit.empty() && first && rest.empty();
    const std::string name = bare ? "s" : to_lower(quantity->unit);
    const auto unit = std::ranges::find(units, name == "min" ? "m" : name, &Unit::name);
    if (unit == units.end()) return refusal();
    total += quantity->number * unit->size;
  }
  if (total > Time::limit) {
    return Error{fmt::format("{} is longer than the limit of {:g} s", quote(text), Time::limit)};
  }
  return total;
}

Result<double> parse_length(std::string_view text) {
  constexpr std::array<Unit, 7> units = {
      {{"", 1}, {"m", 1}, {"km", 1e3}, {"Km", 1e3}, {"KM", 1e3}, {"Mm", 1e6}, {"Gm", 1e9}}};
  std::string_view rest = trim(text);
  if (const auto quantity = take_quantity(rest); quantity && rest.empty()) {
    const auto unit = std::ranges::find(units, quantity->unit, &Unit::name);
    if (unit != units.end() && std::isfinite(quantity->number * unit->size)) {
      return quantity->number * unit->size;
    }
  }
  return Error{quote(text) + " is not a length; write it as 80000, 80km, 12Mm or 1.5Gm"};
}

std::string format_date(Time time, const Calendar& calendar) {
  const double whole = std::floor(time.seconds());
  const double days = std::floor(whole / calendar.day);
  const double years = std::floor(days / calendar.days_per_year);
  const auto clock = static_cast<long>(whole - days * calendar.day);
  return fmt::format("Y{:.0f} D{:03.0f} {:02}:{:02}:{:02}", years + 1,
                     days - years * calendar.days_per_year + 1, clock / 3600, clock / 60 % 60,
                     clock % 60);
}

std::string format_duration(double seconds, const Calendar& calendar) {
  if (seconds < 0) return "-" + format_duration(-seconds, calendar);
  if (seconds < 59.5) return fmt::format("{:.3g}s", seconds);
  if (seconds > Time::limit) return fmt::format("{:.3g}y", seconds / calendar.year());
  const auto units = time_units(calendar);
  const double whole = std::round(seconds);
  std::size_t i = 0;
  while (whole < units[i].size) ++i;
  const double large = std::floor(whole / units[i].size);
  const double small = std::floor((whole - large * units[i].size) / units[i + 1].size);
  if (small == 0) return fmt::format("{:.0f}{}", large, units[i].name);
  return fmt::format("{:.0f}{} {:.0f}{}", large, units[i].name, small, units[i + 1].name);
}

std::string format_length(double metres) {
  const double size = std::abs(metres);
  if (size < 0.05) return "0 m";
  if (size < 9.95) return fmt::format("{:.1f} m", metres);
  if (size < 9999.5) return fmt::format("{:.0f} m", metres);
  if (size < 9999.95e3) return fmt::format("{:.1f} km", metres / 1e3);
  if (size < 999.995e6) return fmt::format("{:.2f} Mm", metres / 1e6);
  if (size < 1e14) return fmt::format("{:.2f} Gm", metres / 1e9);
  return fmt::format("{:.3g} m", metres);
}

std::string format_mass(double kilograms) {
  return kilograms < 999.5 ? fmt::format("{:.3g} kg", kilograms)
                           : fmt::format("{:.2f} t", kilograms / 1e3);
}

std::string format_whole(double number) {
  const std::string digits = fmt::format("{:.0f}", std::abs(number));
  std::string text = number < -0.5 ? "-" : "";
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i > 0 && (digits.size() - i) % 3 == 0) text += ',';
    text += digits[i];
  }
  return text;
}

}  // namespace periapse
