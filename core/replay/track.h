// The pose track: where every body and wheel was after each step, to 1 mm and 0.1 degree, and that step's events. It lets a log
// be watched without being simulated. Each number is stored as its difference from a straight-line prediction, and a
// body that has not moved costs nothing.
#pragma once

#include "core/dynamics/world.h"
#include "core/replay/track_softs.h"

enum { TRACK_CHANNELS = 7 }; // x, y and z, then the quaternion's x, y, z and w

typedef struct {
    int64_t value[TRACK_CHANNELS];
    int64_t change[TRACK_CHANNELS]; // in the step before; all 0 unless it moved then
    bool is_known;
} TrackedBody;

// By the ids that the log uses.
typedef ARRAY(TrackedBody) TrackList;

// What is tracked besides bodies, each in up to as many channels. The numbers are stored in files.
typedef enum { TRACK_WHEELS, TRACK_VEHICLES, TRACK_EXTRA_COUNT } TrackExtra;
// Blocks in the forms of track_softs.h, which are numbered along with those.
typedef enum { TRACK_BREAKS = 16, TRACK_PARTICLES } TrackBlock;

// One world's predictions. Writer and reader reset theirs at the same places.
typedef struct {
    TrackList bodies, extras[TRACK_EXTRA_COUNT];
    ParticleTrack particles;
} Track;

void track_reset(Track *track);
void track_free(Track *track);

// Writes the step that has just run. Its events are those from `first_event` on.
void track_put_step(Track *track, ByteWriter *out, const World *world, int32_t first_event);

// Takes one step, whose ids must be below the world's counts plus `spare`, and gives its events to track_take_event.
bool track_take_step(Track *track, ByteReader *in, const World *world, int32_t spare, ByteReader *events);
// The same, for a reader that wants only the events.
ByteReader track_skip_poses(ByteReader *in);
// A block of the step that `in` is at. It is empty if there is none.
ByteReader track_find_block(ByteReader in, TrackBlock wanted);
// The event's objects have only their ids, which are not yet checked.
Event track_take_event(ByteReader *events);
Pose tracked_pose(const TrackedBody *body);
// These two write what the track knows, and leave the rest. The first returns the id of the wheel's ground, unchecked.
int64_t tracked_wheel(const TrackedBody *tracked, const World *world, struct Wheel *wheel);
void tracked_vehicle(const TrackedBody *tracked, struct Vehicle *vehicle);
