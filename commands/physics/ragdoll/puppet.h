// Keeps a model and the ragdoll that was made from it together. At full drive the bodies are kinematic and go where the
// bones are. Otherwise the ragdoll holds the bones and puts them where the bodies are, while the animation goes on unseen
// as the muscles' target. The world is changed only by public commands and before a step, so a log holds it all.
#pragma once

#include "commands/physics/world.h"

void puppet_set_drive(Ragdoll *ragdoll, float drive);
// Gives the bones back to the animation.
void puppet_let_go(const Ragdoll *ragdoll);

// `seconds` is the time that is about to pass, in steps of length `step`.
void puppets_before_step(PhysicsWorld *world, float seconds, float step);
void puppets_after_step(const PhysicsWorld *world);
