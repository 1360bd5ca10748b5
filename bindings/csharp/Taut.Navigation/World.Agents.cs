using System;
using Taut.Interop;

namespace Taut
{
    // Adding, placing, reading and finding agents.
    public sealed unsafe partial class World
    {
        public int AgentCount => (int)Native.WorldAgentCount(Handle);

        public AgentId AddAgent(Vec3 position) => AddAgent(new AgentOptions { Position = position });

        public AgentId AddAgent(in AgentOptions options)
        {
            fixed (TerrainCost* costs = options.Filter.Costs)
            fixed (uint* keys = options.Filter.Keys)
            {
                CAgentOptions given = options.At(costs, keys, AddressOf(options.Profile));
                AgentId agent;
                Native.Check(Native.WorldAddAgent(Handle, &given, &agent));
                return agent;
            }
        }

        /// <summary>Moves an agent by a velocity, as a player's input does.</summary>
        public void Drive(AgentId agent, Vec3 velocity) => Native.Check(Native.WorldDrive(Handle, agent, velocity));

        /// <summary>Takes an agent's position from the game's own physics or animation.</summary>
        public void SetPosition(AgentId agent, Vec3 position, Vec3? velocity = null)
        {
            Vec3 given = velocity.GetValueOrDefault();
            Native.Check(Native.WorldSetPosition(Handle, agent, position, velocity.HasValue ? &given : null));
        }

        public void Teleport(AgentId agent, Vec3 position, Vec3 velocity = default) =>
            Native.Check(Native.WorldTeleport(Handle, agent, position, velocity));

        public AgentState StateOf(AgentId agent)
        {
            AgentState state;
            Native.Check(Native.WorldStateOf(Handle, agent, &state));
            return state;
        }

        /// <summary>Reads every agent's state, as far as the buffer holds them.</summary>
        public Span<AgentState> States(Span<AgentState> buffer)
        {
            nuint count;
            fixed (AgentState* states = buffer)
                Native.Check(Native.WorldStates(Handle, states, (nuint)buffer.Length, &count));
            return buffer.Slice(0, (int)count);
        }

        /// <summary>Writes the agent's next few corners to the buffer.</summary>
        public AgentPath PathOf(AgentId agent, Span<Vec3> corners = default)
        {
            AgentPath path;
            fixed (Vec3* buffer = corners)
                Native.Check(Native.WorldPathOf(Handle, agent, buffer, (nuint)corners.Length, &path));
            return path;
        }

        /// <summary>What an agent's tactics tree last decided.</summary>
        public Decision DecisionOf(AgentId agent)
        {
            Decision decision;
            Native.Check(Native.WorldDecisionOf(Handle, agent, &decision));
            return decision;
        }

        /// <summary>The agent whose body covers a point.</summary>
        public AgentId? AgentAt(Vec3 point)
        {
            AgentId agent;
            return Native.Found(Native.WorldAgentAt(Handle, point, &agent)) ? agent : (AgentId?)null;
        }

        /// <summary>Fills the buffer with the nearest agents, the nearest first.</summary>
        public Span<AgentId> NearestAgents(Vec3 point, Span<AgentId> buffer)
        {
            nuint count;
            fixed (AgentId* agents = buffer)
                Native.Check(Native.WorldNearestAgents(Handle, point, agents, (nuint)buffer.Length, &count));
            return buffer.Slice(0, (int)count);
        }

        /// <summary>Returns how many there are, which may be more than the buffer holds.</summary>
        public int FindAgents(Selection who, Span<AgentId> buffer)
        {
            fixed (AgentId* agents = buffer)
                return Order(who, ((IntPtr)agents, (nuint)buffer.Length), (world, selection, it, count) =>
                    Native.WorldFindAgents(world, selection, (AgentId*)it.Item1, it.Item2, count));
        }
    }
}
