// What a mesh from a user amounts to: which triangles hang together, and which of those groups enclose a solid.
// Winding, repeated triangles, seams and small cracks make no difference.
#pragma once

#include "core/collision/shapes/shape.h"

// Vertices within about this share of the mesh's size are one.
#define SURVEY_WELDING 2e-5f

typedef struct {
    int32_t group;
    Vec3 corners[3];
    int32_t skin;      // triangles that hang together by edges which only two share, and are wound alike
    int32_t winding;   // how often the source has it wound this way, less the other way
    uint8_t rim_sides; // a bit for each side that no other triangle shares
    Vec3 hole_middle;  // of the rim that those are on
    uint64_t leak;     // the sum of its other sides' hashes, which cancel where an edge is run both ways
} SurveyTriangle;

typedef struct {
    bool is_solid;
    bool is_cavity;        // in another group's solid; weigh_mesh finds that
    bool is_crossed_oddly; // by the ray being followed
    int32_t triangle_count;
    double area, hole_area;
} SurveyGroup;

typedef struct {
    Shape mesh; // of `triangles`, in the same order
    ARRAY(SurveyTriangle) triangles;
    ARRAY(SurveyGroup) groups;
    int32_t skin_count;
    Bounds bounds;
    float size; // the diagonal of the bounds
} Survey;

// `source` is a SHAPE_MESH or a SHAPE_HEIGHTFIELD. Free the survey, which starts zeroed, whatever the result.
ShapeError survey_mesh(Survey *survey, const Shape *source);
bool survey_is_inside(Survey *survey, Vec3 point);
// As if one group were not there.
bool survey_is_inside_others(Survey *survey, Vec3 point, int32_t group);
void survey_free(Survey *survey);
