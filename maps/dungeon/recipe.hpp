#pragma once

// A recipe for a dungeon, as docs/dungeons.md describes it. Sizes are in cells.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace taut::maps::dungeon {

struct Cell {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Cell, Cell) = default;
    friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
};

// `high` is just past its last cell.
struct Area {
    Cell low;
    Cell high;

    [[nodiscard]] constexpr Cell size() const { return {high.x - low.x, high.y - low.y}; }
    [[nodiscard]] constexpr Cell middle() const {
        return {(low.x + high.x) / 2, (low.y + high.y) / 2};
    }
    [[nodiscard]] constexpr Area grown(int by) const {
        return {low + Cell{-by, -by}, high + Cell{by, by}};
    }
    [[nodiscard]] constexpr bool holds(Cell cell) const {
        return cell.x >= low.x && cell.x < high.x && cell.y >= low.y && cell.y < high.y;
    }
    [[nodiscard]] constexpr bool holds(const Area& other) const {
        return holds(other.low) && holds(other.high + Cell{-1, -1});
    }
};

enum class RoomShape : std::uint8_t { rectangle, round, diamond, cave, nested };

struct Restrict {
    std::string name;
    std::optional<Area> area; // None, to go back to a section that has one.
};

struct Lift {};

struct AddRooms {
    std::int64_t count = 1;
    std::vector<RoomShape> shapes;
    int least = 0;
    int most = 0;
    std::string name;
    std::string terrain;
};

struct Connect {
    bool wanders = false;
    bool is_loop = false;
    bool is_sealed = false;
    std::vector<std::string> between;
};

struct AddDoor {
    std::string name;
    std::vector<std::string> between;
    bool is_open = true;
};

struct Scatter {
    std::int64_t count = 1;
};

struct AddPlace {
    std::string name;
};

struct Step {
    std::string place; // For messages.
    std::variant<Restrict, Lift, AddRooms, Connect, AddDoor, Scatter, AddPlace> action;
};

struct Recipe {
    Cell size;
    double cell = 0; // Its width in the level.
    std::vector<Step> steps;
};

// These throw InputError.
Recipe parse_recipe(std::string_view text);
// With so many times the area, and the rooms and obstacles to fill it.
Recipe scaled(Recipe recipe, double scale);

} // namespace taut::maps::dungeon
