// Holds the C API's enumerations and layouts against the C++ ones that they mirror, and against
// those that compiled bindings rely on.

#include "taut/builder.hpp"
#include "taut/world.hpp"
#include "tests/runtime/c/frozen_layouts.inc"
#include "tests/support/marks.hpp"

namespace taut::test {
namespace {

// Each of these is a switch with no default, so a new enumerator fails the build until it is here.

std::optional<int> code_of(Status value) {
    switch (value) {
    case Status::found: return TAUT_PATH_FOUND;
    case Status::partial: return TAUT_PATH_PARTIAL;
    case Status::unreachable: return TAUT_PATH_UNREACHABLE;
    case Status::off_mesh: return TAUT_PATH_OFF_MESH;
    case Status::buffer_too_small: return TAUT_PATH_BUFFER_TOO_SMALL;
    case Status::out_of_work: return TAUT_PATH_OUT_OF_WORK;
    case Status::out_of_memory: return TAUT_PATH_OUT_OF_MEMORY;
    case Status::bad_query: return TAUT_PATH_BAD_QUERY;
    case Status::in_progress: return TAUT_PATH_IN_PROGRESS;
    }
    return std::nullopt;
}

std::optional<int> code_of(Activity value) {
    switch (value) {
    case Activity::idle: return TAUT_AGENT_IDLE;
    case Activity::walking: return TAUT_AGENT_WALKING;
    case Activity::vaulting: return TAUT_AGENT_VAULTING;
    case Activity::at_link: return TAUT_AGENT_AT_LINK;
    case Activity::blocked: return TAUT_AGENT_BLOCKED;
    case Activity::arrived: return TAUT_AGENT_ARRIVED;
    case Activity::queued: return TAUT_AGENT_QUEUED;
    case Activity::holding: return TAUT_AGENT_HOLDING;
    case Activity::driven: return TAUT_AGENT_DRIVEN;
    }
    return std::nullopt;
}

std::optional<int> code_of(EventKind value) {
    switch (value) {
    case EventKind::arrived: return TAUT_EVENT_ARRIVED;
    case EventKind::stuck: return TAUT_EVENT_STUCK;
    case EventKind::blocked: return TAUT_EVENT_BLOCKED;
    case EventKind::collided: return TAUT_EVENT_COLLIDED;
    case EventKind::replanned: return TAUT_EVENT_REPLANNED;
    case EventKind::vault: return TAUT_EVENT_VAULT;
    case EventKind::link: return TAUT_EVENT_LINK;
    case EventKind::gave_up: return TAUT_EVENT_GAVE_UP;
    case EventKind::lost_ground: return TAUT_EVENT_LOST_GROUND;
    }
    return std::nullopt;
}

std::optional<int> code_of(LinkKind value) {
    switch (value) {
    case LinkKind::authored: return TAUT_LINK_AUTHORED;
    case LinkKind::drop: return TAUT_LINK_DROP;
    case LinkKind::jump: return TAUT_LINK_JUMP;
    }
    return std::nullopt;
}

std::optional<int> code_of(Pass value) {
    switch (value) {
    case Pass::around: return TAUT_PASS_AROUND;
    case Pass::vault: return TAUT_PASS_VAULT;
    case Pass::push: return TAUT_PASS_PUSH;
    }
    return std::nullopt;
}

std::optional<int> code_of(Ink value) {
    switch (value) {
    case Ink::padding: return TAUT_INK_PADDING;
    case Ink::ground: return TAUT_INK_GROUND;
    case Ink::mesh: return TAUT_INK_MESH;
    case Ink::wall: return TAUT_INK_WALL;
    case Ink::edge: return TAUT_INK_EDGE;
    case Ink::node: return TAUT_INK_NODE;
    case Ink::blind: return TAUT_INK_BLIND;
    case Ink::unjoined: return TAUT_INK_UNJOINED;
    case Ink::region: return TAUT_INK_REGION;
    case Ink::border: return TAUT_INK_BORDER;
    case Ink::door: return TAUT_INK_DOOR;
    case Ink::link: return TAUT_INK_LINK;
    case Ink::place: return TAUT_INK_PLACE;
    case Ink::obstacle: return TAUT_INK_OBSTACLE;
    case Ink::trail: return TAUT_INK_TRAIL;
    case Ink::path: return TAUT_INK_PATH;
    case Ink::start: return TAUT_INK_START;
    case Ink::goal: return TAUT_INK_GOAL;
    case Ink::whisker: return TAUT_INK_WHISKER;
    case Ink::agent: return TAUT_INK_AGENT;
    case Ink::drop: return TAUT_INK_DROP;
    case Ink::jump: return TAUT_INK_JUMP;
    }
    return std::nullopt;
}

std::optional<int> code_of(LoadError value) {
    switch (value) {
    case LoadError::no_error: break; // Its code is not in this range.
    case LoadError::not_a_map: return TAUT_NOT_A_MAP;
    case LoadError::newer_version: return TAUT_NEWER_VERSION;
    case LoadError::cut_short: return TAUT_CUT_SHORT;
    case LoadError::wrong_checksum: return TAUT_WRONG_CHECKSUM;
    case LoadError::malformed: return TAUT_MALFORMED;
    case LoadError::out_of_memory: break; // Its code is not in this range.
    }
    return std::nullopt;
}

std::optional<int> code_of(WorldError value) {
    switch (value) {
    case WorldError::no_error: break; // Its code is not in this range.
    case WorldError::bad_number: return TAUT_BAD_NUMBER;
    case WorldError::stale_handle: return TAUT_STALE_HANDLE;
    case WorldError::unknown_id: return TAUT_UNKNOWN_ID;
    case WorldError::full: return TAUT_FULL;
    case WorldError::off_mesh: return TAUT_OFF_MESH;
    case WorldError::unreachable: return TAUT_UNREACHABLE;
    case WorldError::bad_shape: return TAUT_BAD_SHAPE;
    case WorldError::too_many_corners: return TAUT_TOO_MANY_CORNERS;
    case WorldError::too_far: return TAUT_TOO_FAR;
    case WorldError::busy: return TAUT_BUSY;
    case WorldError::no_requirement: return TAUT_NO_REQUIREMENT;
    case WorldError::unusable: return TAUT_UNUSABLE;
    case WorldError::bad_save: return TAUT_BAD_SAVE;
    case WorldError::newer_save: return TAUT_NEWER_SAVE;
    case WorldError::other_map: return TAUT_OTHER_MAP;
    case WorldError::not_new: return TAUT_NOT_NEW;
    }
    return std::nullopt;
}

// The bridge casts a value and adds `offset`, so that must give each enumerator's code.
template <class Enum> void expect_mirrored(int offset = 0) {
    int count = 0;
    for (int value = 0; value < 256; ++value) {
        const std::optional<int> code = code_of(static_cast<Enum>(value));
        if (!code) continue;
        EXPECT_EQ(*code, value + offset) << typeid(Enum).name();
        ++count;
    }
    EXPECT_GE(count, 3);
}

TEST(CMirror, HasEveryEnumerator) {
    expect_mirrored<Status>();
    expect_mirrored<Activity>();
    expect_mirrored<EventKind>();
    expect_mirrored<LinkKind>();
    expect_mirrored<Pass>();
    expect_mirrored<Ink>();
    expect_mirrored<LoadError>(TAUT_NOT_A_MAP - 1);
    expect_mirrored<WorldError>(TAUT_BAD_NUMBER - 1);
    EXPECT_EQ(LinkKinds{LinkKind::authored}.bits, TAUT_AUTHORED_LINKS);
    EXPECT_EQ(LinkKinds{LinkKind::drop}.bits, TAUT_DROP_LINKS);
    EXPECT_EQ(LinkKinds{LinkKind::jump}.bits, TAUT_JUMP_LINKS);
}

// The bridge views arrays of these in place. It copies every other struct field by field.
TEST(CMirror, LaysOutWhatItSharesAsCppDoes) {
#define TAUT_SAME_FIELD(Cpp, C, field)                                                             \
    EXPECT_EQ(std::tuple(sizeof(Cpp), offsetof(Cpp, field), sizeof(Cpp::field)),                   \
              std::tuple(sizeof(C), offsetof(C, field), sizeof(C::field)))
    TAUT_SAME_FIELD(Vec3, taut_vec3, x);
    TAUT_SAME_FIELD(Vec3, taut_vec3, y);
    TAUT_SAME_FIELD(Vec3, taut_vec3, z);
    TAUT_SAME_FIELD(AgentId, taut_agent_id, slot);
    TAUT_SAME_FIELD(AgentId, taut_agent_id, generation);
    TAUT_SAME_FIELD(ObstacleId, taut_obstacle_id, slot);
    TAUT_SAME_FIELD(ObstacleId, taut_obstacle_id, generation);
    TAUT_SAME_FIELD(TerrainCost, taut_terrain_cost, terrain);
    TAUT_SAME_FIELD(TerrainCost, taut_terrain_cost, rate);
    TAUT_SAME_FIELD(PathLink, taut_path_link, link);
    TAUT_SAME_FIELD(PathLink, taut_path_link, from);
    TAUT_SAME_FIELD(FormationPlace, taut_formation_place, ahead);
    TAUT_SAME_FIELD(FormationPlace, taut_formation_place, right);
#undef TAUT_SAME_FIELD
}

TEST(CMirror, RefusesAnOptionFromALaterVersion) {
    const auto later = [](auto options) {
        *std::rbegin(options.reserved) = 1;
        return options;
    };
    const std::vector<std::byte> file = baked_with_every_mark().file;
    taut_map* map = nullptr;
    taut_world* world = nullptr;
    taut_pathfinder* pathfinder = nullptr;
    taut_builder* builder = nullptr;
    ASSERT_EQ(taut_map_load(file.data(), file.size(), nullptr, &map), TAUT_OK);
    ASSERT_EQ(taut_world_new(map, nullptr, &world), TAUT_OK);
    ASSERT_EQ(taut_pathfinder_new(taut_map_profile(map, 0), &pathfinder), TAUT_OK);
    ASSERT_EQ(taut_builder_new("", &builder), TAUT_OK);
    const auto query = later(taut_query{});
    const auto filter = later(taut_filter{});
    const auto world_options = later(taut_world_defaults());
    const auto agent = later(taut_agent_defaults());
    const auto obstacle = later(taut_obstacle_defaults());
    const auto goal = later(taut_goal_options{});
    const auto group = later(taut_group_options{});
    const auto changes = later(taut_agent_changes{});
    const auto rules = later(taut_link_rules{});
    const auto mesh = later(taut_triangle_mesh{});
    const auto level = later(taut_flat_level{});
    const auto node = later(taut_node_mark{});
    taut_marks marks{};
    marks.nodes = &node;
    marks.node_count = 1;
    const taut_selection everyone{TAUT_SELECT_EVERYONE, 0, {}, {}};
    taut_path path{};
    taut_ray ray{};
    taut_id id{};
    EXPECT_THAT((std::array{taut_pathfinder_find(pathfinder, &query, &path),
                            taut_pathfinder_raycast(pathfinder, {}, {}, &filter, &ray),
                            taut_world_new(map, &world_options, &world),
                            taut_world_add_agent(world, &agent, &id),
                            taut_world_add_obstacle(world, &obstacle, &id),
                            taut_world_send_with(world, &everyone, {}, &goal, nullptr),
                            taut_world_send_group(world, nullptr, 0, {}, &group, nullptr),
                            taut_world_change(world, &everyone, &changes, nullptr),
                            taut_world_set_link_rules(world, 0, &rules),
                            taut_builder_put_triangles(builder, 0, &mesh, nullptr),
                            taut_builder_put_flat_level(builder, 0, &level),
                            taut_builder_put_marks(builder, 0, &marks)}),
                testing::Each(TAUT_UNKNOWN_OPTION));
    taut_builder_free(builder);
    taut_pathfinder_free(pathfinder);
    taut_world_free(world);
    taut_map_free(map);
}

} // namespace
} // namespace taut::test
