/* MP4 and GIF through ffmpeg. The journal holds each frame as a PNG, and ffmpeg encodes them at the end. It is started
 * with an array of arguments, never through a shell. */
#include "io/sound.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static const char *ffmpeg_program(void) {
    const char *chosen = getenv("HEARTHGLASS_FFMPEG");
    return chosen && *chosen ? chosen : hg_file_is_plain(HG_FFMPEG) ? HG_FFMPEG : "ffmpeg";
}

static bool write_all(int descriptor, const char *data, size_t size) {
    for (ssize_t written; size; data += written, size -= (size_t)written) {
        written = write(descriptor, data, size);
        if (written < 0 && errno != EINTR) return false;
        written = HG_MAX(written, 0);
    }
    return true;
}

static hg_status send_pictures(hg_output *output, int descriptor) {
    hg_text record = {0};
    hg_status status;
    size_t sound;
    hg_output_rewind(output);
    /* If ffmpeg stops reading, its exit status says why. */
    while ((status = hg_output_next(output, &record)) == HG_OK && (sound = hg_sound_record_bytes(&record)) &&
           write_all(descriptor, record.data + sound, record.length - sound))
        continue;
    hg_free(record.data);
    return status;
}

/* With a null `output` it is sent nothing. */
static hg_status run_ffmpeg(const char **arguments, hg_output *output, const char *path) {
    int ends[2], exit_status = 0;
    if (pipe(ends) != 0) return hg_file_fail("start ffmpeg for", path);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[1]);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", 1, 0);
    pid_t child;
    arguments[0] = ffmpeg_program();
    int failure = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    void (*before)(int) = signal(SIGPIPE, SIG_IGN);
    hg_status status = !failure && output ? send_pictures(output, ends[1]) : HG_OK;
    signal(SIGPIPE, before);
    close(ends[1]);
    if (failure)
        return hg_fail(HG_ERROR_IO,
                       "%s needs ffmpeg, which would not start (%s): install it, or name it in HEARTHGLASS_FFMPEG",
                       path, strerror(failure));
    while (waitpid(child, &exit_status, 0) < 0 && errno == EINTR) continue;
    return status != HG_OK || exit_status == 0
               ? status
               : hg_fail(HG_ERROR_IO, "cannot write %s: ffmpeg failed, for the reason above", path);
}

static hg_status check_ffmpeg(const hg_export *settings, const char *path) {
    (void)settings;
    return run_ffmpeg((const char *[]){NULL, "-version", NULL}, NULL, path);
}

static hg_status record_frame(const hg_export *settings, const hg_frame *frame, hg_text *record) {
    HG_TRY(hg_sound_record(settings, frame, record));
    return hg_png_encode(frame->images[HG_IMAGE_PICTURE], record);
}

/* `options` ends with null. The "file:" keeps ffmpeg from reading a path as an option or a protocol. */
static hg_status encode(const hg_export *settings, hg_output *output, const char *const *options) {
    char draft[HG_PATH_SIZE], target[HG_PATH_SIZE + 8], fps[32];
    hg_file_draft(output->path, draft);
    snprintf(target, sizeof target, "file:%s", draft);
    snprintf(fps, sizeof fps, "%.9g", settings->fps);
    const char *arguments[48] = {NULL,   "-y",  "-loglevel",  "error", "-f", "image2pipe",
                                 "-c:v", "png", "-framerate", fps,     "-i", "pipe:0"};
    size_t count = 12;
    while (*options) arguments[count++] = *options++;
    arguments[count] = target;
    return hg_file_commit(output->path, run_ffmpeg(arguments, output, output->path));
}

static hg_status finish_mp4(const hg_export *settings, hg_output *output) {
    char sound[HG_PATH_SIZE + 16];
    snprintf(sound, sizeof sound, "file:%s.wav", output->journal_path);
    const char *sound_path = sound + strlen("file:");
    HG_TRY(hg_sound_write(settings, output, sound_path));
    /* Players expect H.264 in 4:2:0, which needs even sides. */
    hg_status status = encode(settings, output,
                              (const char *[]){"-i", sound, "-vf",
                                               "scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709,format=yuv420p",
                                               "-c:v", "libx264", "-crf", "16", "-colorspace", "bt709", "-c:a", "aac",
                                               "-b:a", "192k", "-movflags", "+faststart", "-f", "mp4", NULL});
    remove(sound_path);
    return status;
}

static hg_status finish_gif(const hg_export *settings, hg_output *output) {
    return encode(
        settings, output,
        (const char *[]){"-vf", "split[a][b];[a]palettegen[palette];[b][palette]paletteuse=dither=bayer:bayer_scale=4",
                         "-f", "gif", NULL});
}

const hg_output_kind hg_mp4_output = {"mp4", HG_NEED_PICTURE | HG_NEED_EVENTS, .record = record_frame,
                                      .finish = finish_mp4, .check = check_ffmpeg};
const hg_output_kind hg_gif_output = {"gif", HG_NEED_PICTURE, .record = record_frame, .finish = finish_gif,
                                      .check = check_ffmpeg};
