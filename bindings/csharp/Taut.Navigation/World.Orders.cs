using System;
using Taut.Interop;

namespace Taut
{
    // The orders that a game gives to its agents. Each returns how many took it.
    public sealed unsafe partial class World
    {
        public int Send(Selection who, Vec3 goal, GoalOptions options = default) =>
            Order(who, (goal, options), (world, agents, it, count) =>
                Native.WorldSendWith(world, agents, it.goal, &it.options, count));

        /// <summary>Sends each agent to a place of its own round the goal.</summary>
        public int SendGroup(ReadOnlySpan<AgentId> group, Vec3 goal, in GroupOptions options = default)
        {
            fixed (AgentId* agents = group)
            fixed (FormationPlace* places = options.Formation)
            {
                var given = new CGroupOptions
                {
                    Formation = places,
                    PlaceCount = (nuint)options.Formation.Length,
                    Facing = options.Facing,
                    Partial = options.Partial
                };
                nuint count;
                Native.Check(Native.WorldSendGroup(Handle, agents, (nuint)group.Length, goal, &given, &count));
                return (int)count;
            }
        }

        public int Follow(Selection who, AgentId leader, double stoppingDistance = 0) =>
            Order(who, (leader, stoppingDistance), (world, agents, it, count) =>
                Native.WorldFollow(world, agents, it.leader, it.stoppingDistance, count));

        /// <summary>Sends agents to the nearest side of an obstacle.</summary>
        public int Approach(Selection who, ObstacleId obstacle, double stoppingDistance = 0) =>
            Order(who, (obstacle, stoppingDistance), (world, agents, it, count) =>
                Native.WorldApproach(world, agents, it.obstacle, it.stoppingDistance, count));

        public int Stop(Selection who) =>
            Order(who, 0, (world, agents, _, count) => Native.WorldStop(world, agents, count));

        /// <summary>The agents keep their places, and cannot be shoved from them.</summary>
        public int Hold(Selection who) =>
            Order(who, 0, (world, agents, _, count) => Native.WorldHold(world, agents, count));

        public int Pause(Selection who) =>
            Order(who, 0, (world, agents, _, count) => Native.WorldPause(world, agents, count));

        public int Resume(Selection who) =>
            Order(who, 0, (world, agents, _, count) => Native.WorldResume(world, agents, count));

        public int Remove(Selection who) =>
            Order(who, 0, (world, agents, _, count) => Native.WorldRemove(world, agents, count));

        public int Face(Selection who, Vec3 direction) =>
            Order(who, direction, (world, agents, it, count) => Native.WorldFace(world, agents, it, count));

        public int Change(Selection who, in AgentChanges changes) =>
            Order(who, changes.ToC(), (world, agents, it, count) => Native.WorldChange(world, agents, &it, count));

        public int SetBarredLinks(Selection who, LinkKinds kinds) =>
            Order(who, kinds, (world, agents, it, count) => Native.WorldSetBarredLinks(world, agents, it, count));

        public int SetCosts(Selection who, ReadOnlySpan<TerrainCost> costs)
        {
            fixed (TerrainCost* list = costs)
                return Order(who, ((IntPtr)list, (nuint)costs.Length), (world, agents, it, count) =>
                    Native.WorldSetCosts(world, agents, (TerrainCost*)it.Item1, it.Item2, count));
        }

        public int SetKeys(Selection who, ReadOnlySpan<uint> gates)
        {
            fixed (uint* list = gates)
                return Order(who, ((IntPtr)list, (nuint)gates.Length), (world, agents, it, count) =>
                    Native.WorldSetKeys(world, agents, (uint*)it.Item1, it.Item2, count));
        }

        // The arguments are passed, and not captured, so that no call makes a closure.
        private delegate ErrorCode Command<T>(WorldHandle world, CSelection* agents, T arguments, nuint* count);

        private int Order<T>(Selection who, T arguments, Command<T> command)
        {
            fixed (Vec3* points = who.Shape.Points)
            {
                CSelection agents = who.At(points);
                nuint count;
                Native.Check(command(Handle, &agents, arguments, &count));
                return (int)count;
            }
        }
    }
}
