/* The jelly's substep in plain C and double precision, from general tetrahedra, as an oracle for the kernels. */
#ifndef HG_TESTS_JELLY_TWIN_H
#define HG_TESTS_JELLY_TWIN_H

#include "jelly/mould.h"

/* In SI units. `size` and `pace` are 1 for a body 7 cm tall under 2.4 m/s². */
typedef struct twin_material {
    double density, shear, bulk, friction, restitution, viscosity, gravity, size, pace;
} twin_material;

typedef struct twin {
    const hg_mould *mould;
    twin_material material;
    double (*x)[3], (*v)[3], (*before)[3];
} twin;

/* At rest shape, moved by `position`. `spin` is in rad/s. */
twin twin_create(const hg_mould *mould, twin_material material, hg_vec3 position, hg_vec3 velocity, hg_vec3 spin);
void twin_destroy(twin *body);
/* Viscosity acts for `viscous_time`. */
void twin_substep(twin *body, double h, double viscous_time);
/* Where a vertex of the skin is now. */
hg_vec3 twin_vertex(const twin *body, uint32_t vertex);

#endif
