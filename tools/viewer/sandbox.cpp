#include "tools/viewer/sandbox.hpp"

#include "bake/common/stopwatch.hpp"
#include "runtime/internal/map.hpp"
#include "tools/pictures/picture.hpp"

#include <limits>

namespace taut::view {
namespace {

constexpr double crate_half_width = 1.5; // In agent radii.

// Stores a path in `result`, with points added so that it follows slopes and steps. Links leave the
// ground, so each leg between links is projected on its own.
void project_onto_ground(ClickedPath& result, const Profile& profile, const Path& path) {
    // A leg that needs more points than this is shown by its corners alone.
    constexpr int max_leg_points = 1 << 16;
    std::vector<Vec3> buffer(max_leg_points);
    std::size_t first = 0;
    for (std::size_t leg = 0; leg <= path.links.size() && !path.corners.empty(); ++leg) {
        const std::size_t end =
            leg < path.links.size() ? path.links[leg].from + 1 : path.corners.size();
        const std::span<Vec3> corners = path.corners.subspan(first, end - first);
        const auto projected = profile.follow_ground(corners, buffer);
        const std::span<Vec3> points =
            projected && projected->count <= buffer.size() ? projected->points : corners;
        result.corners.insert(result.corners.end(), points.begin(), points.end());
        if (leg < path.links.size())
            result.links.push_back({path.links[leg].link, result.corners.size() - 1});
        first = end;
    }
}

} // namespace

Sandbox::Sandbox(std::shared_ptr<const BakeSnapshot> snapshot, const Sandbox* previous)
    : snapshot_(std::move(snapshot)), world_(snapshot_->profile),
      requirements_(requirement_stub.provide_all(world_, snapshot_->baked.map)) {
    if (previous != nullptr) copy_state_from(*previous);
}

void Sandbox::copy_state_from(const Sandbox& previous) {
    requirement_stub.true_requirements = previous.requirement_stub.true_requirements;
    for (const std::string& name : previous.toggled_gates_) {
        if (const auto gate = profile().marks().find_gate(name)) toggle_gate(*gate);
    }
    for (const PlacedCrate& crate : previous.crates_)
        add_crate(previous.position_of(crate), crate.pass);
    // Spawning an agent selects it, so the real selection is restored afterwards.
    std::optional<AgentId> selection;
    for (const AgentId agent : previous.agents_) {
        if (spawn_agent(previous.world_.state_of(agent).value().position) != WorldError::no_error)
            continue;
        if (const auto goal = previous.world_.path_of(agent).value().goal) send_selected(*goal);
        if (agent == previous.selected_) selection = selected_;
    }
    selected_ = selection;
    show_reach_from(previous.reach_start_);
    if (previous.clicked_path_) find_path(previous.clicked_path_->from, previous.clicked_path_->to);
}

double Sandbox::agent_radius() const {
    // A profile with a radius of 0 still needs a size for its crates and agents, so it uses the
    // level's diagonal divided by this.
    constexpr int fallback_divisor = 200;
    const auto [low, high] = profile().bounds();
    return profile().radius() > 0 ? profile().radius() : distance(low, high) / fallback_divisor;
}

void Sandbox::find_path(Vec3 from, Vec3 to) {
    // The first run has a cold cache, so the fastest of several is reported.
    constexpr int timed_runs = 3;
    // The buffer has room for every corner of each crate, by the world's default limit.
    constexpr int corners_per_crate = 128;
    std::vector<Vec3> corners(profile().most_corners() + corners_per_crate * crates_.size());
    std::vector<PathLink> links(profile().marks().links().size());
    constexpr double not_yet_timed = std::numeric_limits<double>::infinity();
    ClickedPath clicked_path{from, to, Status::off_mesh, 0, 0, not_yet_timed};
    Path path;
    for (int i = 0; i < timed_runs; ++i) {
        const bake::Stopwatch stopwatch;
        path = world_.find_path({from, to}, corners, links);
        clicked_path.microseconds = std::min(clicked_path.microseconds, 1e6 * stopwatch.seconds());
    }
    clicked_path.status = path.status;
    clicked_path.length = path.length;
    clicked_path.cost = path.cost;
    project_onto_ground(clicked_path, profile(), path);
    clicked_path_ = std::move(clicked_path);
}

void Sandbox::show_reach_from(std::optional<Vec3> position) {
    reach_start_ = position;
    reach_ = {};
    if (!position) return;
    Pathfinder pathfinder(world_);
    reach_ = reach_draw_list(snapshot_->draw_lists[ViewLayer::ground], pathfinder, *position,
                             profile().up());
}

void Sandbox::refresh_path() {
    show_reach_from(reach_start_);
    if (clicked_path_) find_path(clicked_path_->from, clicked_path_->to);
}

WorldError Sandbox::add_crate(Vec3 position, Pass pass) {
    const double half = crate_half_width * agent_radius();
    std::array<Vec3, 4> corners;
    std::ranges::transform(
        std::array<Vec2, 4>{{{-half, -half}, {half, -half}, {half, half}, {-half, half}}},
        corners.begin(),
        [&](Vec2 offset) { return position + from_z_up({offset}, profile().up()); });
    const auto id = world_.add_obstacle({{corners}, pass});
    if (id) crates_.push_back({*id, position, pass});
    return id.error();
}

WorldError Sandbox::toggle_crate(Vec3 position, Pass pass) {
    const auto found = std::ranges::find_if(crates_, [&](const PlacedCrate& crate) {
        return distance(position_of(crate), position) < crate_half_width * agent_radius();
    });
    const bool was_found = found != crates_.end();
    const WorldError error =
        was_found ? world_.remove_obstacle(found->id) : add_crate(position, pass);
    if (was_found) crates_.erase(found);
    refresh_path();
    return error;
}

void Sandbox::toggle_gate(GateId gate) {
    world_.set_open(gate, !world_.is_open(gate).value());
    const std::string name(profile().marks().gates()[number_of(gate)].name);
    if (!toggled_gates_.insert(name).second) toggled_gates_.erase(name);
    refresh_path();
}

std::optional<GateId> Sandbox::gate_near(Vec3 position, double reach) const {
    const ProfileData& data = profile().data();
    std::optional<GateId> nearest;
    const auto consider = [&](GateId gate, double gap) {
        if (gap > reach) return;
        reach = gap;
        nearest = gate;
    };
    for (const DoorFootprint& door : data.overlay.doors) {
        const Vec3 centre =
            data.grid.position_of({door.centre, door.floor_plane.height_at(door.centre)});
        consider(GateId{door.gate},
                 door.contains(data.grid.place_of(position)) ? 0 : distance(centre, position));
    }
    for (const Link& link : profile().marks().links())
        consider(link.gate, std::min(distance(link.from, position), distance(link.to, position)));
    return nearest;
}

WorldError Sandbox::spawn_agent(Vec3 position) {
    // The runtime's default speed and acceleration suit an agent of about this radius, in level
    // units. They are scaled in proportion for other sizes.
    constexpr double reference_radius = 0.4;
    const AgentOptions defaults;
    const double scale = agent_radius() / reference_radius;
    const auto id = world_.add_agent(
        {position, defaults.speed * scale, defaults.acceleration * scale, agent_radius()});
    if (id) agents_.push_back(*(selected_ = *id));
    return id.error();
}

WorldError Sandbox::send_selected(Vec3 goal) {
    if (!selected_) return WorldError::stale_handle;
    return world_.send(*selected_, goal).error();
}

WorldError Sandbox::send_group(Vec3 goal) { return world_.send_group(agents_, goal).error(); }

bool Sandbox::select_at(Vec3 position) {
    const std::optional<AgentId> found = world_.agent_at(position);
    if (found) selected_ = found;
    return found.has_value();
}

void Sandbox::clear() {
    world_.remove(Everyone{});
    for (const PlacedCrate& crate : crates_) world_.remove_obstacle(crate.id);
    agents_.clear();
    crates_.clear();
    selected_.reset();
    refresh_path();
}

WorldError Sandbox::set_bookmark() {
    std::vector<std::byte> bytes(world_.save({}).value_or(0));
    const auto saved = world_.save(bytes);
    if (saved) bookmark_ = Bookmark{std::move(bytes), crates_, agents_, toggled_gates_, selected_};
    return saved.error();
}

WorldError Sandbox::rewind() {
    if (!bookmark_) return WorldError::bad_save;
    if (const WorldError error = world_.restore(bookmark_->world); error != WorldError::no_error)
        return error;
    crates_ = bookmark_->crates;
    agents_ = bookmark_->agents;
    toggled_gates_ = bookmark_->toggled_gates;
    selected_ = bookmark_->selected;
    refresh_path();
    return WorldError::no_error;
}

void Sandbox::step(double seconds) { world_.step(seconds); }

void Sandbox::paint(Painter& painter) const {
    world_.paint(painter);
    if (clicked_path_) {
        ClickedPath shown = *clicked_path_;
        paint_path({.corners = shown.corners, .links = shown.links}, painter);
        for (const PathLink& taken : shown.links)
            tools::paint_link_taken(profile(), taken.link, painter);
        painter.disc(shown.from, 0, Ink::start);
        painter.disc(shown.to, 0, Ink::goal);
    }
    if (reach_start_) painter.disc(*reach_start_, 0, Ink::start);
    if (selected_) painter.disc(world_.state_of(*selected_).value().position, 0, Ink::start);
}

} // namespace taut::view
