#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "periapse/load.hpp"
#include "periapse/refusal.hpp"

namespace periapse {

inline std::ostream& operator<<(std::ostream& stream, Vec3 v) {
  return stream << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

}  // namespace periapse

namespace periapse::testing {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

inline constexpr double kerbin_mu = 3.5316e12;

template <class Value>
std::string error_of(const Result<Value>& result) {
  return result ? "no error" : result.error().describe();
}

/// The stock bodies as smooth spheres, on which closed forms hold.
const std::shared_ptr<const System>& kerbol();
/// With their own ground, as users have them.
const std::shared_ptr<const System>& rugged_kerbol();
const Body& body_named(std::string_view name);

/// A file in a folder that is removed when the tests end. Returns its path.
std::string write_file(const std::string& name, std::string_view content);

/// Empty unless PERIAPSE_CORPUS names a folder of real files.
std::string corpus_path(const std::string& relative);
std::vector<std::string> corpus_files(const std::string& folder, const std::string& extension);

#define SKIP_WITHOUT_CORPUS() \
  if (periapse::testing::corpus_path("").empty()) GTEST_SKIP() << "PERIAPSE_CORPUS is not set"

/// A plain table with a header, read without the product's own reader.
using Row = std::map<std::string, std::string>;
std::vector<Row> read_rows(const std::string& path, char separator);
double number(const Row& row, const std::string& column);

/// Everything up to `end`, in advances of `step`.
std::vector<Event> run_until(World& world, double end, double step = infinity);

}  // namespace periapse::testing
