#include "validate/validate.h"

extern const validation_case fire_cases[], mpm_cases[], bodies_cases[], liquid_cases[], jelly_cases[];

const validation_case *const validation_lists[] = {
    fire_cases,

    mpm_cases,

    bodies_cases,

    liquid_cases,

    jelly_cases,

    NULL,
};
