// Questions and answers. They refer to the caller's spans, and so live on the stack.

using System;
using Taut.Interop;

namespace Taut
{
    /// <summary>The ground as one query or agent sees it.</summary>
    public ref struct Filter
    {
        /// <summary>These override the profile's own rates. An infinite one is impassable.</summary>
        public ReadOnlySpan<TerrainCost> Costs;
        /// <summary>The gates that are open to it, even while they are closed.</summary>
        public ReadOnlySpan<uint> Keys;
        public LinkKinds BarredLinks;

        // The spans must be fixed at these addresses.
        internal readonly unsafe CFilter At(TerrainCost* costs, uint* keys) => new CFilter
        {
            Costs = costs,
            CostCount = (nuint)Costs.Length,
            Keys = keys,
            KeyCount = (nuint)Keys.Length,
            BarredLinks = BarredLinks,
        };
    }

    public ref struct Query
    {
        public Vec3 From;
        public Vec3 To;
        /// <summary>If the goal cannot be reached, go as near to it as can be.</summary>
        public bool Partial;
        /// <summary>
        /// The path may cost up to 1 + this times the best. Among obstacles and props, even 0.01 is much quicker.
        /// </summary>
        public double Slack;
        /// <summary>A search that would take more work gives <see cref="Status.OutOfWork"/>. 0 is no limit.</summary>
        public uint WorkLimit;
        /// <summary>Named nodes to go through, in order.</summary>
        public ReadOnlySpan<uint> Via;
        public Filter Filter;

        public Query(Vec3 from, Vec3 to) : this() => (From, To) = (from, to);

        internal readonly unsafe CQuery At(TerrainCost* costs, uint* keys, uint* via) => new CQuery
        {
            From = From,
            To = To,
            Partial = Partial,
            WorkLimit = WorkLimit,
            Costs = costs,
            CostCount = (nuint)Filter.Costs.Length,
            Keys = keys,
            KeyCount = (nuint)Filter.Keys.Length,
            Via = via,
            ViaCount = (nuint)Via.Length,
            Slack = Slack,
            BarredLinks = Filter.BarredLinks,
        };
    }

    /// <summary>The ground within a walk of a point.</summary>
    public ref struct Reach
    {
        public Vec3 From;
        /// <summary>The most that the walk may cost. Null is no limit.</summary>
        public double? Within;
        public Filter Filter;

        internal readonly unsafe CReach At(TerrainCost* costs, uint* keys) =>
            new CReach { From = From, Within = Within ?? double.PositiveInfinity, Filter = Filter.At(costs, keys) };
    }

    /// <summary>One point is a disc, two are a wall, and more are a polygon. The radius thickens any of them.</summary>
    public readonly ref struct Shape
    {
        public readonly ReadOnlySpan<Vec3> Points;
        public readonly double Radius;

        public Shape(ReadOnlySpan<Vec3> points, double radius = 0)
        {
            Points = points;
            Radius = radius;
        }

        internal unsafe CShape At(Vec3* points) =>
            new CShape { Points = points, PointCount = (nuint)Points.Length, Radius = Radius };
    }

    public readonly ref struct NavPath
    {
        /// <summary>To find no path is an answer, not an error, so check this.</summary>
        public readonly Status Status;
        /// <summary>The start, each bend and the goal, as far as the buffer holds them.</summary>
        public readonly Span<Vec3> Corners;
        public readonly Span<PathLink> Links;
        /// <summary>How many corners the whole path has.</summary>
        public readonly int CornerCount;
        public readonly int LinkCount;
        /// <summary>The distance walked, as seen from above.</summary>
        public readonly double Length;
        /// <summary>The length weighted by terrain, with the costs of links and vaults.</summary>
        public readonly double Cost;
        public readonly uint Work;
        public readonly bool IsPartial;

        internal NavPath(in CPath path, Span<Vec3> corners, Span<PathLink> links)
        {
            (Status, Length, Cost, Work, IsPartial) = (path.Status, path.Length, path.Cost, path.Work, path.IsPartial);
            (CornerCount, LinkCount) = ((int)path.CornerCount, (int)path.LinkCount);
            Corners = corners.Slice(0, Math.Min(CornerCount, corners.Length));
            Links = links.Slice(0, Math.Min(LinkCount, links.Length));
        }

        internal static unsafe CPath Over(Vec3* corners, int cornerCapacity, PathLink* links, int linkCapacity) =>
            new CPath
            {
                Corners = corners,
                CornerCapacity = (nuint)cornerCapacity,
                Links = links,
                LinkCapacity = (nuint)linkCapacity
            };
    }
}
