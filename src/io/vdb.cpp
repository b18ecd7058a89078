/* A shim over the OpenVDB library. */
extern "C" {
#include "io/vdb.h"

#include "core/math.h"
#include "io/file.h"
}

#include <fstream>
#include <openvdb/io/File.h>
#include <openvdb/openvdb.h>

const bool hg_has_large_formats = true;

namespace {

constexpr float air_kelvin = 288.15f, glow_kelvin = 3000, steam_extinction = 8; /* The last in m²/kg. */

hg_vec4 texel(const uint16_t *texture, size_t index) {
    float channels[4];
    for (size_t i = 0; i < 4; i++) {
        openvdb::math::half value;
        value.setBits(texture[4 * index + i]);
        channels[i] = value;
    }
    return {channels[0], channels[1], channels[2], channels[3]};
}

/* The file's grid has the file's axes, so that its transform is a plain scale and offset, as every reader expects. */
struct placement {
    hg_mat4 turn;
    float unit;

    explicit placement(const hg_mat4 &to_file)
        : turn(to_file), unit(hg_length(hg_v3(to_file.m[0], to_file.m[1], to_file.m[2]))) {
        for (int i = 0; i < 12; i++) turn.m[i] /= unit;
    }
    openvdb::Vec3s direction(hg_vec3 v) const {
        hg_vec3 turned = hg_mat4_project(turn, v);
        return {turned.x, turned.y, turned.z};
    }
};

struct grids {
    openvdb::FloatGrid::Ptr density = openvdb::FloatGrid::create(), temperature = openvdb::FloatGrid::create(),
                            flame = openvdb::FloatGrid::create(), glow = openvdb::FloatGrid::create();
    openvdb::Vec3SGrid::Ptr velocity = openvdb::Vec3SGrid::create();
};

void fill(const hg_vdb_volume &volume, const placement &place, const grids &out) {
    const hg_volume_view &view = volume.view;
    auto density = out.density->getAccessor(), temperature = out.temperature->getAccessor(),
         flame = out.flame->getAccessor(), glow = out.glow->getAccessor();
    auto velocity = out.velocity->getAccessor();
    for (size_t brick = 0; brick < size_t{view.bricks[0]} * view.bricks[1] * view.bricks[2]; brick++) {
        if (!volume.table[brick]) continue;
        size_t slot = volume.table[brick] - 1;
        size_t corner[3] = {brick % view.bricks[0], brick / view.bricks[0] % view.bricks[1],
                            brick / view.bricks[0] / view.bricks[1]};
        size_t tile[3] = {slot % view.tiles[0], slot / view.tiles[0] % view.tiles[1],
                          slot / view.tiles[0] / view.tiles[1]};
        for (size_t i = 0; i < size_t{HG_BRICK} * HG_BRICK * HG_BRICK; i++) {
            size_t local[3] = {i % HG_BRICK, i / HG_BRICK % HG_BRICK, i / HG_BRICK / HG_BRICK}, at[3];
            float cell[3];
            for (int axis = 0; axis < 3; axis++) {
                at[axis] = tile[axis] * HG_TILE + 1 + local[axis];
                cell[axis] = static_cast<float>(corner[axis] * HG_BRICK + local[axis]);
            }
            size_t index = at[0] + volume.texels[0] * (at[1] + volume.texels[1] * at[2]);
            hg_vec4 state = texel(volume.state, index), smooth = texel(volume.smooth, index);
            openvdb::Coord voxel = openvdb::Coord::round(place.direction(hg_v3(cell[0], cell[1], cell[2])));
            float extinction = view.look.smoke * state.z + steam_extinction * smooth.z;
            if (extinction > 1e-4f) density.setValue(voxel, extinction);
            if (state.y > 1e-4f) flame.setValue(voxel, state.y);
            if (state.x > air_kelvin + 1) temperature.setValue(voxel, state.x);
            if (state.x > air_kelvin + 1) glow.setValue(voxel, (state.x - air_kelvin) / (glow_kelvin - air_kelvin));
            if (volume.flow) velocity.setValue(voxel, place.direction(hg_xyz(texel(volume.flow, index))) * place.unit);
        }
    }
}

/* openvdb::io::File does not notice a full disk, so the stream is ours. Its offsets let readers load one grid. */
struct archive : openvdb::io::Archive {
    void save(std::ostream &stream, const openvdb::GridCPtrVec &list, const openvdb::MetaMap &about) const {
        write(stream, list, true, about);
    }
};

hg_status write(const char *path, const char *draft, const hg_vdb_volume &volume) {
    openvdb::initialize();
    placement place(volume.to_file);
    grids all;
    if (volume.table) fill(volume, place, all);
    float cell = volume.table ? volume.view.cell : 1;
    auto transform = openvdb::math::Transform::createLinearTransform(static_cast<double>(cell) * place.unit);
    transform->postTranslate(place.direction(hg_add(volume.view.origin, hg_splat(cell / 2))) * place.unit);
    all.density->setGridClass(openvdb::GRID_FOG_VOLUME);
    all.velocity->setVectorType(openvdb::VEC_CONTRAVARIANT_RELATIVE);
    const struct {
        uint32_t flag;
        openvdb::GridBase::Ptr grid;
        const char *name, *unit;
    } known[] = {{HG_VDB_DENSITY, all.density, "density", "1/m"},
                 {HG_VDB_TEMPERATURE, all.temperature, "temperature", "K"},
                 {HG_VDB_FLAME, all.flame, "flame", "MW/m^3"},
                 {HG_VDB_VELOCITY, all.velocity, volume.velocity_name, place.unit == 1 ? "m/s" : "cm/s"},
                 {HG_VDB_GLOW, all.glow, "glow", "0 at 288 K to 1 at 3000 K"}};
    openvdb::GridCPtrVec list;
    for (const auto &each : known) {
        if (!(volume.grids & each.flag)) continue;
        each.grid->setName(each.name);
        each.grid->setTransform(transform);
        each.grid->setSaveFloatAsHalf(true); /* They come from half floats. */
        each.grid->insertMeta("unit", openvdb::StringMetadata(each.unit));
        list.push_back(each.grid);
    }
    openvdb::MetaMap about;
    about.insertMeta("creator", openvdb::StringMetadata("Hearthglass " HG_VERSION));
    about.insertMeta("fps", openvdb::DoubleMetadata(volume.fps));
    about.insertMeta("time", openvdb::DoubleMetadata(volume.time));
    std::ofstream stream(draft, std::ios::binary);
    if (stream) archive().save(stream, list, about);
    stream.close();
    return stream ? HG_OK : hg_file_fail("write", path);
}

} // namespace

hg_status hg_vdb_write(const char *path, const hg_vdb_volume *volume) {
    char draft[HG_PATH_SIZE];
    hg_file_draft(path, draft);
    try {
        return hg_file_commit(path, write(path, draft, *volume));
    } catch (const std::exception &error) {
        return hg_file_commit(path, hg_fail(HG_ERROR_IO, "cannot write %s: %s", path, error.what()));
    }
}
