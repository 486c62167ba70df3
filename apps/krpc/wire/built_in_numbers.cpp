// Made by tools/make_krpc_numbers.py from kRPC at 9592a0e8.
#include "wire/numbering.hpp"

std::string_view periapse::krpc::built_in_numbers() {
  return R"(
#1 KRPC GetClientID GetClientName GetStatus GetServices AddStream StartStream SetStreamRate
  RemoveStream AddEvent Clients GameScene= CurrentGameScene Paused=
Expression: ConstantDouble ConstantFloat ConstantInt ConstantBool ConstantString Call Equal NotEqual
  GreaterThan GreaterThanOrEqual LessThan LessThanOrEqual And Or ExclusiveOr Not Add Subtract
  Multiply Divide Modulo Power LeftShift RightShift Cast Parameter Function Invoke CreateTuple
  CreateList CreateSet CreateDictionary ToList ToSet Get Count Sum Max Min Average Select Where
  Contains Aggregate AggregateWithSeed Concat OrderBy All Any
Type: Double Float Int Bool String
#2 SpaceCenter ClearTarget LaunchableVessels LaunchVessel LaunchVesselFromVAB LaunchVesselFromSPH
  Save Load Quicksave Quickload CanRevertToLaunch RevertToLaunch TransferCrew CanRailsWarpAt WarpTo
  TransformPosition TransformDirection TransformRotation TransformVelocity RaycastDistance
  RaycastPart CreateKerbal GetKerbal LoadSpaceCenter Screenshot GameMode Expansions Science Funds
  Reputation ActiveVessel= Vessels LaunchSites Bodies TargetBody= TargetVessel= TargetDockingPort=
  WaypointManager ContractManager AlarmManager Editor Camera UIVisible= Navball= AltimeterMode= UT G
  WarpMode WarpRate WarpFactor RailsWarpFactor= PhysicsWarpFactor= MaximumRailsWarpFactor
  FARAvailable RealFuelsAvailable MapFilter=
Alarm: Remove ID Type Title= Description= Time= TimeUntil EventOffset= Vessel Node= OriginBody=
  DestinationBody= WarpAction= MessageAction= PlaySound= DeleteOnDismiss= Triggered Actioned
AlarmManager: AlarmsWithType AlarmWithName AddAlarm AddVesselAlarm AddApoapsisAlarm
  AddPeriapsisAlarm AddManeuverNodeAlarm AddSOIAlarm AddTransferWindowAlarm Alarms
AutoPilot: Reset TargetPitchAndHeading SetDirectionAndUp Wait SAS= SASMode= Engaged= ShowInfoUI=
  ReferenceFrame= TargetPitch= TargetHeading= TargetRoll= UpReference= TargetDirection=
  TargetRotation= CurrentTargetPitch CurrentTargetHeading CurrentTargetRoll CurrentTargetDirection
  CurrentTargetRotation StoppingAngleThreshold= StoppingVelocityThreshold= Error AttitudeError
  PitchError HeadingError RollError CurrentError CurrentAttitudeError CurrentPitchError
  CurrentHeadingError CurrentRollError RollStartAngle= RollEngageAngle= MaxAngularVelocity=
  PitchYawAttenuationAngle= RollAttenuationAngle= AutoTune= TimeToPeak= SoftStartTime=
  TargetSmoothingTime= Overshoot= PitchPIDGains= RollPIDGains= YawPIDGains= PitchYawRateFilterMode=
  RollRateFilterMode= PitchYawOscillationFrequency= RollOscillationFrequency= OscillationNotchQ=
  OscillationBandwidthFloorMode= OscillationBandwidthFloor= OscillationFeedforwardMode=
  OscillationOutputFilterMode= PitchYawControlOscillation RollControlOscillation OscillationLevel
  PitchYawOscillationLatched RollOscillationLatched PitchYawOscillationDetectedFrequency
  RollOscillationDetectedFrequency DiagnosticLogging= DiagnosticLog
Camera: NextCamera PreviousCamera Mode= Pitch= Heading= Distance= FoV= MinPitch MaxPitch MinDistance
  MaxDistance DefaultDistance MaxFoV MinFoV DefaultFoV FocussedBody= FocussedVessel= FocussedNode=
  FocussedCrewMember=
CelestialBody: SurfaceHeight BedrockHeight MSLPosition SurfacePosition BedrockPosition
  PositionAtAltitude MSLNormal SurfaceNormal BedrockNormal LatitudeAtPosition LongitudeAtPosition
  AltitudeAtPosition AtmosphericDensityAtPosition TemperatureAt DensityAt PressureAt BiomeAt
  Position Velocity Rotation Direction AngularVelocity Name Satellites Mass GravitationalParameter
  SurfaceGravity RotationalPeriod RotationalSpeed RotationAngle InitialRotation EquatorialRadius
  SphereOfInfluence Orbit IsStar HasSolidSurface HasAtmosphere AtmosphereDepth HasAtmosphericOxygen
  Biomes FlyingHighAltitudeThreshold SpaceHighAltitudeThreshold ReferenceFrame
  NonRotatingReferenceFrame OrbitalReferenceFrame
ClosestApproach: Position TargetPosition Velocity TargetVelocity RelativePosition RelativeVelocity
  UT TimeTo Distance RelativeSpeed Vessel Body TargetVessel TargetBody
CommLink: Type SignalStrength Start End
CommNode: Name IsHome IsControlPoint IsVessel Vessel
Comms: CanCommunicate CanTransmitScience SignalStrength SignalDelay Power ControlPath
Contract: Cancel Accept Decline Type Title Description Notes Synopsis Keywords State Active Failed
  Seen Read CanBeCanceled CanBeDeclined CanBeFailed FundsAdvance FundsCompletion FundsFailure
  ReputationCompletion ReputationFailure ScienceCompletion Parameters DateAccepted DateDeadline
  DateExpire DateFinished
ContractManager: Types AllContracts ActiveContracts OfferedContracts CompletedContracts
  FailedContracts
ContractParameter: Title Notes Children Completed Failed Optional FundsCompletion FundsFailure
  ReputationCompletion ReputationFailure ScienceCompletion
Control: ActivateNextStage GetActionGroup SetActionGroup ToggleActionGroup GetActionGroupActions
  AddNode RemoveNodes GrabLadder ReleaseLadder Board State Source SAS= SASMode= SpeedMode= RCS=
  ReactionWheels= EngineGimbals= ThrustReversers= AeroSurfaces= Gear= Legs= Wheels= Lights= Brakes=
  Antennas= CargoBays= Intakes= Parachutes= Radiators= ResourceHarvesters= ResourceHarvestersActive=
  SolarPanels= Abort= Throttle= InputMode= Pitch= Yaw= Roll= PitchTrim= YawTrim= RollTrim= Forward=
  Up= Right= WheelThrottle= WheelSteering= CustomAxis01= CustomAxis02= CustomAxis03= CustomAxis04=
  CurrentStage StageLock= Nodes Ladder Airlock
CrewMember: EVA Name= Type OnMission Courage= Stupidity= Experience= Badass= Veteran= Trait Gender
  RosterStatus Part SuitType= CareerLogFlights CareerLogTypes CareerLogTargets
Editor: LoadVessel LaunchVessel Facility Vessel DeltaVBody= DeltaVAltitude= DeltaVSituation=
EditorVessel: CenterOfMass StageAt DecoupleStageAt Name= Description= Facility Size Mass DryMass
  MomentOfInertia InertiaTensor Cost CrewCapacity Parts Resources DeltaVReady Stages DecoupleStages
  DeltaV VacuumDeltaV SeaLevelDeltaV BurnTime
Flight: SimulateAerodynamicForceAt SimulateAerodynamicWrenchAt SimulateAerodynamicTorqueAt GForce
  MeanAltitude SurfaceAltitude BedrockAltitude Elevation Latitude Longitude SurfaceNormal Velocity
  Speed HorizontalSpeed VerticalSpeed Acceleration CenterOfMass Rotation Direction Pitch Heading
  Roll Prograde Retrograde SurfacePrograde SurfaceRetrograde Normal AntiNormal Radial AntiRadial
  AtmosphereDensity DynamicPressure StaticPressureAtMSL StaticPressure AerodynamicForce
  AerodynamicTorque Lift SideForce Drag AerodynamicAcceleration LiftAcceleration DragAcceleration
  SpeedOfSound Mach ReynoldsNumber TrueAirSpeed EquivalentAirSpeed TerminalVelocity AngleOfAttack
  SideslipAngle TotalAirTemperature StaticAirTemperature StallFraction DragCoefficient
  LiftCoefficient BallisticCoefficient ThrustSpecificFuelConsumption
LaunchSite: Name Body EditorFacility
Node: BurnVector RemainingBurnVector Remove Position Rotation Direction Prograde= Normal= Radial=
  DeltaV= RemainingDeltaV UT= TimeTo Orbit ReferenceFrame OrbitalReferenceFrame
Orbit: CreateFromPositionAndVelocity CreateFromOrbitalElements ReferencePlaneNormal
  ReferencePlaneDirection MeanAnomalyAtUT RadiusAtTrueAnomaly TrueAnomalyAtRadius TrueAnomalyAtUT
  UTAtTrueAnomaly EccentricAnomalyAtUT OrbitalSpeedAt RadiusAt PositionAt VelocityAt
  NextClosestApproach ClosestApproaches TimeOfClosestApproach DistanceAtClosestApproach
  ListClosestApproaches TrueAnomalyAtAN TrueAnomalyAtDN RelativeInclination Body ReferenceFrame
  OrbitalReferenceFrame Apoapsis Periapsis ApoapsisAltitude PeriapsisAltitude SemiMajorAxis
  SemiMinorAxis Radius Speed Period TimeToApoapsis TimeToPeriapsis Eccentricity Inclination
  LongitudeOfAscendingNode ArgumentOfPeriapsis MeanAnomalyAtEpoch Epoch MeanAnomaly EccentricAnomaly
  TrueAnomaly NextOrbit TimeToSOIChange OrbitalSpeed OrbitalEnergy
ReferenceFrame: CreateRelative CreateHybrid
Resource: Name Part Max Amount Density FlowMode Enabled=
ResourceTransfer: Start Cancel Complete Amount
Resources: WithResource HasResource Max Amount Density FlowMode All Names Enabled=
Stage: Resources Number Parts DeltaV VacuumDeltaV SeaLevelDeltaV Thrust VacuumThrust SeaLevelThrust
  TWR VacuumTWR SeaLevelTWR SpecificImpulse VacuumSpecificImpulse SeaLevelSpecificImpulse BurnTime
  StartMass EndMass DryMass FuelMass
Vessel: Recover Terminate Flight ResourcesInDecoupleStage StageAt DecoupleStageAt AvailableThrustAt
  MaxThrustAt AvailableAccelerationAt MaxAccelerationAt SpecificImpulseAt Position BoundingBox
  Velocity Rotation Direction AngularVelocity Name= Type= Situation Loaded Packed PhysicsRange=
  Recoverable MET Biome Orbit Control Comms AutoPilot CrewCapacity CrewCount Crew Resources Stages
  DecoupleStages DeltaV VacuumDeltaV SeaLevelDeltaV BurnTime Parts Mass DryMass Thrust
  AvailableThrust MaxThrust MaxVacuumThrust Acceleration AvailableAcceleration MaxAcceleration
  MaxVacuumAcceleration SpecificImpulse VacuumSpecificImpulse KerbinSeaLevelSpecificImpulse
  MomentOfInertia InertiaTensor AvailableTorque AvailableReactionWheelTorque AvailableRCSTorque
  AvailableRCSForce AvailableRCSAcceleration AvailableEngineTorque AvailableControlSurfaceTorque
  AvailableOtherTorque AvailableAngularAcceleration AvailableReactionWheelAngularAcceleration
  AvailableRCSAngularAcceleration AvailableEngineAngularAcceleration
  AvailableControlSurfaceAngularAcceleration AvailableOtherAngularAcceleration ReferenceFrame
  OrbitalReferenceFrame SurfaceReferenceFrame SurfaceVelocityReferenceFrame OrbitSpeedReferenceFrame
  SurfaceSpeedReferenceFrame TargetSpeedReferenceFrame
Waypoint: Remove Body= Name= Color= Icon= Latitude= Longitude= MeanAltitude= SurfaceAltitude=
  BedrockAltitude= NearSurface Grounded Index Clustered HasContract Contract
WaypointManager: AddWaypoint AddWaypointAtAltitude Waypoints Icons Colors
ActionGroupAction: Part Module Name Id
Antenna: Transmit Cancel Part State Deployable Deployed= CanTransmit AllowPartial= Power Combinable
  CombinableExponent PacketInterval PacketSize PacketResourceCost
CargoBay: Part State Open=
ConfigNode: HasValue GetValue GetValues HasNode GetNode GetNodes Name Values Nodes
ControlSurface: Part PitchEnabled= YawEnabled= RollEnabled= AuthorityLimiter= Inverted= Deployed=
  DeflectionOverride= Deflection= SurfaceArea AvailableTorque
Decoupler: Decouple Part Decoupled Staged Impulse IsOmniDecoupler AttachedPart
DockingPort: Undock Position Direction Rotation Part State DockedPart ReengageDistance HasShield
  Shielded= CanRotate MaximumRotation MinimumRotation RotationTarget= RotationLocked= ReferenceFrame
Engine: AvailableThrustAt MaxThrustAt SpecificImpulseAt ToggleMode ToggleThrustReversal Part Active=
  Thrust AvailableThrust MaxThrust MaxVacuumThrust ThrustLimit= Thrusters SpecificImpulse
  VacuumSpecificImpulse KerbinSeaLevelSpecificImpulse PropellantNames Propellants PropellantRatios
  HasFuel Flameout Throttle= ThrottleLocked IndependentThrottle= CanRestart CanShutdown HasModes
  Mode= Modes AutoModeSwitch= Gimballed GimbalRange GimbalLocked= GimbalLimit= GimbalOverride=
  GimbalActuation= AvailableTorque CanReverseThrust ThrustReversed= HasRealFuels Ignitions
  IgnitionResources HasUllage PropellantStability PropellantReliability PressureFed HasFeedPressure
Experiment: Run Transmit Dump Reset Part Name Title Inoperable Deployed Rerunnable HasData Data
  Available Biome ScienceSubject
Fairing: Jettison Part Jettisoned
Force: Remove Part ForceVector= Position= ReferenceFrame=
Intake: Part Open= Speed Flow Area
LaunchClamp: Release Part
Leg: Part State Deployable Deployed= IsGrounded
Light: Part Active= Color= Blink= BlinkRate= PowerUsage
Module: HasField HasFieldWithId GetField GetFieldById SetFieldInt SetFieldIntById SetFieldFloat
  SetFieldFloatById SetFieldString SetFieldStringById SetFieldBool SetFieldBoolById ResetField
  ResetFieldById HasEvent HasEventWithId TriggerEvent TriggerEventById HasAction HasActionWithId
  SetAction SetActionById Name Part Config FieldList EventList ActionList Fields FieldsById Events
  EventsById Actions ActionsById
Parachute: Deploy Arm Cut Part Deployed Armed State DeployAltitude= DeployMinPressure= SafeState
Part: Position CenterOfMass BoundingBox Direction Velocity Rotation Lift Drag AddForce
  InstantaneousForce Name Title Config Tag= FlagURL= Highlighted= HighlightColor= Cost Vessel Parent
  Children AxiallyAttached RadiallyAttached Stage DecoupleStage Massless Mass DryMass Shielded
  DynamicPressure ImpactTolerance Temperature SkinTemperature MaxTemperature MaxSkinTemperature
  ThermalMass ThermalSkinMass ThermalResourceMass ThermalInternalFlux ThermalConductionFlux
  ThermalConvectionFlux ThermalRadiationFlux ThermalSkinToInternalFlux Resources CrewCapacity Crew
  AvailableSeats Crossfeed IsFuelLine FuelLinesFrom FuelLinesTo Modules Antenna CargoBay
  ControlSurface Decoupler DockingPort ResourceDrain Engine Experiment Experiments Fairing Intake
  Leg LaunchClamp Light Parachute Radiator RCS ReactionWheel ResourceConverter ResourceHarvester
  Sensor SolarPanel Wheel RoboticController RoboticHinge RoboticPiston RoboticRotation RoboticRotor
  MomentOfInertia InertiaTensor ReferenceFrame CenterOfMassReferenceFrame set_Glow AutoStrutMode
  HasRealFuelsTank HighlyPressurized BoiloffRate
PartAction: Module Name GuiName set_Activated
PartEvent: Trigger Module Name GuiName Visible Active
PartField: Reset Module Name GuiName Visible Type Value= BoolValue= IntValue= FloatValue=
  DoubleValue=
Parts: WithName WithTitle WithTag WithModule InStage InDecoupleStage ModulesWithName All Root
  Controlling= Antennas ControlSurfaces CargoBays Decouplers DockingPorts Engines Experiments
  Fairings Intakes Legs LaunchClamps Lights Parachutes Radiators RCS ReactionWheels
  ResourceConverters ResourceHarvesters Sensors SolarPanels Wheels RoboticControllers RoboticHinges
  RoboticPistons RoboticRotations RoboticRotors ResourceDrains
Propellant: Name CurrentAmount CurrentRequirement TotalResourceAvailable TotalResourceCapacity
  IgnoreForIsp IgnoreForThrustCurve DrawStackGauge IsDeprived Ratio
RCS: Part Active Enabled= PitchEnabled= YawEnabled= RollEnabled= ForwardEnabled= UpEnabled=
  RightEnabled= InputOverride= RotationOverride= TranslationOverride= AvailableTorque AvailableForce
  AvailableThrust MaxThrust MaxVacuumThrust ThrustLimit= Thrusters SpecificImpulse
  VacuumSpecificImpulse KerbinSeaLevelSpecificImpulse Propellants PropellantRatios HasFuel
Radiator: Part Deployable Deployed= State
ReactionWheel: Part Active= Broken AuthorityLimiter= AvailableTorque MaxTorque
ResourceConverter: Active Name Start Stop State StatusInfo Inputs Outputs Part Count
  ThermalEfficiency CoreTemperature OptimumCoreTemperature
ResourceDrain: SetResource CheckResource Start Stop Part AvailableResources DrainMode= MaxRate
  MinRate Rate=
ResourceHarvester: Part State Deployed= Active= ExtractionRate ThermalEfficiency CoreTemperature
  OptimumCoreTemperature
RoboticController: Play Stop HasPart Axes AddAxis AddKeyFrame ClearAxis Part Enabled= Playing
  Position= Length PlaySpeed
RoboticHinge: MoveHome Part TargetAngle= CurrentAngle MinAngle= MaxAngle= Rate= Damping= Locked=
  MotorEngaged= IsMoving
RoboticPiston: MoveHome Part TargetExtension= CurrentExtension MinExtension= MaxExtension= Rate=
  Damping= Locked= MotorEngaged= IsMoving
RoboticRotation: MoveHome Part TargetAngle= CurrentAngle MinAngle= MaxAngle= AllowFullRotation=
  Rate= Damping= Locked= MotorEngaged= IsMoving
RoboticRotor: Part TargetRPM= CurrentRPM Inverted= Locked= MotorEngaged= TorqueLimit= MaxTorque=
  BrakePercentage= IsMoving
ScienceData: DataAmount ScienceValue TransmitValue
ScienceSubject: Science ScienceCap IsComplete DataScale ScientificValue SubjectValue Title
Sensor: Part Active= Value
SolarPanel: Part Deployable Deployed= State EnergyFlow SunExposure
Thruster: ThrustPosition ThrustDirection InitialThrustPosition InitialThrustDirection GimbalPosition
  Part ThrustReferenceFrame Gimballed GimbalAngle
Wheel: Part State Radius Grounded HasBrakes Brakes= AutoFrictionControl= ManualFrictionControl=
  Deployable Deployed= Powered MotorEnabled= MotorInverted= MotorState MotorOutput
  TractionControlEnabled= TractionControl= DriveLimiter= Steerable SteeringEnabled=
  SteeringInverted= SteeringAngleAuto= SteeringAngleLimit= SteeringResponseTime= HasSuspension
  SuspensionSpringStrength SuspensionDamperStrength Broken Repairable Stress StressTolerance
  StressPercentage Deflection Slip
#3 Drawing AddLine AddDirection AddDirectionFromCom AddPolygon AddText AddNavballMarker Clear
Line: Remove Start= End= Color= Thickness= ReferenceFrame= Visible= Material=
NavballMarker: Remove AvailableIcons ReferenceFrame= Visible= Direction= Color= Icon= Size=
Polygon: Remove Vertices= Color= Thickness= ReferenceFrame= Visible= Material=
Text: AvailableFonts Remove Position= Rotation= Content= Font= Size= CharacterSize= Style=
  Alignment= LineSpacing= Anchor= Color= ReferenceFrame= Visible= Material=
#7 UI AddCanvas Message Clear StockCanvas
Button: Remove Text Clicked= Pressed Interactable= Color= Tooltip= RectTransform LayoutElement
  Visible=
Canvas: AddPanel AddText AddInputField AddSlider AddDropdown AddImage AddScrollView AddToggle
  AddToggleGroup AddButton Remove RectTransform LayoutElement Visible=
Dropdown: Remove Options= SelectedIndex= Changed= Interactable= Color= Tooltip= RectTransform
  LayoutElement Visible=
Image: SetPixels UpdatePixels Remove Content= Color= RectTransform LayoutElement Visible=
InputField: Remove Value= Text Placeholder ContentType= CharacterLimit= ReadOnly= Changed=
  Interactable= Color= Tooltip= RectTransform LayoutElement Visible=
Layout: Spacing= Padding= ChildAlignment= CellSize= Constraint= ConstraintCount=
LayoutElement: MinSize= PreferredSize= FlexibleSize= IgnoreLayout=
Panel: AddHorizontalLayout AddVerticalLayout AddGridLayout BringToFront AddPanel AddText
  AddInputField AddSlider AddDropdown AddImage AddScrollView AddToggle AddToggleGroup AddButton
  Remove Style= Color= Draggable= Layout SizeFitter RectTransform LayoutElement Visible=
RectTransform: Position= LocalPosition= Size= UpperRight= LowerLeft= set_Anchor AnchorMax=
  AnchorMin= Pivot= Rotation= Scale=
ScrollView: Remove Content Horizontal= Vertical= RectTransform LayoutElement Visible=
SizeFitter: HorizontalFit= VerticalFit=
Slider: Remove Value= Min= Max= Changed= Interactable= Color= Tooltip= RectTransform LayoutElement
  Visible=
Text: Remove AvailableFonts Content= Font= Size= Style= Alignment= LineSpacing= WordWrap= Color=
  RectTransform LayoutElement Visible=
Toggle: Remove Text Checked= Group= Changed= Interactable= Color= Tooltip= RectTransform
  LayoutElement Visible=
ToggleGroup: Remove Selected AllowSwitchOff= RectTransform LayoutElement Visible=
#12 Debug SetCircularOrbit SetOrbit SetLanded SetFlight SetPosition SetVelocity SetPitchHeadingRoll
  SetDirection ApplyRotation SetAngularVelocity FillAllResources FillResources UnlockTechnologyTree
  UpgradeFacilities MaxKerbalExperience InfinitePropellant= InfiniteElectricity= NoCrashDamage=
  UnbreakableJoints= IgnoreMaxTemperature= AllowPartClipping= NonStrictAttachmentOrientation=
  IgnoreKerbalInventoryLimits= IgnoreEVAConstructionMassLimit= IgnoreAgencyMindsetOnContracts=
  PauseOnVesselUnpack= BiomesVisible= GravityMultiplier= Funds= Science= Reputation=
)";
}
