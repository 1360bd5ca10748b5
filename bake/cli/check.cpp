#include "bake/network/check.hpp"
#include "bake/cli/files.hpp"
#include "maps/input.hpp"

#include <fmt/format.h>

namespace taut::cli {

void run(const CheckCommand& command) {
    const MapFile file = read_map(command.map);
    maps::at_place(command.map.string(), [&] {
        std::vector<std::string> failures;
        for (const Profile& profile : file.map.profiles()) {
            for (const auto& [claim, counterexample] : bake::check(profile)) {
                fmt::print("{:5} {}\n", counterexample ? "FAIL" : "ok", claim);
                if (counterexample)
                    failures.push_back(
                        fmt::format("it is not true that {}: see {}", claim, *counterexample));
            }
        }
        if (!failures.empty()) throw maps::InputError("{}", fmt::join(failures, "; "));
    });
}

} // namespace taut::cli
