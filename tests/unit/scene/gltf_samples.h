// glTF files for tests, written in the scratch folder. In their JSON an apostrophe stands for a quote.
#pragma once

#include "core/base/memory.h"
#include "tests/unit/scene/model_samples.h"

// The accessors of every sample, which make a square that fills the stage's screen. A test's own come after them.
#define SQUARE "'attributes':{'POSITION':0,'TEXCOORD_0':1},'indices':2"
#define SQUARE_WITH(attributes) "'attributes':{'POSITION':0," attributes "},'indices':2"

// Any member may be NULL.
typedef struct {
    const char *primitive; // its members, in place of SQUARE
    const char *material;  // its members. Texture 0 has image 0, "a b.png", and sampler 0
    const char *sampler;   // its members
    const char *accessors; // more, from 3 on. View 1 is all that `binary` holds
    const char *stride;    // of that view
    const char *top;       // members in place of the one node and its scene
    const char *image;     // its members
} GltfSample;

const char *gltf_sample_text(GltfSample sample);
// Returns the path of a .gltf file.
const char *write_gltf_sample(GltfSample sample);
const char *write_json(const char *name, const char *text);
// A full ambient light, a blue background, and a picture that is red on its left and green on its right.
void gltf_test_begin(void);
