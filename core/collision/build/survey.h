// What a mesh from a user amounts to: which triangles hang together, and which of those groups enclose a solid.
// Winding, repeated triangles, seams and small cracks make no difference.
#pragma once

#include "core/collision/shapes/shape.h"

typedef struct {
    int32_t group;
    Vec3 corners[3];
} SurveyTriangle;

typedef struct {
    bool is_solid;
    bool is_crossed_oddly; // by the ray being followed
    double area, hole_area;
} SurveyGroup;

typedef struct {
    Shape mesh; // of `triangles`, in the same order
    ARRAY(SurveyTriangle) triangles;
    ARRAY(SurveyGroup) groups;
    Bounds bounds;
    float size; // the diagonal of the bounds
} Survey;

// `source` is a SHAPE_MESH or a SHAPE_HEIGHTFIELD. Free the survey, which starts zeroed, whatever the result.
ShapeError survey_mesh(Survey *survey, const Shape *source);
bool survey_is_inside(Survey *survey, Vec3 point);
void survey_free(Survey *survey);
