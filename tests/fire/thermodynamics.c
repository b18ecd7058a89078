/* The gas kernels against thermochemical tables. */
#include "fire/chemistry.gen.h"
#include "fire/fuels.h"
#include "support/test.h"

/* Burns a stoichiometric mixture from 298.15 K, at one atmosphere or in a fixed volume; heats nitrogen; and lets air
 * at two atmospheres expand. */
static const char kernel[] = "#include \"fire/chemistry.wgsl\"\n"
                             "var<storage, read_write> answers: array<f32>;\n"
                             "fn energy_at(gas: Gas, warmth: f32) -> f32 {\n"
                             "    return curve_value(mixture_curve(gas), 1e-3 * warmth) +\n"
                             "        dissociation_energy(gas.moles.w, 1e-3 * warmth).x;\n"
                             "}\n"
                             "@compute @workgroup_size(1) fn main() {\n"
                             "    let air = fuel.oxygen / AIR.y;\n"
                             "    let amount = FIRE_AMBIENT / 298.15 / (1.0 + air);\n"
                             "    var gas = Gas();\n"
                             "    gas.moles = amount * (vec4f(1.0, 0.0, 0.0, 0.0) + air * AIR) - AIR;\n"
                             "    gas.energy = energy_at(gas, 10.0);\n"
                             "    answers[1] = relative_density(gas);\n"
                             "    gas.moles.x = 0.0;\n"
                             "    oxidise(&gas, amount);\n"
                             "    answers[2] = relative_density(gas);\n"
                             "    for (var i = 0; i < 12 && fuel.adiabatic == 0u; i++) {\n"
                             "        expand(&gas, warmth_of(gas));\n"
                             "    }\n"
                             "    answers[0] = FIRE_AMBIENT + warmth_of(gas);\n"
                             "    var nitrogen = Gas(vec4f(0.0, -0.21, 0.21, 0.0), 0.0, 0.0, 0.0, 0.0);\n"
                             "    answers[3] = energy_at(nitrogen, 1500.0 - FIRE_AMBIENT);\n"
                             "    var squeezed = Gas(AIR, 0.0, 0.0, 0.0, 0.0);\n"
                             "    answers[4] = 1.0 / (1.0 + expand(&squeezed, 0.0).x);\n"
                             "    answers[5] = 1.0 + warmth_of(squeezed) / FIRE_AMBIENT;\n"
                             "}\n";

enum { FLAME, DENSITY_BEFORE, DENSITY_AFTER, NITROGEN, SHRINK, COOLING, ANSWERS };

static void evaluate(int32_t kind, bool adiabatic, float answers[ANSWERS]) {
    static bool added;
    if (!added) hg_gpu_add_source(test_device(), "test/thermodynamics.wgsl", kernel);
    added = true;
    hg_scope *scope = hg_scope_create(test_device(), "test");
    wgsl_fire_fuel fuel = hg_fuel_describe(hg_fuel_get(kind), adiabatic);
    wgsl_fire_grid grid = {.cell = 1, .dt = 1};
    wgsl_fire_chemistry chemistry = {0};
    hg_bind_uniform(scope, "fuel", &fuel, sizeof fuel);
    hg_bind_uniform(scope, "grid", &grid, sizeof grid);
    hg_bind_uniform(scope, "chemistry", &chemistry, sizeof chemistry);
    hg_buffer *buffer = hg_buffer_create(scope, "answers", ANSWERS * sizeof(float));
    hg_dispatch(scope, "test/thermodynamics.wgsl:main", 1);
    assert_ok(hg_buffer_read_now(buffer, 0, answers, ANSWERS * sizeof(float)));
    hg_scope_destroy(scope);
}

TEST(flames_reach_their_equilibrium_temperatures) {
    const double at_pressure[] = {2225, 2265, 2539, 2279}, in_volume[] = {2586, 2629, 2919, 2643};
    for (int32_t kind = 0; kind < 4; kind++) {
        float answers[ANSWERS];
        evaluate(kind, false, answers);
        assert_near(answers[FLAME], at_pressure[kind], 0.02 * at_pressure[kind]);
        evaluate(kind, true, answers);
        assert_near(answers[FLAME], in_volume[kind], 0.02 * in_volume[kind]);
    }
}

TEST(burning_conserves_mass) {
    for (int32_t kind = 0; kind < 4; kind++) {
        float answers[ANSWERS];
        evaluate(kind, false, answers);
        assert_near(answers[DENSITY_AFTER], answers[DENSITY_BEFORE], 1e-5);
    }
}

TEST(enthalpy_follows_the_table_of_heat_capacities) {
    const double kelvin[] = {288.15, 600, 1000, 1500}, capacity[] = {29.1, 30.1, 32.7, 34.8};
    double enthalpy = 0;
    for (int i = 0; i < 3; i++) enthalpy += 0.5e-3 * (capacity[i] + capacity[i + 1]) * (kelvin[i + 1] - kelvin[i]);
    float answers[ANSWERS];
    evaluate(HG_FUEL_PROPANE, false, answers);
    assert_near(answers[NITROGEN], enthalpy, 0.005 * enthalpy);
}

TEST(compressed_air_cools_as_it_expands) {
    float answers[ANSWERS];
    evaluate(HG_FUEL_PROPANE, true, answers);
    assert_near(answers[SHRINK], 0.6095, 0.004);
    assert_near(answers[COOLING], 0.8203, 0.004);
    evaluate(HG_FUEL_PROPANE, false, answers);
    assert_near(answers[SHRINK], 0.5, 1e-6);
    assert_near(answers[COOLING], 1, 1e-6);
}

TEST_MAIN(cmocka_unit_test(flames_reach_their_equilibrium_temperatures), cmocka_unit_test(burning_conserves_mass),
          cmocka_unit_test(enthalpy_follows_the_table_of_heat_capacities),
          cmocka_unit_test(compressed_air_cools_as_it_expands))
