#include "services/services.hpp"

namespace periapse::krpc {

const Table& procedure_table() {
  static const Table table = [] {
    Table built;
    for (const auto serve : {serve_core,
                             serve_expressions,
                             serve_space_center,
                             serve_rays,
                             serve_saves,
                             serve_warp,
                             serve_frames,
                             serve_bodies,
                             serve_orbits,
                             serve_approaches,
                             serve_vessels,
                             serve_performance,
                             serve_stages,
                             serve_flight,
                             serve_control,
                             serve_autopilot,
                             serve_nodes,
                             serve_resources,
                             serve_parts,
                             serve_modules,
                             serve_module_fields,
                             serve_engines,
                             serve_rcs,
                             serve_actuators,
                             serve_couplings,
                             serve_deployables,
                             serve_wheels,
                             serve_control_surfaces,
                             serve_thrusters,
                             serve_robotics,
                             serve_converters,
                             serve_accessories,
                             serve_forces_on_parts,
                             serve_exposure,
                             serve_crew,
                             serve_comms,
                             serve_alarms,
                             serve_transfers,
                             serve_scenery,
                             serve_waypoints,
                             serve_ui,
                             serve_drawing,
                             serve_debug,
                             serve_periapse})
      serve(built);
    return built;
  }();
  return table;
}

}  // namespace periapse::krpc
