// Orbit.
#include <algorithm>

#include "periapse/portable_math.hpp"
#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

using ThisOrbit = const RemoteOrbit&;
using MaybeIn = const std::optional<RemoteFrame>&;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

Elements elements_of(ThisOrbit it) { return it.elements_at(it.start); }

/// Rounding would take that of a circle past its own apsides.
double radius_at(ThisOrbit it, Time time) {
  const double radius = std::max(length(it.orbit.conic.state_at(time).position), it.periapsis());
  return it.orbit.conic.is_closed() ? std::min(radius, it.apoapsis()) : radius;
}

double speed_at(ThisOrbit it, Time time) { return length(it.orbit.conic.state_at(time).velocity); }

double speed_of(ThisOrbit it) { return speed_at(it, it.start); }

double energy_of(ThisOrbit it) {
  return -it.orbit.conic.mu() / (2 * it.orbit.conic.semi_major_axis());
}

double time_to_apsis(ThisOrbit it, double share_of_period) {
  const Conic& conic = it.orbit.conic;
  const double since = conic.time_since_periapsis(it.start);
  if (!conic.is_closed()) return share_of_period == 0 ? -since : infinity;
  const double to_go = share_of_period * conic.period() - since;
  return to_go < 0 ? to_go + conic.period() : to_go;
}

/// Outward; at the nearer apsis if it never reaches that radius.
double true_anomaly_at_radius(ThisOrbit it, double radius) {
  if (it.orbit.conic.eccentricity() == 0 && radius == it.semi_latus_rectum()) return 0;
  const double cosine = (it.semi_latus_rectum() / radius - 1) / it.orbit.conic.eccentricity();
  return portable::acos(cosine);
}

/// Toward where it rises through the plane of the other.
Vec3 line_of_nodes(ThisOrbit it, ThisOrbit other) {
  return cross(other.orbit.conic.normal(), it.orbit.conic.normal());
}

ReferenceFrame frame_or_own(ThisOrbit it, MaybeIn frame) {
  return frame_or_body(it.game, frame, it.orbit.body);
}

Located at_anomaly(ThisOrbit it, double anomaly) {
  const double pace = std::sqrt(it.orbit.conic.mu() / it.semi_latus_rectum());
  const auto [sin, cos] = portable::sin_cos(anomaly);
  const Vec3 out{cos, sin, 0};
  return {it.orbit.body,
          {it.axes() * out * it.radius_at(anomaly),
           it.axes() * Vec3{-out.y, it.orbit.conic.eccentricity() + out.x, 0} * pace}};
}

OrbitRef keep_orbit(Game& game, BodyId body, const Result<Conic>& conic) {
  if (!conic) refuse_argument(conic.error().message);
  return {{OrbitKey::Kind::kept, game.objects.keep(Patch{{body, *conic}, {}, {}})}};
}

OrbitRef from_elements(const RemoteBody& about, double size, double eccentricity,
                       double inclination, double node, double periapsis, double anomaly,
                       Time epoch) {
  if (eccentricity == 1) refuse_argument("a parabola has no semi-major axis");
  const Elements elements{size, eccentricity, inclination, node, periapsis, anomaly};
  return keep_orbit(about.game, about.body.id,
                    Conic::from_elements(about.body.mu, elements, epoch));
}

OrbitRef from_state(const RemoteBody& about, Vec3 position, Vec3 velocity, Time time,
                    MaybeIn frame) {
  const State state =
      frame ? state_about(about.game, about.body.id, frame->locate(position, velocity))
            : State{position, velocity};
  return keep_orbit(about.game, about.body.id, Conic::from_state(about.body.mu, state, time));
}

template <FrameKey::Kind Which>
FrameRef frame_along(Call& call, ThisOrbit it) {
  return {{Which, call.objects.keep(it.key, call.recipe())}};
}

void serve_shape(Members& orbit) {
  orbit.get("Body", [](ThisOrbit it) { return BodyRef{it.orbit.body}; });
  orbit.get("Apoapsis", [](ThisOrbit it) { return it.apoapsis(); });
  orbit.get("Periapsis", [](ThisOrbit it) { return it.periapsis(); });
  orbit.get("ApoapsisAltitude", [](ThisOrbit it) { return it.apoapsis() - it.body().radius; });
  orbit.get("PeriapsisAltitude", [](ThisOrbit it) { return it.periapsis() - it.body().radius; });
  orbit.get("SemiMajorAxis", [](ThisOrbit it) { return it.semi_major_axis(); });
  orbit.get("SemiMinorAxis", [](ThisOrbit it) {
    const double eccentricity = elements_of(it).eccentricity;
    return it.semi_major_axis() * std::sqrt(1 - eccentricity * eccentricity);
  });
  orbit.get("SemiLatusRectum", [](ThisOrbit it) { return it.semi_latus_rectum(); });
  orbit.get("Period", [](ThisOrbit it) { return it.orbit.conic.period(); });
  orbit.get("MeanMotion", [](ThisOrbit it) { return it.mean_motion(); });
  orbit.get("Eccentricity", [](ThisOrbit it) { return it.orbit.conic.eccentricity(); });
  orbit.get("Inclination", [](ThisOrbit it) { return elements_of(it).inclination; });
  orbit.get("LongitudeOfAscendingNode",
            [](ThisOrbit it) { return elements_of(it).longitude_of_ascending_node; });
  orbit.get("ArgumentOfPeriapsis",
            [](ThisOrbit it) { return elements_of(it).argument_of_periapsis; });
  orbit.get("OrbitalEnergy", &energy_of);
  orbit.get("SpecificEnergy", &energy_of);
  orbit.get("SpecificAngularMomentum",
            [](ThisOrbit it) { return std::sqrt(it.orbit.conic.mu() * it.semi_latus_rectum()); });
  orbit.method("RadiusAtTrueAnomaly", {"trueAnomaly"},
               [](ThisOrbit it, double anomaly) { return it.radius_at(anomaly); });
  orbit.method("TrueAnomalyAtRadius", {"radius"}, &true_anomaly_at_radius);
  orbit.method("SpeedAtRadius", {"radius"},
               [](ThisOrbit it, double radius) { return it.speed_at_radius(radius); });
  orbit.method("SpeedAtTrueAnomaly", {"trueAnomaly"}, [](ThisOrbit it, double anomaly) {
    return it.speed_at_radius(it.radius_at(anomaly));
  });
}

void serve_timing(Members& orbit) {
  orbit.get("Radius", [](ThisOrbit it) { return radius_at(it, it.start); });
  orbit.get("Altitude", [](ThisOrbit it) { return radius_at(it, it.start) - it.body().radius; });
  orbit.get("Speed", &speed_of);
  orbit.get("OrbitalSpeed", &speed_of);
  orbit.get("TimeToApoapsis", [](ThisOrbit it) { return time_to_apsis(it, 0.5); });
  orbit.get("TimeToPeriapsis", [](ThisOrbit it) { return time_to_apsis(it, 0); });
  orbit.get("Epoch",
            [](ThisOrbit it) { return it.key.kind == OrbitKey::Kind::body ? Time() : it.start; });
  orbit.get("MeanAnomalyAtEpoch", [](ThisOrbit it) {
    return it.mean_anomaly_at(it.key.kind == OrbitKey::Kind::body ? Time() : it.start);
  });
  orbit.get("MeanAnomaly", [](ThisOrbit it) { return it.mean_anomaly_at(it.start); });
  orbit.get("EccentricAnomaly", [](ThisOrbit it) { return it.eccentric_anomaly_at(it.start); });
  orbit.get("TrueAnomaly", [](ThisOrbit it) { return it.true_anomaly_at(it.start); });
  orbit.method("MeanAnomalyAtUT", {"ut"},
               [](ThisOrbit it, Time time) { return it.mean_anomaly_at(time); });
  orbit.method("EccentricAnomalyAtUT", {"ut"},
               [](ThisOrbit it, Time time) { return it.eccentric_anomaly_at(time); });
  orbit.method("TrueAnomalyAtUT", {"ut"},
               [](ThisOrbit it, Time time) { return it.true_anomaly_at(time); });
  orbit.method("UTAtTrueAnomaly", {"trueAnomaly"},
               [](ThisOrbit it, double anomaly) { return it.time_of(anomaly); });
  orbit.method("RadiusAt", {"ut"}, &radius_at);
  orbit.method("SpeedAt", {"ut"}, &speed_at);
  orbit.method("OrbitalSpeedAt", {"time"}, &speed_at).only(Dialect::protocol_0);
  orbit.method("OrbitalSpeedAt", {"ut"}, &speed_at).only(Dialect::protocol_1);
  orbit.get("TimeToSOIChange", [](ThisOrbit it) {
    const auto time = it.soi_change();
    return time ? *time - it.game.now() : not_a_number;
  });
  orbit.get("NextOrbit", [](ThisOrbit it) {
    OrbitRef next{it.key};
    ++next.key.patch;
    return it.soi_change() ? std::optional(next) : std::nullopt;
  });
}

void serve_vectors(Members& orbit) {
  const Parameter frame(in_frame, nullptr);
  orbit.method("Position", {frame}, [](ThisOrbit it, MaybeIn in) {
    return frame_or_own(it, in).position_of(it.locate(it.start));
  });
  orbit.method("Velocity", {frame}, [](ThisOrbit it, MaybeIn in) {
    return frame_or_own(it, in).velocity_of(it.locate(it.start));
  });
  orbit
      .method("PositionAt", {"ut", frame},
              [](ThisOrbit it, Time time, MaybeIn in) {
                return frame_or_own(it, in).position_of(it.locate(time));
              })
      .note("About where its body is now, as in the game.");
  orbit.method("VelocityAt", {"ut", frame}, [](ThisOrbit it, Time time, MaybeIn in) {
    return frame_or_own(it, in).velocity_of(it.locate(time));
  });
  orbit.method("PositionAtTrueAnomaly", {"trueAnomaly", frame},
               [](ThisOrbit it, double anomaly, MaybeIn in) {
                 return frame_or_own(it, in).position_of(at_anomaly(it, anomaly));
               });
  orbit.method("VelocityAtTrueAnomaly", {"trueAnomaly", frame},
               [](ThisOrbit it, double anomaly, MaybeIn in) {
                 return frame_or_own(it, in).velocity_of(at_anomaly(it, anomaly));
               });
  orbit.get("ReferenceFrame", &frame_along<FrameKey::Kind::orbit>);
  orbit.get("OrbitalReferenceFrame", &frame_along<FrameKey::Kind::orbit_orbital>);
  orbit.function("ReferencePlaneNormal", {in_frame},
                 [](const RemoteFrame& in) { return in.direction_of({0, 0, 1}); });
  orbit.function("ReferencePlaneDirection", {in_frame},
                 [](const RemoteFrame& in) { return in.direction_of({1, 0, 0}); });
}

}  // namespace

void serve_orbits(Table& table) {
  Members orbit(table, classes::orbit);
  serve_shape(orbit);
  serve_timing(orbit);
  serve_vectors(orbit);
  orbit.method("RelativeInclination", {"target"}, [](ThisOrbit it, ThisOrbit other) {
    return portable::atan2(length(line_of_nodes(it, other)),
                           dot(it.orbit.conic.normal(), other.orbit.conic.normal()));
  });
  orbit.method("TrueAnomalyAtAN", {"target"}, [](ThisOrbit it, ThisOrbit other) {
    return it.true_anomaly_of(line_of_nodes(it, other));
  });
  orbit.method("TrueAnomalyAtDN", {"target"}, [](ThisOrbit it, ThisOrbit other) {
    return it.true_anomaly_of(-line_of_nodes(it, other));
  });
  orbit.function("CreateFromOrbitalElements",
                 {"body", "semiMajorAxis", "eccentricity", "inclination",
                  "longitudeOfAscendingNode", "argumentOfPeriapsis", "meanAnomalyAtEpoch", "epoch"},
                 &from_elements);
  orbit.function("CreateFromPositionAndVelocity",
                 {"body", "position", "velocity", "ut", {in_frame, nullptr}}, &from_state);
  orbit.method("Remove", {}, [](OrbitRef /*orbit*/) {}).note("The orbit stays usable.");
}

}  // namespace periapse::krpc
