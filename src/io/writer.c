#include "io/writer.h"

static void *run_job(void *argument) {
    hg_write_job *job = argument;
    const hg_export *settings = job->writer->settings;
    for (uint32_t i = 0; i < HG_MAX_OUTPUTS && job->status == HG_OK; i++) {
        if (!(job->outputs >> i & 1)) continue;
        const hg_output *output = &job->writer->outputs[i];
        char path[HG_PATH_SIZE];
        hg_path_number(output->path, job->frame.number, path);
        job->status = output->kind->write ? output->kind->write(settings, &job->frame, path)
                                          : output->kind->record(settings, &job->frame, &job->records[i]);
    }
    if (job->status != HG_OK) snprintf(job->message, sizeof job->message, "%s", hg_last_error());
    atomic_store(&job->done, true);
    return NULL;
}

/* Journals are added to here, so that their records stay in order. */
static void finish_oldest(hg_writer *writer) {
    hg_write_job *job = &writer->jobs[writer->finished++ % HG_MAX_WRITE_JOBS];
    if (job->threaded) pthread_join(job->thread, NULL);
    if (writer->status == HG_OK && job->status != HG_OK) writer->status = hg_fail(job->status, "%s", job->message);
    for (uint32_t i = 0; i < HG_MAX_OUTPUTS; i++) {
        if (writer->status == HG_OK && (job->outputs >> i & 1) && writer->outputs[i].kind->record)
            writer->status = hg_output_append(&writer->outputs[i], &job->records[i]);
        hg_free(job->records[i].data);
    }
    hg_frame_release(&job->frame, writer->device);
}

hg_status hg_writer_add(hg_writer *writer, hg_frame *frame, uint32_t outputs) {
    /* Frames that are done go at once, since every frame in hand needs read-back buffers, which are slow to make. */
    while (
        writer->started - writer->finished == HG_MAX_WRITE_JOBS ||
        (writer->started > writer->finished && atomic_load(&writer->jobs[writer->finished % HG_MAX_WRITE_JOBS].done)))
        finish_oldest(writer);
    if (writer->status != HG_OK) return writer->status;
    hg_write_job *job = &writer->jobs[writer->started++ % HG_MAX_WRITE_JOBS];
    *job = (hg_write_job){.writer = writer, .frame = *frame, .outputs = outputs};
    *frame = (hg_frame){0};
    /* Statistics alone are quick, and someone may be watching the file grow. */
    bool quick = job->frame.needs == HG_NEED_STATS && writer->started - writer->finished == 1;
    job->threaded = !quick && pthread_create(&job->thread, NULL, run_job, job) == 0;
    if (!job->threaded) run_job(job);
    return quick ? hg_writer_drain(writer) : HG_OK;
}

hg_status hg_writer_drain(hg_writer *writer) {
    while (writer->finished < writer->started) finish_oldest(writer);
    return writer->status;
}
