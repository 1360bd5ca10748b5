#include "bake/parts/part.hpp"

namespace taut::bake {

std::shared_ptr<const Part> part_viewing(const maps::AnyLevel& level, maps::Marks marks) {
    const std::shared_ptr<const maps::AnyLevel> unowned(std::shared_ptr<void>(), &level);
    return std::make_shared<const Part>(Part{.level = unowned, .marks = std::move(marks)});
}

} // namespace taut::bake
