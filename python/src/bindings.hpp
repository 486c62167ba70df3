// What every file of the extension needs. The extension is private: the package's modules give it
// names, defaults and documentation.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <string>

#include "periapse/refusal.hpp"
#include "periapse/rotation.hpp"
#include "periapse/system.hpp"
#include "periapse/text.hpp"

namespace periapse_python {

namespace py = pybind11;
using namespace periapse;
using namespace pybind11::literals;

using Array = py::array_t<double, py::array::c_style | py::array::forcecast>;

/// A `Refusal` reaches Python as `periapse.Error`. It may be thrown without the GIL.
[[noreturn]] inline void refuse(std::string message) { throw Refusal({std::move(message)}); }

/// The enumerator at the place that `word` has in `words`.
template <class Enum>
Enum choose(std::string_view word, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, word);
  if (found != words.end()) return static_cast<Enum>(found - words.begin());
  std::string list;
  for (const std::string_view each : words) list.append(list.empty() ? "" : ", ").append(each);
  refuse("'" + printable(word) + "' is not one of " + list);
}

/// A time that a world can reach.
Time checked_time(double seconds);

/// A name from a file need not be UTF-8.
py::str text(std::string_view bytes);

/// A class of `periapse._records`.
py::object record(const char* name);

/// Each becomes a `periapse.InputWarning`.
void warn(std::span<const Error> warnings);

template <class Items, class Convert>
py::list list_of(const Items& items, const Convert& convert) {
  py::list list;
  for (const auto& item : items) list.append(convert(item));
  return list;
}

/// A new array of rows of six, and its memory, which may be written without the GIL.
struct StateArray {
  explicit StateArray(std::size_t count)
      : array({count, sizeof(State) / sizeof(double)}),
        states(reinterpret_cast<State*>(array.mutable_data()), count) {}

  Array array;
  std::span<State> states;
};

/// pybind11 cannot hold a pointer to const.
struct SharedSystem {
  std::shared_ptr<const System> system;
};

/// A plain struct of doubles, to and from a NumPy vector.
template <class Value>
struct VectorCaster {
  using Numbers = std::array<double, sizeof(Value) / sizeof(double)>;
  PYBIND11_TYPE_CASTER(Value, py::detail::const_name("numpy.ndarray"));

  bool load(py::handle source, bool /*convert*/) {
    const Array array(py::reinterpret_borrow<py::object>(source));
    Numbers numbers{};
    if (array.ndim() != 1 || std::cmp_not_equal(array.size(), numbers.size())) {
      refuse("expected a vector of " + std::to_string(numbers.size()) + " numbers, not the shape " +
             std::string(py::str(array.attr("shape"))));
    }
    std::copy_n(array.data(), numbers.size(), numbers.begin());
    value = std::bit_cast<Value>(numbers);
    return true;
  }

  static py::handle cast(const Value& source, py::return_value_policy /*policy*/,
                         py::handle /*parent*/) {
    const auto numbers = std::bit_cast<Numbers>(source);
    return Array(static_cast<py::ssize_t>(numbers.size()), numbers.data()).release();
  }
};

}  // namespace periapse_python

namespace pybind11::detail {

template <>
struct type_caster<periapse::Vec3> : periapse_python::VectorCaster<periapse::Vec3> {};
template <>
struct type_caster<periapse::State> : periapse_python::VectorCaster<periapse::State> {};
template <>
struct type_caster<periapse::Rotation> : periapse_python::VectorCaster<periapse::Rotation> {};

/// An id is its number, and a null one is None.
template <class Tag>
struct type_caster<periapse::Id<Tag>> {
  PYBIND11_TYPE_CASTER(periapse::Id<Tag>, const_name("int"));

  bool load(handle source, bool /*convert*/) {
    if (source.is_none()) return true;
    make_caster<std::uint32_t> number;
    if (!number.load(source, false))
      periapse_python::refuse(std::string(repr(source)) + " is not an id");
    value = {cast_op<std::uint32_t>(number)};
    return true;
  }

  static handle cast(periapse::Id<Tag> id, return_value_policy /*policy*/, handle /*parent*/) {
    return id ? int_(id.value).release() : none().release();
  }
};

}  // namespace pybind11::detail
