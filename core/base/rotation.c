#include "core/base/rotation.h"

#include "core/base/elementary.h"

static Quat quat_from_half_angle(Vec3 unit_axis, SineCosine half) {
    Vec3 vector = vec3_scale(unit_axis, (float)half.sine);
    return (Quat){vector.x, vector.y, vector.z, (float)half.cosine};
}

Quat quat_from_axis_angle(Vec3 unit_axis, float radians) {
    return quat_from_half_angle(unit_axis, exact_sincos((double)radians / 2));
}

// Shepperd's method: build on the largest component, so that nothing cancels.
Quat quat_from_matrix(Mat3 orthonormal) {
    Vec3 x = orthonormal.x, y = orthonormal.y, z = orthonormal.z;
    if (x.x + y.y + z.z > 0)
        return quat_normalize((Quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x >= y.y && x.x >= z.z)
        return quat_normalize((Quat){1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y});
    if (y.y >= z.z)
        return quat_normalize((Quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return quat_normalize((Quat){x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

Quat quat_between(Vec3 from, Vec3 to) {
    float w = 1 + vec3_dot(from, to);
    Vec3 axis = w < 1e-6f ? vec3_perpendicular(from) : vec3_cross(from, to);
    return quat_normalize((Quat){axis.x, axis.y, axis.z, w});
}

Vec3 quat_to_rotation_vector(Quat q) {
    Vec3 vector = q.w < 0 ? vec3_negate(quat_vector(q)) : quat_vector(q);
    float sine = vec3_length(vector);
    return vec3_scale(vector, sine > 1e-6f ? 2 * atan2_float(sine, fabsf(q.w)) / sine : 2);
}

Quat quat_from_euler(float pitch, float yaw, float roll) {
    Quat about_x = quat_from_half_angle(vec3(1, 0, 0), exact_sincos_degrees((double)pitch / 2));
    Quat about_y = quat_from_half_angle(vec3(0, -1, 0), exact_sincos_degrees((double)yaw / 2));
    Quat about_z = quat_from_half_angle(vec3(0, 0, 1), exact_sincos_degrees((double)roll / 2));
    return quat_mul(quat_mul(about_y, about_x), about_z);
}

static float degrees_towards(double y, double x) {
    return (float)(exact_atan2(y, x) * (180 / PI_DOUBLE));
}

Vec3 quat_to_euler(Quat q) {
    // The matrix's entries, in double and in a form that does not rely on the length being exactly 1.
    double x = (double)q.x, y = (double)q.y, z = (double)q.z, w = (double)q.w;
    double forward_x = 2 * (x * z + w * y), forward_y = 2 * (y * z - w * x), forward_z = w * w + z * z - x * x - y * y;
    double level = sqrt(forward_x * forward_x + forward_z * forward_z);
    float pitch = degrees_towards(-forward_y, level);
    // Looking straight up or down, yaw and roll are the same turn: call all of it yaw.
    if (level < 1e-6)
        return vec3(pitch, degrees_towards(2 * (x * z - w * y), w * w + x * x - y * y - z * z), 0);
    return vec3(pitch, degrees_towards(-forward_x, forward_z),
                degrees_towards(2 * (x * y + w * z), w * w + y * y - x * x - z * z));
}
