// Each adds the members of one class or family to the table.
#pragma once

#include "wire/table.hpp"

namespace periapse::krpc {

/// Everything that is served.
const Table& procedure_table();

void serve_core(Table& table);
void serve_expressions(Table& table);
void serve_space_center(Table& table);
void serve_rays(Table& table);
void serve_saves(Table& table);
void serve_warp(Table& table);
void serve_frames(Table& table);
void serve_bodies(Table& table);
void serve_orbits(Table& table);
void serve_approaches(Table& table);
void serve_vessels(Table& table);
void serve_performance(Table& table);
void serve_stages(Table& table);
void serve_flight(Table& table);
void serve_control(Table& table);
void serve_autopilot(Table& table);
void serve_nodes(Table& table);
void serve_resources(Table& table);
void serve_parts(Table& table);
void serve_modules(Table& table);
void serve_module_fields(Table& table);
void serve_engines(Table& table);
void serve_rcs(Table& table);
void serve_actuators(Table& table);
void serve_couplings(Table& table);
void serve_deployables(Table& table);
void serve_wheels(Table& table);
void serve_control_surfaces(Table& table);
void serve_thrusters(Table& table);
void serve_robotics(Table& table);
void serve_converters(Table& table);
void serve_accessories(Table& table);
void serve_forces_on_parts(Table& table);
void serve_exposure(Table& table);
void serve_crew(Table& table);
void serve_comms(Table& table);
void serve_alarms(Table& table);
void serve_transfers(Table& table);
void serve_scenery(Table& table);
void serve_waypoints(Table& table);
void serve_ui(Table& table);
void serve_drawing(Table& table);
void serve_debug(Table& table);
void serve_periapse(Table& table);

}  // namespace periapse::krpc
