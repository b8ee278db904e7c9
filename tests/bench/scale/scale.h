// What the cases of `make bench-scale` share.
#pragma once

#include <stddef.h>

#include "tumble/physics.h"

typedef struct {
    const char *name;
    void (*run)(int world, int count);
    int count; // the smaller size
    int is_2d;
} Case;

// Each ends with a case without a name.
extern const Case body_cases[], assembly_cases[];

enum { HANDLE_LIMIT = 100000 };
extern int handles[HANDLE_LIMIT];

// Ends a job, which began where the last one ended. NULL leaves that time out.
void lap(const char *name);
// Visits each of 0 to count-1 once, out of order, as a game frees its bodies.
int scattered(int i, int count);
// Places on a square grid, 2 m apart.
int side_of(int count);
float grid_x(int i, int count);
float grid_z(int i, int count);
void add_ground(int world);
int add_cube(int world, int entity, float x, float y, float z);

// These are jobs.
void step(int world);
void free_scattered(void (*free_one)(int handle), int count);
void cast_rays(int world, int count, float width);
