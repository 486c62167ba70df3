// Readers are deep and nearly every line of them can fail, so among them a failure is thrown.
// `catch_refusal` turns it back into a value before it reaches a user.
#pragma once

#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/text.hpp"
#include "periapse/refusal.hpp"

namespace periapse {

using Warnings = std::vector<Error>;

[[noreturn]] inline void refuse(std::string message, std::string file, int line = 0) {
  throw Refusal({std::move(message), std::move(file), line});
}

inline void require(bool holds, const char* cause) {
  if (!holds) throw Refusal({cause});
}

/// The result's value. An error that names no file is blamed on the given place.
template <class Value>
Value value_or_refuse(Result<Value> result, const std::string& file, int line = 0) {
  if (result) return *std::move(result);
  if (!result.error().file.empty()) throw Refusal(result.error());
  refuse(result.error().message, file, line);
}

/// Runs `read`, and adds the part's name to whatever it refuses.
template <class Read>
void about_part(std::string_view name, const Read& read) {
  try {
    read();
  } catch (const Refusal& refusal) {
    throw refusal.about("part " + quote(name));
  }
}

/// Runs `read`. If that is refused, warns that `subject` is left out.
template <class Read>
void tolerate(const std::string& subject, Warnings& warnings, const Read& read) {
  try {
    read();
  } catch (const Refusal& refusal) {
    warnings.push_back(refusal.about(subject + " is left out").error());
  }
}

template <class Read>
Result<std::invoke_result_t<Read>> catch_refusal(const Read& read) {
  try {
    return read();
  } catch (const Refusal& refusal) {
    return refusal.error();
  } catch (const std::bad_alloc&) {
    return Error{"there is not enough memory for this input"};
  }
}

/// The same, for a reader that takes a list of warnings, which its caller may not want.
template <class Read>
Result<std::invoke_result_t<Read, Warnings&>> catch_refusal(Warnings* warnings, const Read& read) {
  Warnings unwanted;
  return catch_refusal([&] { return read(warnings != nullptr ? *warnings : unwanted); });
}

/// What `work` throws becomes an error that starts with `failure`.
template <class Work>
std::invoke_result_t<Work> attempt(const std::string& failure, const Work& work) {
  try {
    return work();
  } catch (const Refusal& refusal) {
    return Error{failure + ": " + refusal.error().message};
  } catch (const std::bad_alloc&) {
    return Error{failure + ": there is not enough memory"};
  }
}

}  // namespace periapse
