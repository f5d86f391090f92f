#include "display/headset/pose.h"

/* Single precision leaves a quaternion a little off unit length, which a long grab would add up. */
struct transform pose_transform(XrPosef pose)
{
    double turn[4] = {pose.orientation.x, pose.orientation.y, pose.orientation.z, pose.orientation.w};
    double length = hypot(hypot(turn[0], turn[1]), hypot(turn[2], turn[3]));
    for (int i = 0; i < 4 && length > 0; i++)
        turn[i] /= length;
    return transform_pose(turn, vec3_of(pose.position.x, pose.position.y, pose.position.z));
}

XrPosef pose_of(const struct transform *transform)
{
    const vec3 *a = transform->axis, at = transform->origin;
    /* Each row is the quaternion times four times one of its parts. The row of the largest part is the most precise. */
    const double rows[4][4] = {
        {1 + a[0].x - a[1].y - a[2].z, a[0].y + a[1].x, a[2].x + a[0].z, a[1].z - a[2].y},
        {a[0].y + a[1].x, 1 - a[0].x + a[1].y - a[2].z, a[1].z + a[2].y, a[2].x - a[0].z},
        {a[2].x + a[0].z, a[1].z + a[2].y, 1 - a[0].x - a[1].y + a[2].z, a[0].y - a[1].x},
        {a[1].z - a[2].y, a[2].x - a[0].z, a[0].y - a[1].x, 1 + a[0].x + a[1].y + a[2].z},
    };
    int best = 0;
    for (int i = 1; i < 4; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    const double *row = rows[best], length = 2 * sqrt(row[best]);
    return (XrPosef){
        {(float)(row[0] / length), (float)(row[1] / length), (float)(row[2] / length), (float)(row[3] / length)},
        {(float)at.x, (float)at.y, (float)at.z}};
}

bool pose_locate(XrSpace space, XrSpace base, XrTime time, struct transform *pose, bool *is_valid, struct error *err)
{
    const XrSpaceLocationFlags valid = XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_POSITION_VALID_BIT;
    XrSpaceLocation location = {.type = XR_TYPE_SPACE_LOCATION};
    if (!RUNTIME_CALL(err, xrLocateSpace, space, base, time, &location))
        return false;
    *is_valid = (location.locationFlags & valid) == valid;
    if (*is_valid)
        *pose = pose_transform(location.pose);
    return true;
}
