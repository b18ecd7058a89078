/* Drops a ball on a crate, and prints each impact as it is reported. */
#include <hearthglass/hearthglass.h>
#include <stdio.h>

#define TRY(call)                                                                                                      \
    if ((call) != HG_OK) return false

static bool add_body(hg_world *world, const char *name, hg_shape_kind kind, float size, float height,
                     hg_object_id *body) {
    hg_shape_def def = hg_shape_def_default(kind);
    def.dimensions = (hg_vec3){size, size, size};
    hg_shape *shape;
    TRY(hg_object_create(world, "body", body));
    TRY(hg_shape_create(&def, &shape));
    hg_status status = hg_object_set_shape(world, *body, shape);
    hg_shape_release(shape); /* The object holds it now. */
    TRY(status);
    TRY(hg_object_set_text(world, *body, "name", name));
    TRY(hg_object_set_vec3(world, *body, "position", (hg_vec3){0, height, 0}));
    return true;
}

static const char *name_of(hg_world *world, hg_object_id id) {
    const char *name = "the floor";
    if (id.index) hg_object_get_text(world, id, "name", &name);
    return name;
}

static bool simulate(hg_world *world) {
    hg_object_id crate, ball;
    if (!add_body(world, "crate", HG_SHAPE_BOX, 0.5f, 0.25f, &crate) ||
        !add_body(world, "ball", HG_SHAPE_SPHERE, 0.1f, 1.6f, &ball))
        return false;

    /* A game would step once a frame, and simply try again next frame on HG_PENDING. */
    while (hg_world_get_time(world) < 1) {
        hg_status status = hg_world_step(world);
        TRY(status == HG_PENDING ? hg_device_wait(hg_world_get_device(world)) : status);
        const hg_event *events;
        for (uint32_t i = 0, count = hg_world_get_events(world, &events); i < count; i++)
            if (events[i].kind == HG_EVENT_CONTACT)
                printf("%.2f s: %s meets %s at %.1f m/s\n", events[i].time, name_of(world, events[i].objects[0]),
                       name_of(world, events[i].objects[1]), events[i].speed);
    }
    hg_body_state state;
    TRY(hg_body_states_read(world, ball, 0, 1, &state));
    printf("The ball ends at a height of %.2f m\n", state.position.y);
    return true;
}

int main(void) {
    hg_device *device = NULL;
    hg_world *world = NULL;
    bool done = hg_device_create(NULL, &device) == HG_OK && hg_world_create(device, &world) == HG_OK && simulate(world);
    if (!done) fprintf(stderr, "%s\n", hg_last_error());
    hg_world_destroy(world);
    hg_device_destroy(device);
    return !done;
}
