#include "c/failure.hpp"

#include <new>

#include "periapse/refusal.hpp"
#include "platform/per_thread.hpp"

namespace periapse::c {
namespace {

ErrorText& last_error() { return platform::per_thread<ErrorText>(); }

PeriapseResult record(PeriapseResult code, const Error& error) {
  last_error() = ErrorText::of(error);
  return code;
}

/// Throws only for want of memory.
PeriapseResult record_present_exception() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return record(refusal.code() != 0 ? refusal.code() : PERIAPSE_BAD_FILE, refusal.error());
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& exception) {
    return record(PERIAPSE_INTERNAL_ERROR, {exception.what()});
  } catch (...) {
    return record(PERIAPSE_INTERNAL_ERROR, {"an exception of an unknown type"});
  }
}

}  // namespace

void fail(PeriapseResult code, Error error) { throw Refusal(std::move(error), code); }

PeriapseResult record_failure() noexcept {
  try {
    return record_present_exception();
  } catch (...) {
    last_error() = {"out of memory"};  // short enough to need no allocation
    return PERIAPSE_OUT_OF_MEMORY;
  }
}

}  // namespace periapse::c

PeriapseError periapse_last_error() { return periapse::c::last_error().view(); }
