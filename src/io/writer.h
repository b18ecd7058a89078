/* Encodes and writes frames on other threads while the simulation goes on. Only a few are ever in hand. */
#ifndef HG_IO_WRITER_H
#define HG_IO_WRITER_H

#include "io/output.h"

#include <pthread.h>
#include <stdatomic.h>

#define HG_MAX_OUTPUTS 32
#define HG_MAX_WRITE_JOBS 6

typedef struct hg_write_job {
    const struct hg_writer *writer;
    hg_frame frame;
    uint32_t outputs; /* Bit i is set if output i takes this frame. */
    pthread_t thread;
    bool threaded;
    atomic_bool done;
    hg_text records[HG_MAX_OUTPUTS];
    hg_status status;
    char message[HG_MESSAGE_SIZE];
} hg_write_job;

/* Set the first three, and zero the rest. */
typedef struct hg_writer {
    const hg_export *settings;
    hg_output *outputs;
    hg_device *device;
    hg_write_job jobs[HG_MAX_WRITE_JOBS];
    uint32_t started, finished;
    hg_status status; /* After a failure, later frames add nothing to the journals. */
} hg_writer;

/* Takes over a frame that has arrived. It may first wait for an earlier one, and reports that one's failure. */
hg_status hg_writer_add(hg_writer *writer, hg_frame *frame, uint32_t outputs);
/* Waits until every frame is written. */
hg_status hg_writer_drain(hg_writer *writer);

#endif
