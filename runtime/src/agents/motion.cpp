#include "agents/motion.hpp"

#include "mesh/walk.hpp"

namespace taut {
namespace {

constexpr int separation_passes = 4;
// A nudge may carry an agent this much faster than it walks.
constexpr double most_haste = 1.3;

struct Place {
    Vec2 position;
    Location location;
};

Place slid_to(const ProfileData& level, const Agent& agent, Vec2 target) {
    const Point aim = aim_at(agent.location.point, level.grid.to_grid(target));
    const Location end = slide(level.mesh, agent.location, aim);
    return {end.point == aim ? target : level.grid.to_level(end.point), end};
}

} // namespace

Motion::Motion(std::uint32_t max_agents, Arena& arena) : moves_(arena.take<Move>(max_agents)) {}

void Motion::advance(const ProfileData& level, std::span<Agent> agents,
                     const Neighbours& neighbours, double seconds) {
    const auto go = [&](std::size_t i, Vec2 target) {
        const auto [position, location] = slid_to(level, agents[i], target);
        moves_[i] = {position, location};
    };
    for (std::size_t i = 0; i < agents.size(); ++i) {
        Agent& agent = agents[i];
        const Vec2 target = agent.position + agent.velocity * seconds;
        go(i, target);
        if (moves_[i].position != target) {
            agent.velocity =
                at_most((moves_[i].position - agent.position) / seconds, length(agent.velocity));
        }
    }
    for (int pass = 0; pass < separation_passes && level.radius > 0; ++pass) {
        for (std::uint32_t i = 0; i < agents.size(); ++i) {
            neighbours.each_within(
                agents[i].position, 3.5 * level.radius, [&](std::uint32_t j, double) {
                    const Vec2 apart = moves_[j].position - moves_[i].position;
                    const double overlap = agents[i].radius + agents[j].radius - length(apart);
                    const double mobility = agents[i].inverse_mass + agents[j].inverse_mass;
                    if (j <= i || overlap <= 0 || mobility == 0) return;
                    const Vec2 push =
                        (apart == Vec2{} ? Vec2{1, 0} : unit(apart)) * (overlap / mobility);
                    moves_[i].position = moves_[i].position - push * agents[i].inverse_mass;
                    moves_[j].position = moves_[j].position + push * agents[j].inverse_mass;
                    moves_[i].nudged = moves_[j].nudged = true;
                });
        }
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const Agent& agent = agents[i];
            if (!moves_[i].nudged) continue;
            go(i, agent.position + at_most(moves_[i].position - agent.position,
                                           most_haste * agent.speed * seconds));
        }
    }
    for (std::size_t i = 0; i < agents.size(); ++i) {
        agents[i].position = moves_[i].position;
        agents[i].location = moves_[i].location;
    }
}

} // namespace taut
