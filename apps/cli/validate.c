/* Runs validation cases, and prints each measurement beside its published or analytic value. */
#include "validate/validate.h"

#include "cli/common.h"
#include "gpu/gpu.h"

static void print_row(const trial_row *row) {
    static const char *const relations[] = {"", "at most ", "at least "};
    char expected[64];
    int length = snprintf(expected, sizeof expected, "%s%.5g", relations[row->rule], row->expected);
    if (row->rule == TRIAL_NEAR)
        snprintf(expected + length, sizeof expected - (size_t)length, " +- %.3g", row->tolerance);
    printf("  %-4s %-58s %11.5g %-7s %-22s %s\n", row->passed ? "ok" : "MISS", row->quantity, row->measured, row->unit,
           expected, row->source);
}

static void put_row(hg_text *out, const validation_case *chosen, const trial_row *row, bool quick) {
    static const char *const rules[] = {"near", "at most", "at least"};
    hg_text_add(out, out->length > 1 ? ",\n " : "");
    hg_put_open(out, NULL, '{');
    hg_put_string(out, "name", chosen->name);
    hg_put_string(out, "about", chosen->about);
    hg_put_string(out, "quantity", row->quantity);
    hg_put_string(out, "unit", row->unit);
    hg_put_number(out, "measured", (float)row->measured);
    hg_put_number(out, "expected", (float)row->expected);
    hg_put_number(out, "tolerance", (float)row->tolerance);
    hg_put_string(out, "rule", rules[row->rule]);
    hg_put_string(out, "source", row->source);
    hg_put_bool(out, "quick", quick);
    hg_put_bool(out, "passed", row->passed);
    hg_text_add(out, "}");
}

/* An exact name picks that case alone, even if it is also the start of others. */
static bool is_case_chosen(const char *name, const word_list *words) {
    for (size_t w = 0; w < words->count; w++) {
        bool exact = false;
        for (uint32_t i = 0; validation_get(i); i++) exact |= hg_same_name(validation_get(i)->name, words->items[w]);
        if (exact ? hg_same_name(name, words->items[w]) : is_chosen(name, &(word_list){&words->items[w], 1}))
            return true;
    }
    return !words->count;
}

static hg_status check_names(const word_list *words) {
    for (size_t w = 0; w < words->count; w++) {
        hg_nearest nearest = {.wanted = words->items[w]};
        bool known = false;
        for (uint32_t i = 0; validation_get(i); i++) {
            known |= is_case_chosen(validation_get(i)->name, &(word_list){&words->items[w], 1});
            hg_nearest_offer(&nearest, validation_get(i)->name);
        }
        if (!known) return hg_nearest_fail(&nearest, "validation case");
    }
    return HG_OK;
}

static int run_cases(const options *given, hg_device *device) {
    bool quick = given->quick || is_software(device), failed = false;
    size_t passed = 0, missed = 0, skipped = 0;
    hg_text out = {0};
    hg_text_add(&out, "[");
    if (!given->json) printf("%s%s\n", hg_gpu_info(device)->name, quick ? ", coarse grids" : "");
    const validation_case *chosen;
    for (uint32_t i = 0; (chosen = validation_get(i)); i++) {
        if (!is_case_chosen(chosen->name, &given->words)) continue;
        if (!given->json) printf("\n%s: %s\n", chosen->name, chosen->about);
        fflush(stdout);
        if (chosen->needs_card && quick) {
            fprintf(stderr, "  %s is skipped: it has no coarse form, and needs a real GPU.\n", chosen->name);
            skipped++;
            continue;
        }
        trial_rows rows = {0};
        double started = wall_seconds();
        hg_status status = validation_run(chosen, device, quick, given->plots ? given->plots : "out/validation", &rows);
        for (size_t r = 0; r < rows.count; r++) {
            *(rows.items[r].passed ? &passed : &missed) += 1;
            put_row(&out, chosen, &rows.items[r], quick);
            if (!given->json) print_row(&rows.items[r]);
        }
        hg_free(rows.items);
        if (status != HG_OK) failed |= fail_running(hg_fail(status, "%s: %s", chosen->name, hg_last_error()));
        if (!given->json) printf("  (%.1f s)\n", wall_seconds() - started);
        hg_device_clear_errors(device);
    }
    hg_text_add(&out, "]");
    if (!given->json) {
        out.length = 0;
        hg_text_print(&out, "\n%zu within tolerance, %zu missed, %zu cases skipped", passed, missed, skipped);
    }
    return print_text(&out) || failed || missed;
}

int command_validate(const options *given) {
    hg_status status = check_names(&given->words);
    for (uint32_t i = 0; status == HG_OK && given->list && validation_get(i); i++)
        if (is_case_chosen(validation_get(i)->name, &given->words))
            printf("%-28s %s\n", validation_get(i)->name, validation_get(i)->about);
    hg_device *device = NULL;
    if (status == HG_OK && !given->list) status = open_device(given, &device);
    int exit_status = device ? run_cases(given, device) : fail_input(status);
    hg_device_destroy(device);
    return exit_status;
}
