// The constants that shape how vehicles drive. Changing one changes the simulation version. Forces are given as the
// acceleration that they give the chassis, in m/s², so that they hold at any mass.
#pragma once

#include "core/dynamics/tuning.h"

// The gravity that engines, brakes and springs are sized for, whatever the world's is.
#define STANDARD_GRAVITY 9.81f
// Ground of this friction gives a tyre its stated grip.
#define USUAL_FRICTION 0.6f

// The least that settings may be.
#define LEAST_TRAVEL 0.001f
#define LEAST_SUSPENSION_HERTZ 0.1f
#define LEAST_GEAR_RATIO 0.001f

// Suspension

// A wheel travels this share of its radius each way, but no more than the second share of the wheelbase.
#define TRAVEL_PER_RADIUS 0.5f
#define TRAVEL_PER_WHEELBASE 0.1f
// Its load compresses its spring by this share of that travel. A car's wheel of 0.65 m then has 1.5 Hz.
#define SAG_SHARE 0.65f
#define DEFAULT_SUSPENSION_DAMPING 0.55f
#define DEFAULT_ANTI_ROLL 0.5f
// Wheels are on one axle if they are less far apart lengthwise than this share of their distance across.
#define AXLE_SKEW 0.25f
// No wheel is sprung for less than this part of an even share of the weight.
#define LEAST_LOAD_SHARE 0.1f
// A spring that is still loaded at the end of its travel lets go over this share of the travel.
#define TOP_OUT_SHARE 0.1f
// A damper's valve opens at this many times the wheel's load at rest, so that a sharp bump does not throw the chassis.
#define DAMPER_LIMIT 4.0f
// A wheel that is pressed past its travel is pushed back at this rate a second, and no faster than so many m/s.
#define BUMP_STOP_RATE 20.0f
#define BUMP_STOP_SPEED 1.0f
// A substep starts from no more than this many times the load at rest. The rest was a landing, which is over.
#define WARM_LOAD_LIMIT 8.0f
// A surface is a wall, and no ground, if the cosine between its normal and the chassis's up is below this.
#define WALL_COSINE 0.25f

// Tyres

// The slip, as a share of the speed, at which a tyre has all its grip. Those ahead of the centre of mass are softer
// across, and those behind it grip more, so that a vehicle runs wide at the limit instead of spinning.
#define PEAK_SLIP_ALONG 0.08f
#define PEAK_SLIP_ACROSS 0.09f
#define FRONT_PEAK_SLIP_ACROSS 0.13f
#define REAR_GRIP_ACROSS 1.2f
#define TRACK_GRIP_ACROSS 0.8f
// A small force takes this share of the slip that a straight line to the peak would give.
#define INITIAL_SLIP_SHARE 0.6f
// Grip falls by this share for each further load at rest that a tyre bears, down to the second share.
#define LOAD_SENSITIVITY 0.1f
#define LEAST_LOADED_GRIP 0.8f
// A full skid loses this share of the grip. It is a slip past the peak by so many m/s, plus this share of the speed.
#define SKID_GRIP_LOSS 0.2f
#define FULL_SKID_SPEED 1.5f
#define FULL_SKID_SHARE 0.15f
// In m/s: slower than this, a tyre holds as if it stood.
#define STANDING_SPEED 0.05f
// A wheel's inertia, as a mass at its rim, over the mass that it carries.
#define RIM_MASS_SHARE 0.04f
// All of a tyre's grip may take no more than this share of the load off the wheels on the other side, or at the other
// end. On a taller vehicle its force acts above the ground, as it does through a high roll centre.
#define GREATEST_LOAD_TRANSFER 0.55f
// A bike that leans is also swung round by that, so it has less.
#define BIKE_LOAD_TRANSFER 0.25f

// Engine and gears

#define DEFAULT_MAX_RPM 6500.0f
// In W/kg: the peak torque times the greatest spin.
#define ENGINE_POWER 78.0f
// These are shares of the greatest rpm. Torque falls from its peak by TORQUE_FALL times the square of the difference.
#define IDLE_SHARE 0.13f
#define PEAK_TORQUE_SHARE 0.6f
#define TORQUE_FALL 1.2f
// At full throttle the engine turns at least this fast, and a converter multiplies its torque while the wheels lag.
#define LAUNCH_SHARE 0.45f
#define CONVERTER_GAIN 0.6f
// In greatest rpm a second: how fast the note can change.
#define REV_RATE 2.5f
// Of the peak torque, at the greatest rpm with no throttle.
#define ENGINE_BRAKING 0.2f
enum { DEFAULT_GEAR_COUNT = 5 };
// In m/s, at the greatest rpm: reverse, first gear, and what each gear adds.
#define REVERSE_TOP_SPEED 11.0f
#define FIRST_TOP_SPEED 14.0f
#define TOP_SPEED_PER_GEAR 10.5f
// A tracked vehicle's speeds and power are this share of those.
#define TRACKED_SPEED_SHARE 0.35f
// The gearbox changes up at this share of the greatest rpm with no throttle, and at the second with all of it. It
// changes down when the lower gear would stay below the third share of that.
#define EASY_SHIFT_SHARE 0.55f
#define HARD_SHIFT_SHARE 0.96f
#define DOWNSHIFT_SHARE 0.8f
// In seconds: a change cuts the torque for the first, and the gearbox makes no other within the second.
#define SHIFT_TIME 0.15f
#define LEAST_TIME_IN_GEAR 0.5f
#define DEFAULT_DIFFERENTIAL_LOCK 0.5f

// Brakes and resistance

#define BRAKE_DECELERATION 10.5f
#define HANDBRAKE_DECELERATION 10.0f
#define ROLLING_DECELERATION 0.12f
// In 1/m: the air slows it by this times the square of its speed.
#define AIR_DRAG 0.00035f
// In m/s. Below the first a vehicle may change direction, and parks if it has no throttle. It stays parked unless
// something gives it the second.
#define PARKING_SPEED 0.5f
#define UNPARKING_SPEED 4.0f
// Anti-lock and traction control use this share of the grip that cornering leaves, and take it to leave at least the second.
#define ASSIST_GRIP_SHARE 0.9f
#define LEAST_GRIP_LEFT 0.6f

// Steering

#define DEFAULT_STEERING_ANGLE 0.6f
// In full locks a second, with the assist: away from the middle, and back to it.
#define STEERING_RATE 4.0f
#define CENTRING_RATE 7.0f
// A bike has to lean first, and is steered at this share of those.
#define BIKE_STEERING_SHARE 0.4f
// The assist steers no more than would use this share of the grip, plus so many radians for the tyres' slip.
#define CORNERING_GRIP_SHARE 0.9f
#define BIKE_CORNERING_GRIP_SHARE 0.7f
#define TRACK_CORNERING_GRIP_SHARE 0.55f
#define STEERING_SLIP_ALLOWANCE 0.055f
// In radians a second: how fast tracks turn a vehicle on the spot. They may use this force on each side to do it.
#define TRACKED_TURN_RATE 1.2f
#define TRACK_STEERING_FORCE 7.0f
// They turn into a slide at this rate a second.
#define TRACK_SLIDE_RATE 2.0f
// A bike's rider aims for the lean that balances the turn, up to the first in radians, and gives up beyond the second.
#define GREATEST_LEAN 0.9f
#define FALLEN_LEAN 1.3f
// The rider leans and balances at these multiples of the rate at which the bike would topple.
#define LEANING_RATE 2.0f
#define BALANCING_RATE 4.0f
