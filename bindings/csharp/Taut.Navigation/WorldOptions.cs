// What the calls of a World take. A member that is null has the default that the manual gives.

using System;
using Taut.Interop;

namespace Taut
{
    /// <summary>A world takes all its memory when it is made, so these limits are fixed.</summary>
    public struct WorldOptions
    {
        public uint? MaxAgents;
        public uint? MaxObstacles;
        public uint? MaxObstacleCorners;
        public uint? MaxWatches;
        public uint? PlanningBudget;
        public double? Rebound;

        internal readonly CWorldOptions ToC()
        {
            CWorldOptions options = Native.WorldDefaults();
            options.MaxAgents = MaxAgents ?? options.MaxAgents;
            options.MaxObstacles = MaxObstacles ?? options.MaxObstacles;
            options.MaxObstacleCorners = MaxObstacleCorners ?? options.MaxObstacleCorners;
            options.MaxWatches = MaxWatches ?? options.MaxWatches;
            options.PlanningBudget = PlanningBudget ?? options.PlanningBudget;
            options.Rebound = Rebound ?? options.Rebound;
            return options;
        }
    }

    public ref struct AgentOptions
    {
        public Vec3 Position;
        public double? Speed;
        public double? Acceleration;
        public double? Radius;
        public double? Mass;
        /// <summary>In radians a second.</summary>
        public double? TurnRate;
        public Profile? Profile;
        public Filter Filter;
        /// <summary>It never moves, and paths go round it.</summary>
        public bool Fixed;
        /// <summary>It waits at each link for the game to carry it across.</summary>
        public bool WaitsAtLinks;
        /// <summary>The game moves it, with <c>Drive</c> or <c>SetPosition</c>.</summary>
        public bool Driven;
        /// <summary>Others step out of the way of an agent whose priority is higher.</summary>
        public int Priority;
        public Vec3 Facing;

        internal readonly unsafe CAgentOptions At(TerrainCost* costs, uint* keys, IntPtr profile)
        {
            CAgentOptions options = Native.AgentDefaults();
            (options.Position, options.Facing, options.Priority, options.Profile) = (Position, Facing, Priority,
                profile);
            (options.Fixed, options.WaitsAtLinks, options.Driven) = (Fixed, WaitsAtLinks, Driven);
            options.Speed = Speed ?? options.Speed;
            options.Acceleration = Acceleration ?? options.Acceleration;
            options.Radius = Radius ?? options.Radius;
            options.Mass = Mass ?? options.Mass;
            options.TurnRate = TurnRate ?? options.TurnRate;
            options.Costs = costs;
            options.Keys = keys;
            (options.CostCount, options.KeyCount, options.BarredLinks) = ((nuint)Filter.Costs.Length,
                (nuint)Filter.Keys.Length, Filter.BarredLinks);
            return options;
        }
    }

    /// <summary>A member that is null is left as it is.</summary>
    public struct AgentChanges
    {
        public double? Speed;
        public double? Acceleration;
        public double? Radius;
        public double? Mass;
        public double? TurnRate;
        public int? Priority;
        public bool? Driven;

        internal readonly CAgentChanges ToC()
        {
            ChangedFields fields = 0;
            T Take<T>(T? value, ChangedFields field) where T : struct
            {
                if (value.HasValue) fields |= field;
                return value.GetValueOrDefault();
            }
            return new CAgentChanges
            {
                Speed = Take(Speed, ChangedFields.Speed),
                Acceleration = Take(Acceleration, ChangedFields.Acceleration),
                Radius = Take(Radius, ChangedFields.Radius),
                Mass = Take(Mass, ChangedFields.Mass),
                TurnRate = Take(TurnRate, ChangedFields.TurnRate),
                Priority = Take(Priority, ChangedFields.Priority),
                Driven = Take(Driven, ChangedFields.Driven),
                Fields = fields,
            };
        }
    }

    public ref struct GroupOptions
    {
        /// <summary>A place for each agent. With none, the group keeps its shape.</summary>
        public ReadOnlySpan<FormationPlace> Formation;
        public Vec3 Facing;
        public bool Partial;
    }

    /// <summary>
    /// The agents that an order is for, or a watch's area. An <see cref="AgentId"/> or a <see cref="Shape"/> converts
    /// to one.
    /// </summary>
    public readonly ref struct Selection
    {
        internal readonly Shape Shape;
        private readonly SelectionKind _kind;
        private readonly AgentId _agent;
        private readonly uint _region;

        private Selection(SelectionKind kind, AgentId agent = default, uint region = 0, Shape shape = default)
        {
            (_kind, _agent, _region) = (kind, agent, region);
            Shape = shape;
        }

        public static Selection Everyone => new Selection(SelectionKind.Everyone);

        public static implicit operator Selection(AgentId agent) => new Selection(SelectionKind.Agent, agent);
        public static implicit operator Selection(Shape shape) => new Selection(SelectionKind.Shape, shape: shape);

        public static Selection InRegion(uint region) => new Selection(SelectionKind.Region, region: region);

        internal unsafe CSelection At(Vec3* points) =>
            new CSelection { Kind = _kind, Agent = _agent, Region = _region, Shape = Shape.At(points) };
    }
}
