#include "cli/bake.h"

#include "cli/exports.h"
#include "cli/progress.h"
#include "cli/resume.h"
#include "cli/shots.h"
#include "world/world.h"

#include <signal.h>
#include <string.h>

typedef struct bake {
    const options *given;
    hg_world *world;
    hg_export settings;
    hg_output outputs[HG_MAX_OUTPUTS];
    uint32_t output_count;
    uint32_t every_frame, last_frame; /* Which outputs, as bits. */
    shots shots;
    hg_writer writer;
    hg_frame coming;   /* Gathers events as the ticks go by. */
    hg_frame arriving; /* On its way from the GPU, while the next is simulated. */
    uint32_t arriving_outputs;
    uint32_t done, warnings;
    uint32_t found; /* What any frame has held. */
    bool refused;   /* By its checkpoint. */
} bake;

static volatile sig_atomic_t interrupted;

static void on_interrupt(int number) {
    interrupted = 1;
    signal(number, SIG_DFL);
}

void bake_catch_interrupt(void) {
    signal(SIGINT, on_interrupt);
    signal(SIGTERM, on_interrupt);
}

/* ---- Planning ---- */

static hg_status add_output(bake *self, const char *path, const hg_output_kind *kind) {
    if (self->output_count == HG_MAX_OUTPUTS)
        return hg_fail(HG_ERROR_INVALID, "one run may have at most %d outputs", HG_MAX_OUTPUTS);
    for (uint32_t i = 0; i < self->output_count; i++)
        if (strcmp(self->outputs[i].path, path) == 0) return hg_fail(HG_ERROR_INVALID, "%s is given twice", path);
    hg_output *output = &self->outputs[self->output_count];
    HG_TRY(hg_output_plan(output, &self->settings, path, kind, self->given->checkpoint));
    HG_TRY(exports_spare_inputs(output, self->world, self->given->words.items[0]));
    *(output->last_only ? &self->last_frame : &self->every_frame) |= 1u << self->output_count++;
    return HG_OK;
}

static uint32_t needs_of(const bake *self, uint32_t outputs) {
    uint32_t needs = 0;
    for (uint32_t i = 0; i < self->output_count; i++) needs |= outputs >> i & 1 ? self->outputs[i].kind->needs : 0;
    return needs;
}

static hg_status plan(bake *self, hg_device **device) {
    const options *given = self->given;
    const char *scene = given->words.items[0];
    hg_status opened = *device ? HG_OK : open_device(given, device);
    /* With no device to be had, a fault in the input is still the first thing to report. */
    HG_TRY(open_world(*device, scene, given, &self->world));
    if (opened != HG_OK) return open_device(given, device);
    HG_TRY(exports_plan(given, self->world, &self->settings));
    HG_TRY(hg_world_check(self->world));
    if (given->checkpoint) HG_TRY(checkpoint_prepare(given->checkpoint));
    for (size_t i = 0; i < given->outputs.count; i++) HG_TRY(add_output(self, given->outputs.items[i], NULL));
    if (given->stats)
        HG_TRY(add_output(self, strcmp(given->stats, "-") == 0 ? "/dev/stdout" : given->stats, &hg_stats_output));
    HG_TRY(hg_world_prepare(self->world));
    HG_TRY(shots_begin(&self->shots, self->world, scene, given, &self->settings, needs_of(self, UINT32_MAX)));
    if (given->resume) {
        hg_status loaded =
            checkpoint_load(given->checkpoint, self->world, &self->done, given->fps, self->outputs, self->output_count);
        self->refused = loaded == HG_ERROR_INVALID;
        HG_TRY(loaded);
    } else if (given->checkpoint) {
        checkpoint_remove_all(given->checkpoint);
    }
    if (self->done > self->settings.frames)
        return hg_fail(HG_ERROR_INVALID,
                       "the checkpoint is at frame %u, past the %u asked for: ask for more, or leave out --resume",
                       self->done, self->settings.frames);
    for (uint32_t i = 0; i < self->output_count; i++) HG_TRY(hg_output_open(&self->outputs[i]));
    self->writer = (hg_writer){.settings = &self->settings, .outputs = self->outputs, .device = *device};
    return HG_OK;
}

/* ---- Running ---- */

static hg_status step_to(bake *self, uint32_t frame) {
    uint64_t tick = (uint64_t)llround(frame / self->settings.fps * self->world->rate);
    bool listening = needs_of(self, UINT32_MAX) & HG_NEED_EVENTS;
    while (hg_world_get_tick(self->world) < tick) {
        HG_TRY(hg_world_step_waiting(self->world));
        const hg_event *events;
        for (uint32_t i = 0, count = hg_world_get_events(self->world, &events); listening && i < count; i++)
            if (!hg_array_push(self->coming.events, events[i])) return hg_fail_memory();
    }
    return HG_OK;
}

static hg_status pass_to_writer(bake *self) {
    if (!self->arriving_outputs) return HG_OK;
    uint32_t outputs = self->arriving_outputs;
    self->arriving_outputs = 0;
    HG_TRY(hg_frame_wait(&self->arriving, self->world, self->shots.renderer));
    self->found |= exports_found_in(&self->arriving);
    return hg_writer_add(&self->writer, &self->arriving, outputs);
}

static hg_status capture(bake *self, uint32_t outputs) {
    HG_TRY(pass_to_writer(self));
    if (!outputs) return HG_OK;
    hg_frame *frame = &self->arriving;
    *frame = self->coming;
    self->coming = (hg_frame){0};
    frame->number = self->done;
    frame->time = self->done / self->settings.fps;
    frame->needs = needs_of(self, outputs);
    if (self->done + hg_flipbook_frames(&self->settings) <= self->settings.frames)
        frame->needs &= ~(uint32_t)HG_NEED_FLIPBOOK;
    double offset = frame->time - hg_world_get_time(self->world);
    if (fabs(offset) < 1e-9) offset = 0;
    HG_TRY(hg_frame_request(frame, self->world, offset));
    HG_TRY(shots_take(&self->shots, self->world, offset, frame));
    self->arriving_outputs = outputs;
    return HG_OK;
}

static hg_status catch_up(bake *self) {
    HG_TRY(pass_to_writer(self));
    return hg_writer_drain(&self->writer);
}

static hg_status run_frames(bake *self, const char *label) {
    const options *given = self->given;
    progress bar = progress_begin(label, self->done, self->settings.frames, given->quiet);
    hg_status status = HG_OK;
    for (bool ending = self->done == self->settings.frames; !ending && status == HG_OK;) {
        status = step_to(self, self->done + 1);
        self->done += status == HG_OK;
        if (status == HG_OK) status = capture(self, self->every_frame);
        ending = interrupted || self->done == self->settings.frames;
        if (status == HG_OK && given->checkpoint && (ending || self->done % (uint32_t)given->checkpoint_every == 0)) {
            status = catch_up(self);
            if (status == HG_OK)
                status = checkpoint_save(given->checkpoint, self->world, self->done, given->fps, self->outputs,
                                         self->output_count);
        }
        if (hg_world_get_warning(self->world, self->warnings)) progress_erase(&bar);
        print_warnings(self->world, &self->warnings);
        progress_show(&bar, self->done);
    }
    if (status == HG_OK) status = capture(self, self->last_frame);
    if (status == HG_OK) status = catch_up(self);
    if (status == HG_OK) status = hg_device_wait(hg_world_get_device(self->world));
    progress_erase(&bar);
    return status;
}

static hg_status report_faults(bake *self) {
    hg_stats *stats;
    double non_finite = 0, overflow = 0;
    HG_TRY(hg_stats_read(self->world, 0, &stats));
    hg_stats_get_figure(stats, "faults.non_finite", &non_finite);
    hg_stats_get_figure(stats, "faults.overflow", &overflow);
    hg_stats_destroy(stats);
    if (non_finite + overflow > 0)
        fprintf(stderr, "warning: the run counted %.0f non-finite values and %.0f overflows of a capacity.\n",
                non_finite, overflow);
    return HG_OK;
}

static int run(bake *self, const char *label) {
    double started = wall_seconds();
    uint32_t first = self->done;
    print_warnings(self->world, &self->warnings);
    if (first && !self->given->quiet) fprintf(stderr, "Resuming after frame %u.\n", first);
    int exit_status = fail_running(run_frames(self, label));
    /* After a failure, what was finished before it is still written out. */
    if (exit_status) hg_writer_drain(&self->writer);
    for (uint32_t i = 0; i < self->output_count; i++) {
        hg_output *output = &self->outputs[i];
        if (output->kind->finish && output->journal_bytes)
            exit_status |= fail_running(output->kind->finish(&self->settings, output));
    }
    if (!exit_status) exit_status = fail_running(report_faults(self));
    if (!exit_status && self->done < self->settings.frames) {
        fprintf(stderr, "Interrupted after frame %u of %u. What was done is kept%s.\n", self->done,
                self->settings.frames, self->given->checkpoint ? ", and --resume carries on" : "");
        return EXIT_FAILED;
    }
    for (uint32_t i = 0; i < self->output_count && !exit_status && !first; i++)
        exports_warn_if_empty(&self->outputs[i], self->found);
    if (exit_status || self->given->quiet) return exit_status;
    fprintf(stderr, "%s: %u frame%s in %.1f s at %s quality.\n", label, self->done - first,
            self->done - first == 1 ? "" : "s", wall_seconds() - started,
            hg_quality_name(hg_world_get_quality(self->world)));
    for (uint32_t i = 0; i < self->output_count; i++) fprintf(stderr, "Wrote %s\n", self->outputs[i].path);
    return 0;
}

static bool has_puppets(const hg_world *world) {
    for (size_t slot = HG_FIRST_OBJECT_SLOT; slot < world->slots.count; slot++)
        if (hg_entry_at(world, slot) && hg_entry_at(world, slot)->puppet) return true;
    return false;
}

int bake_scene(const options *given, const char *label, hg_device **device) {
    bake *self = hg_alloc(1, sizeof *self);
    if (!self) return fail_running(hg_fail_memory());
    self->given = given;
    hg_status planned = interrupted ? HG_OK : plan(self, device);
    /* A checkpoint of release 0.1 was made with plain rigs, and must carry on with them. */
    bool again = self->refused && !given->plain_rigs && has_puppets(self->world);
    int exit_status = again || (!self->world && planned == HG_OK) ? EXIT_FAILED : fail_input(planned);
    if (!exit_status) exit_status = run(self, label);
    for (uint32_t i = 0; i < self->output_count; i++) hg_output_close(&self->outputs[i], given->checkpoint != NULL);
    hg_frame_release(&self->coming, *device);
    hg_frame_release(&self->arriving, *device);
    hg_renderer_destroy(self->shots.renderer);
    hg_world_destroy(self->world);
    hg_free(self);
    options plainly = *given;
    plainly.plain_rigs = true;
    return again ? bake_scene(&plainly, label, device) : exit_status;
}
