#include "maps/scenes/scene.hpp"

#include "maps/geojson/features.hpp"
#include "maps/parsing/files.hpp"
#include "maps/text/lines.hpp"
#include "maps/text/rates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace taut::maps {
namespace {

constexpr std::size_t max_agents = 1'000'000;
constexpr double max_agent_steps = 1e9; // Agents times steps, which bounds the time to play.

// In seconds. The runtime takes a long step as many short ones, so the limit on agent-steps counts
// no step as longer than this.
constexpr double longest_counted_step = 1.0 / 30;

// Throws for a key that is not `known`. A misspelt key would otherwise silently give the default.
void refuse_other_keys(const Json& object, std::initializer_list<std::string_view> known) {
    for (const auto& [key, value] : object.items()) {
        if (std::ranges::find(known, lower_case(trimmed(key))) == known.end()) {
            throw InputError("there is no key {}; there are {}", quote(key),
                             fmt::join(known, ", "));
        }
    }
}

double positive_number(std::string_view name, const Json* value) {
    const double number = number_for(quote(name), value);
    if (number < 1e-9 || number > 1e9)
        throw InputError("{} must be from 1e-9 to 1e9, not {}", quote(name), number);
    return number;
}

std::optional<double> optional_positive(const Json& object, std::string_view name) {
    const Json* const value = member(object, name);
    return value != nullptr ? std::optional(positive_number(name, value)) : std::nullopt;
}

std::optional<double> optional_non_negative(const Json& object, std::string_view name) {
    const Json* const value = member(object, name);
    if (value == nullptr) return std::nullopt;
    const double number = number_for(quote(name), value);
    if (number < 0 || number > 1e9)
        throw InputError("{} must be from 0 to 1e9, not {}", quote(name), number);
    return number;
}

// Reads a whole number from `min` to the most that its type holds.
template <class Integer>
std::optional<Integer> optional_integer(const Json& object, std::string_view name, Integer min) {
    constexpr Integer max = std::numeric_limits<Integer>::max();
    const Json* const value = member(object, name);
    if (value == nullptr) return std::nullopt;
    const double number = number_for(quote(name), value);
    if (number != std::floor(number) || number < min || number > max)
        throw InputError("{} must be a whole number from {} to {}, not {}", quote(name), min, max,
                         number);
    return static_cast<Integer>(number);
}

// A flag that is left out is false.
bool flag_in(const Json& object, std::string_view name) {
    const Json* const value = member(object, name);
    if (value != nullptr && !value->is_boolean())
        throw InputError("{} must be true or false, with no quotes", quote(name));
    return value != nullptr && value->get<bool>();
}

// Reads a member that is one name or a list of names.
std::vector<std::string> names_in(const Json& object, std::string_view key) {
    const Json* const value = member(object, key);
    std::vector<std::string> names;
    if (value == nullptr) return names;
    for (const Json& name : value->is_array() ? *value : Json::array({*value}))
        names.push_back(text_for(quote(key), &name));
    return names;
}

std::map<std::string, double> read_costs(const Json& table) {
    if (!table.is_object()) throw InputError("\"costs\" must be an object, such as {{\"mud\": 3}}");
    std::map<std::string, double> costs;
    for (const auto& entry : table.items())
        costs[entry.key()] = rate_from(
            entry.value().is_string() ? text_for("a rate", &entry.value()) : entry.value().dump());
    return costs;
}

// Throws if the agent has two orders, or a key that its order would silently ignore.
void refuse_contradictions(const SceneAgent& agent, const Json& object) {
    std::vector<std::string_view> orders;
    if (agent.to) orders.emplace_back("to");
    if (agent.follow) orders.emplace_back("follow");
    if (agent.velocity) orders.emplace_back("velocity");
    if (agent.hold) orders.emplace_back("hold");
    if (agent.fixed) orders.emplace_back("fixed");
    if (orders.size() > 1)
        throw InputError("it cannot have both {} and {}", quote(orders[0]), quote(orders[1]));
    if (member(object, "stop_within") != nullptr && !agent.to && !agent.follow)
        throw InputError("\"stop_within\" needs a \"to\" or a \"follow\"");
    if (agent.partial && !agent.to) throw InputError("\"partial\" needs a \"to\"");
    if (agent.velocity && (agent.speed || agent.acceleration))
        throw InputError("an agent with a \"velocity\" takes no \"speed\" or \"acceleration\"");
}

// Reads the agent at `index`, in a scene that has `count` of them.
SceneAgent read_agent(const Json& object, std::size_t index, std::size_t count) {
    SceneAgent agent{.from = position_for("\"from\"", member(object, "from")),
                     .speed = optional_positive(object, "speed"),
                     .acceleration = optional_positive(object, "acceleration"),
                     .mass = optional_positive(object, "mass"),
                     .radius = optional_positive(object, "radius")};
    refuse_other_keys(object, {"from", "to", "speed", "acceleration", "mass", "radius", "fixed",
                               "profile", "costs", "keys", "priority", "hold", "stop_within",
                               "partial", "follow", "velocity"});
    if (const Json* const profile = member(object, "profile"))
        agent.profile = text_for("\"profile\"", profile);
    if (const Json* const costs = member(object, "costs")) agent.costs = read_costs(*costs);
    agent.keys = names_in(object, "keys");
    if (const Json* const to = member(object, "to")) agent.to = position_for("\"to\"", to);
    if (const Json* const velocity = member(object, "velocity"))
        agent.velocity = position_for("\"velocity\"", velocity);
    agent.fixed = flag_in(object, "fixed");
    agent.hold = flag_in(object, "hold");
    agent.partial = flag_in(object, "partial");
    agent.stop_within = optional_non_negative(object, "stop_within").value_or(0);
    agent.priority =
        optional_integer(object, "priority", std::numeric_limits<std::int32_t>::min()).value_or(0);
    agent.follow = optional_integer<std::uint32_t>(object, "follow", 0);
    if (agent.follow == index) throw InputError("it cannot follow itself");
    if (agent.follow && *agent.follow >= count)
        throw InputError("it follows agent {}, but the agents are numbered from 0 to {}",
                         *agent.follow, count - 1);
    refuse_contradictions(agent, object);
    return agent;
}

SceneLink read_scene_link(const Json& object) {
    if (!object.is_object())
        throw InputError("it must be an object, such as {{\"capacity\": 2, \"seconds\": 1.5}}");
    refuse_other_keys(object, {"capacity", "seconds"});
    return {optional_integer<std::uint32_t>(object, "capacity", 1),
            optional_non_negative(object, "seconds")};
}

std::map<std::string, SceneLink> read_scene_links(const Json& table) {
    if (!table.is_object())
        throw InputError("\"links\" must be an object, such as {{\"ladder\": {{\"seconds\": 2}}}}");
    std::map<std::string, SceneLink> links;
    // A map's names match in any letter case, so two spellings would set the same link.
    std::set<std::string> seen;
    for (const auto& entry : table.items()) {
        if (!seen.insert(lower_case(entry.key())).second)
            throw InputError("\"links\" has {} twice", quote(entry.key()));
        links[entry.key()] = with_error_context(fmt::format("link {}", quote(entry.key())),
                                                [&] { return read_scene_link(entry.value()); });
    }
    return links;
}

std::vector<SceneEvent> read_events(const Json::array_t& list) {
    std::vector<SceneEvent> events;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const std::string source_location = fmt::format("event {}", i);
        with_error_context(source_location, [&] {
            const double time = number_for("\"at\"", member(list[i], "at"));
            refuse_other_keys(list[i], {"at", "add", "close", "open"});
            if (list[i].size() < 2)
                throw InputError("it needs an \"add\", a \"close\" or an \"open\"");
            for (const bool open : {false, true}) {
                for (const std::string& name : names_in(list[i], open ? "open" : "close"))
                    events.push_back({time, GateChange{source_location, name, open}});
            }
            const Json* const feature = member(list[i], "add");
            for (Prop& prop : feature != nullptr ? props_of(*feature) : std::vector<Prop>()) {
                prop.source_location = source_location;
                events.push_back({time, std::move(prop)});
            }
        });
    }
    std::ranges::stable_sort(events, {}, &SceneEvent::time);
    return events;
}

} // namespace

std::size_t Scene::step_count() const {
    // In steps. A step such as 0.0166666 is a rounded fraction, and the rounding must not cost an
    // extra step.
    constexpr double tolerance = 0.01;
    return static_cast<std::size_t>(std::ceil(duration / step - tolerance));
}

Scene parse_scene(std::string_view text) {
    const Json root = parse_json(text);
    Scene scene;
    scene.step = optional_positive(root, "step").value_or(scene.step);
    refuse_other_keys(root,
                      {"step", "duration", "rebound", "agents", "events", "requirements", "links"});
    scene.true_requirements = names_in(root, "requirements");
    scene.duration = positive_number("duration", member(root, "duration"));
    if (const Json* const rebound = member(root, "rebound"))
        scene.rebound = number_for("\"rebound\"", rebound);
    if (scene.rebound < 0 || scene.rebound > 1)
        throw InputError("\"rebound\" must be from 0 to 1, not {}", scene.rebound);
    if (const Json* const events = member(root, "events"))
        scene.events = read_events(array_for("\"events\"", events));
    if (const Json* const links = member(root, "links")) scene.links = read_scene_links(*links);
    const auto& agents = array_for("\"agents\"", member(root, "agents"));
    if (agents.empty() || agents.size() > max_agents) {
        throw InputError("a scene has from 1 to {} agents, not {}", max_agents, agents.size());
    }
    if (scene.duration / std::min(scene.step, longest_counted_step) *
            static_cast<double>(agents.size()) >
        max_agent_steps) {
        throw InputError("the scene takes more than the limit of {:g} agent-steps",
                         max_agent_steps);
    }
    if (scene.step > 1)
        throw InputError("\"step\" is in seconds, and at most 1, not {}", scene.step);
    for (const Json& agent : agents) {
        scene.agents.push_back(
            with_error_context(fmt::format("agent {}", scene.agents.size()), [&] {
                return read_agent(agent, scene.agents.size(), agents.size());
            }));
    }
    return scene;
}

} // namespace taut::maps
