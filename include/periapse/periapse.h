// Periapse from C99, and so from any language that can call C. docs/c.md is the guide.
//
// Units    SI, in doubles and radians; right-handed, with z north. Times are in seconds from the
//          calendar's start. A state is relative to a body's centre, in axes that do not rotate.
// Errors   A call that can fail returns a `PeriapseResult`. If it does fail, it has written to none
//          of its outputs, and `periapse_last_error` says why.
// Buffers  A call that takes `capacity` and `count` writes as many items as fit, and sets `count`
//          to how many there are. With a capacity of 0 the buffer may be null.
// Threads  Different worlds are independent. A call marked "Exclusive" needs its world to itself;
//          any others may run on one world at once.
#ifndef PERIAPSE_PERIAPSE_H
#define PERIAPSE_PERIAPSE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define PERIAPSE_API __attribute__((visibility("default")))
#else
#define PERIAPSE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// Enumerations are plain integers, because later releases may add values to any of them.
// NOLINTBEGIN(performance-enum-size, modernize-avoid-c-arrays): this is C99.

// ---- Results ------------------------------------------------------------------------------------

typedef int32_t PeriapseResult;
enum {
  PERIAPSE_OK,
  PERIAPSE_INVALID_ARGUMENT,  // a null pointer, an unknown enumerator or a number out of range
  PERIAPSE_INVALID_ID,        // null, of a destroyed world, of another world, or never given out
  PERIAPSE_NOT_FOUND,         // nothing has that name, or more than one thing has
  PERIAPSE_BAD_FILE,          // an input cannot be read, or an output written
  PERIAPSE_REFUSED,           // the world cannot do that, and is unchanged
  PERIAPSE_OUT_OF_MEMORY,     // after this or the next, destroy a world that was being changed
  PERIAPSE_INTERNAL_ERROR,    // a bug, in the engine or in the host's executor
};

/// Warnings have the same form. The strings are UTF-8, and never null.
typedef struct PeriapseError {
  const char* message;  // whole and fit to print: "file:line: cause"
  const char* file;     // empty if no file is at fault
  int32_t line;         // from 1; 0 if no single line is at fault
} PeriapseError;

/// Of this thread's last failed call, and valid until its next.
PERIAPSE_API PeriapseError periapse_last_error(void);

/// Of the library that is running: "major.minor.patch".
PERIAPSE_API const char* periapse_version(void);

// ---- Ids ----------------------------------------------------------------------------------------

/// All zero is null. A slot is used again with a new generation, so the id of a destroyed world is
/// never taken for a later one.
typedef struct PeriapseWorldId {
  uint32_t slot;
  uint32_t generation;
} PeriapseWorldId;

// Within a world, values run from 1 in the order of creation, and none is given out twice. A value
// of 0 is null. Values stay the same in a copy or a snapshot: change `world` to reach the twin.

typedef struct PeriapseBodyId {
  PeriapseWorldId world;
  uint32_t value;
} PeriapseBodyId;

/// A wreck keeps its id, and so does a vessel that is docked to another.
typedef struct PeriapseVesselId {
  PeriapseWorldId world;
  uint32_t value;
} PeriapseVesselId;

/// A part keeps its id for life, through staging and docking.
typedef struct PeriapsePartId {
  PeriapseWorldId world;
  uint32_t value;
} PeriapsePartId;

// ---- Space --------------------------------------------------------------------------------------

typedef struct PeriapseVec3 {
  double x, y, z;
} PeriapseVec3;

/// A unit quaternion, laid out x, y, z, w.
typedef struct PeriapseRotation {
  PeriapseVec3 vector;
  double scalar;
} PeriapseRotation;

/// Takes points from a frame to its parent's.
typedef struct PeriapsePose {
  PeriapseVec3 position;  // m
  PeriapseRotation rotation;
} PeriapsePose;

typedef struct PeriapseState {
  PeriapseVec3 position;  // m
  PeriapseVec3 velocity;  // m/s
} PeriapseState;

/// A place in the frame that turns with a body.
typedef struct PeriapseSurfacePoint {
  double latitude;   // rad, north
  double longitude;  // rad, east
  double altitude;   // m above the body's radius
} PeriapseSurfacePoint;

/// Classical elements; angles in radians.
typedef struct PeriapseElements {
  double semi_major_axis;  // m; negative for a hyperbola
  double eccentricity;
  double inclination;
  double longitude_of_ascending_node;
  double argument_of_periapsis;
  double mean_anomaly;
} PeriapseElements;

typedef struct PeriapseConic {
  PeriapseElements elements;
  double periapsis;  // m from the centre
  double apoapsis;   // likewise; infinite if open
  double period;     // s; infinite if open
} PeriapseConic;

/// An origin in a body's non-rotating axes. Results are differences from it, taken in doubles, so
/// what is near it is small enough for floats.
typedef struct PeriapseObserver {
  PeriapseBodyId body;
  PeriapseVec3 position;  // m
} PeriapseObserver;

/// sRGB.
typedef struct PeriapseColour {
  uint8_t red, green, blue;
} PeriapseColour;

// ---- Worlds -------------------------------------------------------------------------------------

typedef void PeriapseJob(void* job_context, size_t index);

/// The host's job system. Results never depend on how the jobs are scheduled.
typedef struct PeriapseExecutor {
  /// Calls `job(job_context, index)` once for each index below `count`, in any order and on any
  /// threads, and returns when all have finished. Calls that run at once may each call it.
  void (*run)(void* context, size_t count, PeriapseJob* job, void* job_context);
  void* context;  // must outlive the world and its copies
} PeriapseExecutor;

/// With neither a `source` nor a `snapshot`, the world has no vessels. No pointer is kept.
typedef struct PeriapseWorldDefinition {
  /// A KSP save or craft, a TOML scenario or craft, a CSV table, a snapshot, a recording, or a
  /// built-in name such as "mun-mission".
  const char* source;
  const void* snapshot;  // in place of a source: what `periapse_world_snapshot_bytes` gave
  size_t snapshot_size;  // bytes
  /// "kerbol", "sol", a TOML file, or a Kopernicus config or folder; by default the source's own,
  /// or else Kerbol. A snapshot always keeps its own, and its own `steps_per_second`.
  const char* system;
  const char* game;           // a KSP install or a TOML catalogue, over the stock parts
  int32_t steps_per_second;   // of flight, from 10 to 10,000; 50 by default
  int32_t threads;            // of the built-in pool; 1, the default, starts none; 0 is one a core
  PeriapseExecutor executor;  // outranks `threads`, if it has a `run`
} PeriapseWorldDefinition;

typedef struct PeriapseWorldStatus {
  double time;              // s
  double step;              // s, of flight
  double duration;          // s that the source asks to be run; 0 if it does not say
  PeriapseVesselId active;  // the source's, or else the first that was added; null with none
  PeriapseBodyId home;
  uint32_t vessel_count;  // the values of the ids run from 1 to this
  uint32_t body_count;    // likewise
} PeriapseWorldStatus;

PERIAPSE_API PeriapseWorldDefinition periapse_default_world_definition(void);
PERIAPSE_API PeriapseResult periapse_world_create(const PeriapseWorldDefinition* definition,
                                                  PeriapseWorldId* world);
/// As `periapse_world_create`, on other ground: `terrain` is a folder of exported maps, "smooth" or
/// "default". It outranks the source's own, unless it is null. A snapshot always keeps its own.
PERIAPSE_API PeriapseResult periapse_world_create_with_terrain(
    const PeriapseWorldDefinition* definition, const char* terrain, PeriapseWorldId* world);
/// The copy is independent, has the same pilots, and shares the executor.
PERIAPSE_API PeriapseResult periapse_world_copy(PeriapseWorldId world, PeriapseWorldId* copy);
/// Exclusive.
PERIAPSE_API PeriapseResult periapse_world_destroy(PeriapseWorldId world);
PERIAPSE_API bool periapse_world_is_valid(PeriapseWorldId world);

PERIAPSE_API PeriapseResult periapse_world_status(PeriapseWorldId world,
                                                  PeriapseWorldStatus* status);
/// What was skipped or assumed in its files. The strings live as long as the world.
PERIAPSE_API PeriapseResult periapse_world_warnings(PeriapseWorldId world, PeriapseError* warnings,
                                                    size_t capacity, size_t* count);

/// Going on from a snapshot gives the bits of an unbroken run. The file is replaced whole or not at
/// all. One that is read-only, or holds anything but a snapshot, is refused.
PERIAPSE_API PeriapseResult periapse_world_save_snapshot(PeriapseWorldId world, const char* path);
/// Saves a snapshot over whatever file has that name.
PERIAPSE_API PeriapseResult periapse_world_force_save_snapshot(PeriapseWorldId world,
                                                               const char* path);
/// Each call makes the snapshot afresh, so a generous buffer is cheaper than asking for the size.
PERIAPSE_API PeriapseResult periapse_world_snapshot_bytes(PeriapseWorldId world, uint8_t* bytes,
                                                          size_t capacity, size_t* count);

// ---- Time ---------------------------------------------------------------------------------------

typedef int32_t PeriapseEventKind;
enum {
  PERIAPSE_EVENT_SOI_ENTRY,         // `body` is the one entered
  PERIAPSE_EVENT_SOI_EXIT,          // `body` is the one left
  PERIAPSE_EVENT_ATMOSPHERE_ENTRY,  // downward through the top of `body`'s air
  PERIAPSE_EVENT_IMPACT,            // on `body`; the vessel is destroyed
  PERIAPSE_EVENT_STAGED,
  PERIAPSE_EVENT_DECOUPLED,     // by a command to one decoupler or port
  PERIAPSE_EVENT_DOCKED,        // `vessel` is the one that goes on, and `part` its port
  PERIAPSE_EVENT_LIFTOFF,       // a second after it left the ground
  PERIAPSE_EVENT_LANDED,        // when it comes to rest after flying
  PERIAPSE_EVENT_SPLASHED,      // likewise
  PERIAPSE_EVENT_PART_BROKEN,   // by the ground, the sea or a vessel; one for all in a step
  PERIAPSE_EVENT_PART_BURNED,   // likewise, by heat
  PERIAPSE_EVENT_BURNED_UP,     // the vessel is destroyed
  PERIAPSE_EVENT_COLLISION,     // at first touch; each of the two vessels has one
  PERIAPSE_EVENT_SMASHED,       // the vessel is destroyed by a collision
  PERIAPSE_EVENT_REGION_ENTRY,  // `other` comes into the view of the sensor `part` of `vessel`
  PERIAPSE_EVENT_REGION_EXIT,
  PERIAPSE_EVENT_REMOVED,  // by a command
  PERIAPSE_EVENT_RAN_OUT,  // of a resource, to anything but an engine; `part` has a tank of it
  PERIAPSE_EVENT_CREW_DIED,
};

typedef struct PeriapseEvent {
  double time;  // s
  PeriapseEventKind kind;
  PeriapseVesselId vessel;
  PeriapseBodyId body;
  PeriapseVesselId other;  // for an event between two vessels
  PeriapsePartId part;
} PeriapseEvent;

typedef int32_t PeriapseChangeKind;
enum { PERIAPSE_CHANGE_ADDED, PERIAPSE_CHANGE_REMOVED, PERIAPSE_CHANGE_RESHAPED };

/// Tells a renderer when to build, drop or rebuild what it keeps for a vessel.
typedef struct PeriapseChange {
  PeriapseVesselId vessel;
  PeriapseChangeKind kind;
} PeriapseChange;

typedef struct PeriapseFrameRequest {
  double elapsed;  // s of wall time since the last frame
  double warp;     // 1 by default
  double budget;   // s of wall time that the call may take; infinite by default
} PeriapseFrameRequest;

/// What has happened since the last advance, in order. The arrays are valid until the next.
typedef struct PeriapseFrame {
  double advanced;      // s
  bool is_over_budget;  // so it has advanced less than was asked, and skipped nothing
  const PeriapseEvent* events;
  size_t event_count;
  const PeriapseChange* changes;
  size_t change_count;
} PeriapseFrame;

// These three are exclusive, and their `frame` may be null. Results depend on the commands and
// their times alone, and not on how the time between them is cut up. Time stops at 1e13 s.

PERIAPSE_API PeriapseResult periapse_world_advance(PeriapseWorldId world, double duration,
                                                   PeriapseFrame* frame);
/// A time in the past advances by nothing.
PERIAPSE_API PeriapseResult periapse_world_advance_to(PeriapseWorldId world, double time,
                                                      PeriapseFrame* frame);
/// By the elapsed time times the warp, or as much of that as the budget allows.
PERIAPSE_API PeriapseResult periapse_world_frame(PeriapseWorldId world,
                                                 const PeriapseFrameRequest* request,
                                                 PeriapseFrame* frame);

PERIAPSE_API PeriapseFrameRequest periapse_default_frame_request(void);
/// Such as "soi_entry"; "unknown" for a value that is none of them.
PERIAPSE_API const char* periapse_event_kind_name(PeriapseEventKind kind);

// ---- Bodies -------------------------------------------------------------------------------------

/// Every body is a sphere that turns about z.
typedef struct PeriapseBody {
  const char* name;         // lives as long as the world
  PeriapseBodyId parent;    // null for the root
  double mu;                // m3/s2
  double radius;            // m
  double soi_radius;        // m; infinite for the root
  double rotation_period;   // s, sidereal; negative turns westward and 0 not at all
  double atmosphere_depth;  // m; 0 for none
  bool has_ocean;           // which covers whatever lies below the radius
  PeriapseColour colour;
} PeriapseBody;

/// The ground at one place, under any sea.
typedef struct PeriapseGround {
  double height;        // m above the body's radius
  double slope;         // rad
  PeriapseVec3 normal;  // unit, in the frame that turns with the body
  const char* biome;    // empty if the body has none; lives as long as the world
} PeriapseGround;

/// In any letter case.
PERIAPSE_API PeriapseResult periapse_world_find_body(PeriapseWorldId world, const char* name,
                                                     PeriapseBodyId* body);
PERIAPSE_API PeriapseResult periapse_body_properties(PeriapseBodyId body, PeriapseBody* properties);
/// Of the frame that turns with it, whose x is at zero longitude.
PERIAPSE_API PeriapseResult periapse_body_pose(PeriapseBodyId body,
                                               const PeriapseObserver* observer,
                                               PeriapsePose* pose);
/// In m above its radius; under any sea.
PERIAPSE_API PeriapseResult periapse_body_ground_height(PeriapseBodyId body, double latitude,
                                                        double longitude, double* height);
PERIAPSE_API PeriapseResult periapse_body_ground_at(PeriapseBodyId body, double latitude,
                                                    double longitude, PeriapseGround* ground);

// ---- Vessels ------------------------------------------------------------------------------------

typedef int32_t PeriapsePlacement;
enum {
  PERIAPSE_PLACEMENT_LAUNCH_SITE,  // a craft, on the home world's pad or runway
  PERIAPSE_PLACEMENT_SURFACE,      // upright on the ground or afloat, at `latitude`, `longitude`
  PERIAPSE_PLACEMENT_STATE,        // with its centre of mass at `state`
  PERIAPSE_PLACEMENT_ELEMENTS,     // on the orbit that has these `elements` now
};

typedef struct PeriapseVesselDefinition {
  const char* name;   // at most 256 bytes; by default the craft's own
  const char* craft;  // a KSP or TOML craft, or a built-in one; null for a bare object
  PeriapsePlacement placement;
  PeriapseBodyId body;  // null for the home world
  double latitude;      // rad
  double longitude;     // rad
  PeriapseState state;
  PeriapseElements elements;
  PeriapseRotation attitude;  // off the ground: from the craft's frame to the body's axes
  PeriapseVec3 spin;          // off the ground: rad/s, in the body's axes
} PeriapseVesselDefinition;

typedef int32_t PeriapseSituation;
enum {
  PERIAPSE_SITUATION_ORBITING,
  PERIAPSE_SITUATION_ESCAPING,     // will leave the sphere of influence
  PERIAPSE_SITUATION_SUB_ORBITAL,  // above the air, but will meet it or the ground
  PERIAPSE_SITUATION_FLYING,       // in the air
  PERIAPSE_SITUATION_LANDED,
  PERIAPSE_SITUATION_SPLASHED,
  PERIAPSE_SITUATION_DESTROYED,
  PERIAPSE_SITUATION_DOCKED,  // its parts belong to another vessel for now
};

/// A vessel at the world's present time; a wreck at the moment of its impact.
typedef struct PeriapseVesselStatus {
  PeriapseBodyId body;
  PeriapseSituation situation;
  PeriapseState state;  // of its centre of mass
  PeriapseSurfacePoint surface;
  PeriapseConic conic;              // all zero on the ground
  PeriapseRotation attitude;        // from the craft's frame to the body's non-rotating axes
  PeriapseVec3 spin;                // rad/s, in those axes
  uint32_t part_count;              // 0 for a bare object
  PeriapsePartId controlling_part;  // null for a bare object
  int32_t stages_left;
  char name[257];
} PeriapseVesselStatus;

/// Vectors are in the body's non-rotating axes. All zero for a bare object.
typedef struct PeriapseInstruments {
  double mass;            // kg
  double pressure;        // Pa, of the air
  double temperature;     // K, likewise
  double density;         // kg/m3, likewise
  double speed_of_sound;  // m/s, likewise
  double mach;
  double dynamic_pressure;         // Pa
  PeriapseVec3 surface_velocity;   // m/s
  PeriapseVec3 felt_acceleration;  // m/s2: all but gravity's
  double height;                   // m, of the centre of mass above the ground or the sea
  PeriapseVec3 nose;
  PeriapseVec3 roof;
  double thrust;                  // N
  PeriapseVec3 available_thrust;  // N at full throttle, from the lit engines that have fuel
  double available_flow;          // kg/s, likewise
  PeriapseVec3 agility;           // rad/s2 that the controls can give in pitch, yaw and roll
  double delta_v_spent;           // m/s, by engines, in this vessel's life
  double heat;                    // the greatest of any part's temperature over its limit
  double charge;                  // units of ElectricCharge
  bool is_stepping;               // rather than on rails or at rest
} PeriapseInstruments;

/// How far an actuator answers the controls.
typedef struct PeriapseAuthority {
  double limit;  // of its range, torque or thrust: from 0 to 1
  bool is_on;
  bool pitches;
  bool yaws;
  bool rolls;
} PeriapseAuthority;

typedef struct PeriapsePart {
  PeriapsePartId id;
  PeriapsePartId parent;       // null for the root
  const char* name;            // of its type; valid until the next exclusive call
  const char* title;           // likewise
  const char* tag;             // the user's own name for it; likewise
  PeriapsePose pose;           // in the craft's frame
  double dry_mass;             // kg
  double mass;                 // kg, with its resources
  double temperature;          // K, of its skin
  double deployment;           // of its doors, leg, panel or canopy, from 0 to 1
  double spool;                // the throttle setting that its engine has reached
  double thrust_limit;         // from 0 to 1
  PeriapseAuthority steering;  // of its gimbal, control surface or reaction wheel
  PeriapseAuthority thrusters;
  uint32_t engine_mode;
  int32_t stage;  // that activates it; the highest goes first, and -1 is none
  bool ignited;
} PeriapsePart;

/// In the resource's own units.
typedef struct PeriapseResource {
  double amount;
  double capacity;
} PeriapseResource;

/// One number of the state of one of a part's modules. The names live as long as the library.
typedef struct PeriapseField {
  const char* module;  // its kind, such as "light"
  const char* name;    // such as "is_on"
  double value;        // from 0 to 1
  int32_t instance;    // among the part's modules of that kind, from 0
  bool is_flag;        // it is 0 or 1
  bool is_settable;
} PeriapseField;

PERIAPSE_API PeriapseVesselDefinition periapse_default_vessel_definition(void);
/// Exclusive. `vessel` may be null.
PERIAPSE_API PeriapseResult periapse_world_add_vessel(PeriapseWorldId world,
                                                      const PeriapseVesselDefinition* definition,
                                                      PeriapseVesselId* vessel);
/// By exact name, then in any letter case.
PERIAPSE_API PeriapseResult periapse_world_find_vessel(PeriapseWorldId world, const char* name,
                                                       PeriapseVesselId* vessel);
/// Every vessel's state relative to its own body, in id order, straight from the SIMD kernel.
PERIAPSE_API PeriapseResult periapse_world_states(PeriapseWorldId world, PeriapseState* states,
                                                  size_t capacity, size_t* count);

PERIAPSE_API PeriapseResult periapse_vessel_status(PeriapseVesselId vessel,
                                                   PeriapseVesselStatus* status);
/// As of its last step, if it is flying.
PERIAPSE_API PeriapseResult periapse_vessel_instruments(PeriapseVesselId vessel,
                                                        PeriapseInstruments* instruments);
PERIAPSE_API PeriapseResult periapse_vessel_parts(PeriapseVesselId vessel, PeriapsePart* parts,
                                                  size_t capacity, size_t* count);
/// Such as "LiquidFuel", in one part, or with a null part, in all. Zero where there is no tank.
PERIAPSE_API PeriapseResult periapse_vessel_resource(PeriapseVesselId vessel, PeriapsePartId part,
                                                     const char* name, PeriapseResource* resource);
/// The fields of all of a part's modules.
PERIAPSE_API PeriapseResult periapse_vessel_fields(PeriapseVesselId vessel, PeriapsePartId part,
                                                   PeriapseField* fields, size_t capacity,
                                                   size_t* count);
/// Such as "sub_orbital"; "unknown" for a value that is none of them.
PERIAPSE_API const char* periapse_situation_name(PeriapseSituation situation);

// ---- Commands -----------------------------------------------------------------------------------

/// Where the attitude control keeps the nose.
typedef int32_t PeriapseHold;
enum {
  PERIAPSE_HOLD_OFF,
  PERIAPSE_HOLD_ATTITUDE,   // as it was when this was chosen, or when `rotation` was last let go
  PERIAPSE_HOLD_DIRECTION,  // along `direction`
  PERIAPSE_HOLD_NODE,       // along the burn of the next manoeuvre node
  PERIAPSE_HOLD_PROGRADE,
  PERIAPSE_HOLD_RETROGRADE,
  PERIAPSE_HOLD_NORMAL,
  PERIAPSE_HOLD_ANTI_NORMAL,
  PERIAPSE_HOLD_RADIAL_OUT,
  PERIAPSE_HOLD_RADIAL_IN,
  PERIAPSE_HOLD_SURFACE_PROGRADE,
  PERIAPSE_HOLD_SURFACE_RETROGRADE,
};

/// All zero is hands off. A vessel's axes are those of its controlling part: x to its right, y
/// toward its belly and z along its nose.
typedef struct PeriapseControls {
  double throttle;           // from 0 to 1; all the others run from -1 to 1
  PeriapseVec3 rotation;     // pitch up, yaw right and roll right; each outranks the hold
  PeriapseVec3 translation;  // by RCS, in the vessel's axes
  double wheel_throttle;
  double wheel_steering;   // to the right
  PeriapseVec3 direction;  // in the body's non-rotating axes
  PeriapseVec3 roof;       // likewise: what a hold rolls the vessel's back toward; zero for no wish
  PeriapseHold hold;
  bool rcs;
  bool brakes;
  bool keep_flying;  // step it even when it could go on rails or rest
} PeriapseControls;

typedef int32_t PeriapseSwitch;
enum { PERIAPSE_SWITCH_OFF, PERIAPSE_SWITCH_ON, PERIAPSE_SWITCH_TOGGLE };

/// The game's cheats, which hold for every vessel.
typedef struct PeriapseCheats {
  bool infinite_propellant;   // engines and RCS that have any draw none
  bool infinite_electricity;  // batteries fill, and stay full
  bool no_crash_damage;
  bool no_heat_damage;
} PeriapseCheats;

PERIAPSE_API PeriapseResult periapse_world_cheats(PeriapseWorldId world, PeriapseCheats* cheats);
PERIAPSE_API PeriapseResult periapse_vessel_controls(PeriapseVesselId vessel,
                                                     PeriapseControls* controls);
/// Its pitch, yaw and roll trim, which are added to `rotation` while the hold is off.
PERIAPSE_API PeriapseResult periapse_vessel_trim(PeriapseVesselId vessel, PeriapseVec3* trim);

// The rest of this section is exclusive. On a flying vessel a command takes effect at the next
// step, and otherwise now.

/// Replaces them all. They stay as they are until the next such call.
PERIAPSE_API PeriapseResult periapse_vessel_set_controls(PeriapseVesselId vessel,
                                                         const PeriapseControls* controls);
PERIAPSE_API PeriapseResult periapse_vessel_set_trim(PeriapseVesselId vessel, PeriapseVec3 trim);
/// Moves its centre of mass at once. A wreck cannot be moved.
PERIAPSE_API PeriapseResult periapse_vessel_place(PeriapseVesselId vessel, PeriapseBodyId body,
                                                  const PeriapseState* state);
/// Turns it at once about its centre of mass. `attitude` leads from its craft's frame to the body's
/// non-rotating axes, and `spin` is in rad/s in those axes. One that was at rest is let fall.
PERIAPSE_API PeriapseResult periapse_vessel_orient(PeriapseVesselId vessel,
                                                   const PeriapseRotation* attitude,
                                                   PeriapseVec3 spin);
/// Pushes it from outside until the next such call: in N at its centre of mass, and in N m. Both
/// are in its craft's frame, and so turn with it.
PERIAPSE_API PeriapseResult periapse_vessel_set_load(PeriapseVesselId vessel, PeriapseVec3 force,
                                                     PeriapseVec3 torque);
/// Replaces them all.
PERIAPSE_API PeriapseResult periapse_world_set_cheats(PeriapseWorldId world,
                                                      const PeriapseCheats* cheats);
/// Takes it out of the world. It stays in the list, as destroyed.
PERIAPSE_API PeriapseResult periapse_vessel_remove(PeriapseVesselId vessel);
PERIAPSE_API PeriapseResult periapse_vessel_rename(PeriapseVesselId vessel, const char* name);
/// What the stage cuts loose becomes new vessels.
PERIAPSE_API PeriapseResult periapse_vessel_fire_stage(PeriapseVesselId vessel);
/// Fires one decoupler or clamp, or undocks one port.
PERIAPSE_API PeriapseResult periapse_vessel_decouple(PeriapseVesselId vessel, PeriapsePartId part);
/// Joins two vessels as they lie, by matching ports within a metre of each other; ports that meet
/// gently do so by themselves.
PERIAPSE_API PeriapseResult periapse_vessel_dock(PeriapseVesselId vessel, PeriapsePartId port,
                                                 PeriapseVesselId other, PeriapsePartId other_port);
PERIAPSE_API PeriapseResult periapse_vessel_set_engine(PeriapseVesselId vessel, PeriapsePartId part,
                                                       bool ignited, double thrust_limit,
                                                       uint32_t mode);
/// What is null stays as it is.
PERIAPSE_API PeriapseResult periapse_vessel_set_part(PeriapseVesselId vessel, PeriapsePartId part,
                                                     const char* tag,
                                                     const PeriapseAuthority* steering,
                                                     const PeriapseAuthority* thrusters);
/// Makes a part's axes the vessel's. In a split, its side stays the same vessel.
PERIAPSE_API PeriapseResult periapse_vessel_control_from(PeriapseVesselId vessel,
                                                         PeriapsePartId part);
/// Nothing draws on a locked tank.
PERIAPSE_API PeriapseResult periapse_vessel_lock_tank(PeriapseVesselId vessel, PeriapsePartId part,
                                                      const char* resource, bool locked);
/// Moves a door, leg, panel or airbrake; arms or cuts a parachute; or sheds a fairing's shell.
PERIAPSE_API PeriapseResult periapse_vessel_deploy(PeriapseVesselId vessel, PeriapsePartId part,
                                                   bool deployed);
/// A negative `instance` stands for all of the part's modules of that kind.
PERIAPSE_API PeriapseResult periapse_vessel_set_field(PeriapseVesselId vessel, PeriapsePartId part,
                                                      const char* module, int32_t instance,
                                                      const char* field, double value);
/// Performs an action, such as "toggle" of "light". `instance` is as above.
PERIAPSE_API PeriapseResult periapse_vessel_perform(PeriapseVesselId vessel, PeriapsePartId part,
                                                    const char* module, int32_t instance,
                                                    const char* action);
/// An action group, such as "abort". "gear", "solar", "bays" and "brakes" also move every such part
/// as `active` says.
PERIAPSE_API PeriapseResult periapse_vessel_trigger_group(PeriapseVesselId vessel,
                                                          const char* group, PeriapseSwitch active);
/// At once: at most `amount` units, as far as the one part has them and the other has room.
PERIAPSE_API PeriapseResult periapse_vessel_transfer_resource(PeriapseVesselId vessel,
                                                              PeriapsePartId from,
                                                              PeriapsePartId to,
                                                              const char* resource, double amount);
/// Adds units to its tanks, or with a negative amount takes from them, as far as they allow.
PERIAPSE_API PeriapseResult periapse_vessel_add_resource(PeriapseVesselId vessel,
                                                         const char* resource, double amount);
/// Ties two parts by a line of `length` m, with no mass and no stretch; 0 is just taut.
PERIAPSE_API PeriapseResult periapse_vessel_tow(PeriapseVesselId vessel, PeriapsePartId part,
                                                PeriapseVesselId other, PeriapsePartId other_part,
                                                double length);
/// Unties the lines at one part, or with a null part, all of the vessel's.
PERIAPSE_API PeriapseResult periapse_vessel_cast_off(PeriapseVesselId vessel, PeriapsePartId part);

// ---- Dynamics -----------------------------------------------------------------------------------

// None of these changes the world. Unless a field says otherwise, vectors are in the non-rotating
// axes of the vessel's body. A flying vessel is taken at the start of its next step. A bare object,
// or a vessel that is destroyed or docked, is refused.

/// In the craft's frame.
typedef struct PeriapseMassProperties {
  double mass;              // kg
  PeriapseVec3 centre;      // m
  PeriapseVec3 inertia[3];  // kg m2 about the centre; the rows of a symmetric tensor
} PeriapseMassProperties;

/// All zero in a vacuum.
typedef struct PeriapseAir {
  double pressure;        // Pa
  double temperature;     // K
  double density;         // kg/m3
  double speed_of_sound;  // m/s
} PeriapseAir;

/// A state and inputs at which to examine a vessel. What is null is as it is now.
typedef struct PeriapseOperatingPoint {
  const PeriapseVec3* position;      // m, of the centre of mass
  const PeriapseVec3* velocity;      // m/s
  const PeriapseRotation* attitude;  // from the craft's frame
  const PeriapseVec3* spin;          // rad/s
  const PeriapseControls* controls;
  const PeriapseVec3* force;  // these two are as for `periapse_vessel_set_load`
  const PeriapseVec3* torque;
  bool is_settled;  // engines and control surfaces have already reached the controls
} PeriapseOperatingPoint;

typedef struct PeriapseWrench {
  PeriapseVec3 force;   // N
  PeriapseVec3 torque;  // N m, about the centre of mass
} PeriapseWrench;

/// Contact with the ground, the sea or another vessel is left out, as is what modules vent.
typedef struct PeriapseForces {
  PeriapseWrench gravity;
  PeriapseWrench engines;
  PeriapseWrench rcs;
  PeriapseWrench reaction_wheels;
  PeriapseWrench aerodynamic;
  PeriapseWrench outside;
  PeriapseWrench total;
  PeriapseVec3 acceleration;          // m/s2
  PeriapseVec3 angular_acceleration;  // rad/s2, by Euler's equations for a rigid body
  PeriapseAir air;
} PeriapseForces;

/// Changes dx of the state and du of the inputs change the next state by a dx + b du. The state is
/// the position, the velocity, a small turn in rad that follows the attitude, and the spin. The
/// inputs are the controls `throttle`, `rotation` and `translation`, and the outside force and
/// torque.
typedef struct PeriapseStepJacobian {
  double a[12][12];  // by row and then column
  double b[12][13];
  PeriapseState next_state;  // these three are where the step leads from the point itself
  PeriapseRotation next_attitude;
  PeriapseVec3 next_spin;
} PeriapseStepJacobian;

PERIAPSE_API PeriapseResult periapse_vessel_mass_properties(PeriapseVesselId vessel,
                                                            PeriapseMassProperties* properties);
/// At the present time, and `altitude` m above the body's radius.
PERIAPSE_API PeriapseResult periapse_body_air_at(PeriapseBodyId body, double latitude,
                                                 double longitude, double altitude,
                                                 PeriapseAir* air);
/// Here and below, a null `point` is the present.
PERIAPSE_API PeriapseResult periapse_vessel_forces(PeriapseVesselId vessel,
                                                   const PeriapseOperatingPoint* point,
                                                   PeriapseForces* forces);
/// By central differences of the real step, with the hold off. A step that touches the ground or
/// the sea, or leaves the sphere of influence, is refused.
PERIAPSE_API PeriapseResult periapse_vessel_step_jacobian(PeriapseVesselId vessel,
                                                          const PeriapseOperatingPoint* point,
                                                          PeriapseStepJacobian* jacobian);

// ---- Plans and pilots ---------------------------------------------------------------------------

/// A planned, instant change of velocity, in m/s along the axes of the orbit just before it.
typedef struct PeriapseNode {
  double time;  // s
  double prograde;
  double normal;
  double radial;
} PeriapseNode;

typedef int32_t PeriapsePatchEnd;
enum {
  PERIAPSE_PATCH_END_HORIZON,
  PERIAPSE_PATCH_END_SOI_ENTRY,
  PERIAPSE_PATCH_END_SOI_EXIT,
  PERIAPSE_PATCH_END_IMPACT,
  PERIAPSE_PATCH_END_NODE,
};

/// One conic of a trajectory.
typedef struct PeriapsePatch {
  PeriapseBodyId body;
  PeriapsePatchEnd ending;
  PeriapseConic conic;  // with its elements at `start`
  double start;         // s
  double end;           // s
  bool planned;         // it comes after a node, so coasting alone will not lead here
} PeriapsePatch;

/// A prediction stops at whichever limit comes first, or at an impact. With neither `until` nor
/// `revolutions` in reach, an orbit that might meet a moon is searched for a very long time.
typedef struct PeriapseHorizon {
  double until;        // s; the end of time by default
  double revolutions;  // of a closed orbit, once no node is left; 1 by default
  uint32_t patches;    // at least 1; 8 by default
} PeriapseHorizon;

/// A trip. All zero is to a low orbit.
typedef struct PeriapseItinerary {
  double orbit;        // m of altitude, for the first orbit; 0 for a low one
  double inclination;  // rad; 0 for whatever due east gives
  PeriapseBodyId to;
  PeriapseVesselId dock;  // in orbit, after the first orbit and in place of a destination
  bool land;
  bool returns;  // to the ground of the body where it starts
} PeriapseItinerary;

typedef int32_t PeriapsePilotStatus;
enum {
  PERIAPSE_PILOT_NONE,
  PERIAPSE_PILOT_FLYING,
  PERIAPSE_PILOT_SUCCEEDED,
  PERIAPSE_PILOT_FAILED
};

typedef struct PeriapsePilot {
  PeriapsePilotStatus status;
  /// The last thing that it has done, or why it has failed; empty at first. Valid until the next
  /// exclusive call.
  const char* remark;
} PeriapsePilot;

/// Exclusive. Replaces its plan. Nodes are only predicted, and never burn by themselves.
PERIAPSE_API PeriapseResult periapse_vessel_set_nodes(PeriapseVesselId vessel,
                                                      const PeriapseNode* nodes, size_t count);
/// In order of time, less those whose time has passed.
PERIAPSE_API PeriapseResult periapse_vessel_nodes(PeriapseVesselId vessel, PeriapseNode* nodes,
                                                  size_t capacity, size_t* count);
PERIAPSE_API PeriapseHorizon periapse_default_horizon(void);
/// Its future through its nodes, end to end; no patches if it is on the ground.
PERIAPSE_API PeriapseResult periapse_vessel_predict(PeriapseVesselId vessel,
                                                    const PeriapseHorizon* horizon,
                                                    PeriapsePatch* patches, size_t capacity,
                                                    size_t* count);

/// Exclusive. Gives it a pilot for this trip, in place of any other. It flies as time advances.
PERIAPSE_API PeriapseResult periapse_vessel_fly(PeriapseVesselId vessel,
                                                const PeriapseItinerary* itinerary);
/// From `periapse_vessel_fly`, or from a scenario's mission. Docked vessels share their pilot.
PERIAPSE_API PeriapseResult periapse_vessel_pilot(PeriapseVesselId vessel, PeriapsePilot* pilot);
/// Exclusive. The controls stay as the pilot left them.
PERIAPSE_API PeriapseResult periapse_vessel_remove_pilot(PeriapseVesselId vessel);

// ---- Rendering ----------------------------------------------------------------------------------

typedef struct PeriapseNeighbour {
  PeriapseVesselId vessel;
  PeriapseVec3 position;  // m, of its centre of mass from the observer
} PeriapseNeighbour;

/// In the craft's frame.
typedef struct PeriapseVertex {
  float position[3];  // m
  float normal[3];    // unit
  PeriapseColour colour;
  uint8_t luminosity;  // from 0, lit only from outside, to 255, glowing
} PeriapseVertex;

typedef struct PeriapseRay {
  PeriapseVec3 origin;     // m from the observer
  PeriapseVec3 direction;  // of any length but 0
  double range;            // m; it may be infinite
  PeriapseVesselId ignored;
} PeriapseRay;

typedef struct PeriapseRayContact {
  PeriapseVesselId vessel;  // null if the ray meets nothing
  PeriapsePartId part;
  double distance;     // m
  PeriapseVec3 point;  // m from the observer
} PeriapseRayContact;

/// A pinhole camera.
typedef struct PeriapseCamera {
  PeriapseVec3 eye;     // m from the observer
  PeriapseVec3 target;  // likewise
  PeriapseVec3 up;      // z by default
  double vertical_fov;  // rad; 45 degrees by default
  double near_plane;    // m; 0.5 by default
  int32_t width;        // px; 1920 by 1080 by default
  int32_t height;
} PeriapseCamera;

/// Each conic is drawn round its body as that lies now.
typedef struct PeriapseLineRequest {
  PeriapseObserver observer;
  PeriapseCamera camera;
  const PeriapseVesselId* vessels;
  size_t vessel_count;
  const PeriapseBodyId* bodies;
  size_t body_count;
  PeriapseHorizon horizon;  // for each vessel; by default its present patch alone
  double tolerance;         // px that a line may be from the true conic; 0.25 by default
  double margin;            // px kept beyond the edges of the screen, for wide lines
} PeriapseLineRequest;

typedef struct PeriapseLineVertex {
  float x;      // px from the left edge
  float y;      // px from the top edge
  float depth;  // m along the line of sight
} PeriapseLineVertex;

/// One unbroken visible stretch of a conic, in the direction of travel.
typedef struct PeriapseLineRun {
  uint32_t curve;  // an index in the request's vessels, and past their end, in its bodies
  uint32_t patch;  // of that vessel's trajectory, from 0
  uint32_t first;  // in the vertices
  uint32_t count;  // at least two
} PeriapseLineRun;

/// Two of the caller's buffers. If either count is over its capacity, grow it and call again.
typedef struct PeriapseLines {
  PeriapseLineVertex* vertices;
  size_t vertex_capacity;
  size_t vertex_count;
  PeriapseLineRun* runs;
  size_t run_capacity;
  size_t run_count;
} PeriapseLines;

/// At its centre of mass.
PERIAPSE_API PeriapseResult periapse_vessel_observer(PeriapseVesselId vessel,
                                                     PeriapseObserver* observer);
/// Of the craft's frame at the present time, which may lie between two steps.
PERIAPSE_API PeriapseResult periapse_vessel_pose(PeriapseVesselId vessel,
                                                 const PeriapseObserver* observer,
                                                 PeriapsePose* pose);
/// One part as it is now deployed, or with a null part, all of them: three vertices a triangle,
/// anticlockwise from outside. A circle has `segments` sides, from 3 to 4,096.
PERIAPSE_API PeriapseResult periapse_vessel_triangulate(PeriapseVesselId vessel,
                                                        PeriapsePartId part, uint32_t segments,
                                                        PeriapseVertex* vertices, size_t capacity,
                                                        size_t* count);
/// The vessels whose centres are within `radius` m, nearest first.
PERIAPSE_API PeriapseResult periapse_world_neighbours(PeriapseWorldId world,
                                                      const PeriapseObserver* observer,
                                                      double radius, PeriapseNeighbour* neighbours,
                                                      size_t capacity, size_t* count);
/// The first solid part of any vessel along a ray.
PERIAPSE_API PeriapseResult periapse_world_cast_ray(PeriapseWorldId world,
                                                    const PeriapseObserver* observer,
                                                    const PeriapseRay* ray,
                                                    PeriapseRayContact* contact);

/// It still needs an observer and an eye.
PERIAPSE_API PeriapseLineRequest periapse_default_line_request(void);
/// Exclusive, because it reuses its memory. Orbits as polylines on the screen.
PERIAPSE_API PeriapseResult periapse_world_orbit_lines(PeriapseWorldId world,
                                                       const PeriapseLineRequest* request,
                                                       PeriapseLines* lines);

// NOLINTEND(performance-enum-size, modernize-avoid-c-arrays)

#ifdef __cplusplus
}
#endif

#endif
