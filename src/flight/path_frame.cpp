#include "flight/path_frame.hpp"

#include "celestial/spin.hpp"
#include "flight/attitude_control-inl.hpp"

namespace periapse {

PathFrame::PathFrame(Hold hold, const Body& body, const State& state) {
  const auto path =
      HWY_NAMESPACE::path_axes<double>(hold, {body.mu, angular_velocity(body).z}, state);
  axes = path.axes;
  spin = path.spin;
}

}  // namespace periapse
