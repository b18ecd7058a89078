// Events for the host and the synthesiser. hg_event_kind in hearthglass/query.h says what each field means.

const EVENT_CONTACT = 0u;
const EVENT_BREAK = 1u;
const EVENT_LANDING = 2u;
const EVENT_FOOTSTEP = 3u;
const EVENT_HOP = 4u;
const EVENT_GRAB = 5u;
const EVENT_RELEASE = 6u;
const EVENT_BOUNCE = 7u;
const EVENT_BLAST = 8u;
const EVENT_FLAME = 64u;
const EVENT_SPLASH = 65u;
const EVENT_GRAINS = 66u;
const EVENT_STRETCH = 67u;
const EVENT_CREAK = 68u;
const EVENT_STEAM = 69u;

// @host
const EVENT_CAPACITY = 1024u; // A tick. Those past it are counted and dropped.

// @host
struct Event {
    position: vec3f,
    kind: u32,
    objects: vec2u, // id.index, or zero.
    elements: vec2u,
    strength: f32,
    speed: f32,
    length: f32,
}

// @host
struct Events {
    count: atomic<u32>,
    dropped_proxies: atomic<u32>, // Entries that did not fit in the lists of nearby proxies.
    list: array<Event, 1024>,
}

var<storage, read_write> events: Events;

fn emit_event(event: Event) {
    let slot = atomicAdd(&events.count, 1u);
    if (slot < EVENT_CAPACITY) {
        events.list[slot] = event;
    }
}
