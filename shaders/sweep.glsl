// One invocation for each item of a long list, which is worked through in slices.

layout(local_size_x = 64) in;

uniform ivec2 sweep_items; // the slice's first item, and one past its last

bool sweep_item(out int item)
{
    item = sweep_items.x + int(gl_GlobalInvocationID.x);
    return item < sweep_items.y;
}

ivec3 grid_cell(int item, ivec3 grid)
{
    int row = item / grid.x, plane = row / grid.y;
    return ivec3(item - row * grid.x, row - plane * grid.y, plane);
}
