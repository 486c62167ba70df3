// The lesser and the greater of two registers, as `a < b ? a : b` and `a > b ? a : b`. Highway's
// Min and Max are that on x86, but on Arm they order the two zeros and pass over a NaN.
#if defined(PERIAPSE_CORE_EXTREMES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PERIAPSE_CORE_EXTREMES_INL
#undef PERIAPSE_CORE_EXTREMES_INL
#else
#define PERIAPSE_CORE_EXTREMES_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr bool has_plain_extremes =
    HWY_ARCH_X86 != 0 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128;

template <class Register>
HWY_INLINE Register lesser(Register a, Register b) {
  return has_plain_extremes ? hn::Min(a, b) : hn::IfThenElse(hn::Lt(a, b), a, b);
}

template <class Register>
HWY_INLINE Register greater(Register a, Register b) {
  return has_plain_extremes ? hn::Max(a, b) : hn::IfThenElse(hn::Gt(a, b), a, b);
}

}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
