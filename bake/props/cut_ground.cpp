#include "bake/props/cut_ground.hpp"

#include "bake/props/retriangulate.hpp"
#include "maps/level/input_error.hpp"

namespace taut::bake {

CutGround::CutGround(const ProfileData& profile) : profile_(&profile), data_(profile) {
    if (profile.props.all.empty()) return;
    const Mesh& mesh = profile.mesh;
    RemeshedSurface cut;
    for (std::uint32_t vertex = 0; vertex < mesh.vertices.size() + profile.props.points.size();
         ++vertex) {
        const Location at =
            vertex_locations_.emplace_back(location_of_cut_vertex(mesh, profile.props, vertex));
        cut.surface.points.push_back(at.point);
        cut.source_polygons.push_back(at.triangle);
    }
    // Islands are numbered in the order of their first faces.
    cut.surface.faces.assign(profile.props.cut_faces.begin(), profile.props.cut_faces.end());
    std::ranges::stable_sort(cut.surface.faces, {}, [&](const Face& face) {
        return profile.island_of(vertex_locations_[face[0]]);
    });

    std::optional<ProfileData> built;
    Arena scratch;
    if (faces_are_valid(cut.surface.points, cut.surface.faces)) {
        const BakedDetailMesh heights = carry_heights_over(profile, tile_mesh_of(mesh), cut);
        built = build_ground({.radius = profile.radius,
                              .grid = profile.grid,
                              .points = cut.surface.points,
                              .faces = cut.surface.faces,
                              .floor = {},
                              .detail_mesh = heights.stored(),
                              .network = {}},
                             arena_, scratch);
    }
    if (arena_.failed() || scratch.failed()) throw std::bad_alloc();
    if (!built) throw maps::InputError("the file is damaged: its props do not fit its mesh");
    data_.mesh = built->mesh;
    data_.props = {};
}

Location CutGround::on_own_mesh(Location location) const {
    if (vertex_locations_.empty()) return location;
    return slide(profile_->mesh,
                 vertex_locations_[data_.mesh.triangles[location.triangle].vertex[0]],
                 location.point);
}

} // namespace taut::bake
