#include "ksp/patching/arithmetic.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "core/elementary.hpp"
#include "ksp/patching/scanning.hpp"

namespace periapse::ksp {
namespace {

/// By squaring, which is exact wherever the result can be.
double whole_power(double base, int exponent) {
  double result = 1;
  for (int rest = std::abs(exponent); rest > 0; rest /= 2, base *= base) {
    if (rest % 2 == 1) result *= base;
  }
  return exponent < 0 ? 1 / result : result;
}

/// For a base above 0 and an exponent within 1 of 0. The base's octaves are taken out, since
/// exp(y log x) loses as many digits as y log x has before its point.
double fractional_power(double base, double exponent) {
  if (exponent == 0.5) return std::sqrt(base);
  int octaves = 0;
  const double mantissa = std::frexp(base, &octaves);
  const double head = static_cast<float>(exponent);  // whose product with `octaves` is exact
  const double whole = std::round(head * octaves);
  const double rest = (head * octaves - whole) + (exponent - head) * octaves;
  return std::ldexp(
      elementary::exp(exponent * elementary::log(mantissa) + rest * std::numbers::ln2),
      static_cast<int>(whole));
}

/// As C's pow, to a few units in the last place, but with the same bits on every machine.
double real_power(double base, double exponent) {
  constexpr double most_squared = 1024;
  const double whole = std::trunc(exponent);
  if (whole == exponent && std::abs(whole) <= most_squared)
    return whole_power(base, static_cast<int>(whole));
  if (std::isnan(base) || std::isnan(exponent) || (base < 0 && whole != exponent))
    return std::numeric_limits<double>::quiet_NaN();
  if (base < 0) return real_power(-base, exponent) * (std::fmod(whole, 2) == 0 ? 1 : -1);
  if (base == 0 || std::isinf(base)) return (base > 0) == (exponent > 0) ? infinity : 0;
  if (std::abs(whole) > most_squared) return elementary::pow(base, exponent);
  return whole_power(base, static_cast<int>(whole)) * fractional_power(base, exponent - whole);
}

std::string print_as_dot_net(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  return number == 0 ? "0" : fmt::format("{:.15G}", number);
}

}  // namespace

std::optional<std::string> calculate(std::string_view left, char operation,
                                     std::string_view right) {
  const auto a = parse_operand(left);
  const auto b = parse_operand(right);
  if (!a || !b) return std::nullopt;
  if (operation == '*') return print_as_dot_net(*a * *b);
  if (operation == '/') return print_as_dot_net(*a / *b);
  if (operation == '+') return print_as_dot_net(*a + *b);
  if (operation == '-') return print_as_dot_net(*a - *b);
  return print_as_dot_net(real_power(*a, *b));
}

}  // namespace periapse::ksp
