/* Deforming surfaces as OBJ or binary PLY. */
#include "io/output.h"

#include <string.h>

typedef struct surface_vertex {
    hg_vec3 position, normal;
} surface_vertex;

/* A view's triangles, with only the vertices that they use, in the file's axes. */
typedef struct surface {
    HG_ARRAY(surface_vertex) vertices;
    HG_ARRAY(uint32_t) indices;
} surface;

static bool add_mesh(surface *out, const hg_frame_mesh *mesh, const hg_export *settings) {
    const wgsl_view_vertex *vertices = mesh->vertices.data;
    const uint32_t *indices = mesh->indices.data;
    size_t corners = indices ? mesh->indices.count : mesh->indices.counter.index ? 0 : mesh->vertices.count;
    uint32_t *renumbered = hg_alloc(mesh->vertices.count, sizeof *renumbered); /* From 1. */
    bool room = renumbered && hg_array_reserve(out->vertices, out->vertices.count + mesh->vertices.count) &&
                hg_array_reserve(out->indices, out->indices.count + corners);
    hg_mat4 axes = hg_export_axes(settings);
    for (size_t first = 0; room && first + 3 <= corners; first += 3) {
        uint32_t triangle[3];
        bool drawn = true;
        for (size_t i = 0; i < 3; i++) {
            size_t corner =
                first + (settings->preset == HG_PRESET_UNREAL ? 2 - i : i); /* Its axes are a mirror image. */
            triangle[i] = indices ? indices[corner] - mesh->vertices.first : (uint32_t)corner;
            drawn = drawn && triangle[i] < mesh->vertices.count && hg_finite3(vertices[triangle[i]].position);
        }
        /* Solvers hide torn and spare triangles by collapsing them. */
        for (int i = 0; i < 3 && drawn; i++) drawn = triangle[i] != triangle[(i + 1) % 3];
        drawn = drawn && hg_distance(vertices[triangle[0]].position, vertices[triangle[1]].position) +
                                 hg_distance(vertices[triangle[0]].position, vertices[triangle[2]].position) >
                             0;
        for (int i = 0; i < 3 && drawn; i++) {
            const wgsl_view_vertex *vertex = &vertices[triangle[i]];
            if (!renumbered[triangle[i]]) {
                out->vertices.items[out->vertices.count++] = (surface_vertex){
                    hg_mat4_project(axes, vertex->position), hg_normalize(hg_mat4_project(axes, vertex->normal))};
                renumbered[triangle[i]] = (uint32_t)out->vertices.count;
            }
            out->indices.items[out->indices.count++] = renumbered[triangle[i]] - 1;
        }
    }
    hg_free(renumbered);
    return room;
}

static hg_status write_surface(surface *all, hg_text *out, const char *path) {
    hg_free(all->vertices.items);
    hg_free(all->indices.items);
    return hg_file_write_text(path, out);
}

static hg_status write_obj(const hg_export *settings, const hg_frame *frame, const char *path) {
    surface all = {0};
    hg_text out = {0};
    hg_text_print(&out, "# Hearthglass frame %u at %g fps\n", frame->number, settings->fps);
    for (size_t m = 0; m < frame->meshes.count && !out.failed; m++) {
        size_t vertex = all.vertices.count, corner = all.indices.count;
        out.failed = !add_mesh(&all, &frame->meshes.items[m], settings);
        hg_text_add(&out, "o ");
        for (const char *c = hg_object_name(frame->meshes.items[m].object); *c; c++)
            hg_text_append(&out, (unsigned char)*c <= ' ' || *c == '#' ? "_" : c, 1);
        hg_text_add(&out, "\n");
        for (; vertex < all.vertices.count; vertex++) {
            hg_vec3 p = all.vertices.items[vertex].position, n = all.vertices.items[vertex].normal;
            hg_text_print(&out, "v %.7g %.7g %.7g\nvn %.4f %.4f %.4f\n", p.x, p.y, p.z, n.x, n.y, n.z);
        }
        for (; corner < all.indices.count; corner += 3) {
            uint32_t a = all.indices.items[corner] + 1, b = all.indices.items[corner + 1] + 1,
                     c = all.indices.items[corner + 2] + 1;
            hg_text_print(&out, "f %u//%u %u//%u %u//%u\n", a, a, b, b, c, c);
        }
    }
    return write_surface(&all, &out, path);
}

static hg_status write_ply(const hg_export *settings, const hg_frame *frame, const char *path) {
    surface all = {0};
    hg_text out = {0};
    for (size_t m = 0; m < frame->meshes.count && !out.failed; m++)
        out.failed = !add_mesh(&all, &frame->meshes.items[m], settings);
    hg_text_print(&out,
                  "ply\nformat binary_little_endian 1.0\ncomment Hearthglass; fps %g\nelement vertex %zu\n"
                  "property float x\nproperty float y\nproperty float z\nproperty float nx\nproperty float "
                  "ny\nproperty float nz\n"
                  "element face %zu\nproperty list uchar uint vertex_indices\nend_header\n",
                  settings->fps, all.vertices.count, all.indices.count / 3);
    hg_text_append(&out, (const char *)all.vertices.items, all.vertices.count * sizeof(surface_vertex));
    for (size_t corner = 0; corner < all.indices.count; corner += 3) {
        hg_text_append(&out, "\3", 1);
        hg_text_append(&out, (const char *)&all.indices.items[corner], 3 * sizeof(uint32_t));
    }
    return write_surface(&all, &out, path);
}

const hg_output_kind hg_obj_output = {"obj", HG_NEED_SURFACES, write_obj};
const hg_output_kind hg_ply_surface_output = {"ply", HG_NEED_SURFACES, write_ply};
