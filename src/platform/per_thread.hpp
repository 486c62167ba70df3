#pragma once

#ifdef __MINGW32__
#include <cxxabi.h>
#endif

namespace periapse::platform {

/// This thread's one `T`. Use it in place of a `thread_local` that has a destructor: mingw's GCC
/// frees the memory of such a variable first, and destroys it afterwards.
template <class T>
T& per_thread() {
#ifdef __MINGW32__
  thread_local T* object = nullptr;
  if (object == nullptr) {
    object = new T();
    abi::__cxa_thread_atexit([](void* own) { delete static_cast<T*>(own); }, object, nullptr);
  }
  return *object;
#else
  thread_local T object;
  return object;
#endif
}

}  // namespace periapse::platform
