using System;
using Taut.Interop;

namespace Taut
{
    /// <summary>
    /// Finds paths, and answers other questions about the ground. Those give null if their start has no
    /// free ground, or if nothing is within reach. No question makes garbage. Give each thread its own.
    /// </summary>
    public sealed unsafe class Pathfinder : IDisposable
    {
        private readonly PathfinderHandle _handle;

        public Pathfinder(NavMap map) : this(map.Profile) { }

        public Pathfinder(Profile profile)
        {
            using var lease = new Lease(profile.Map);
            Native.Check(Native.PathfinderNew(profile.Address, out _handle));
            _handle.DependOn(profile.Map);
        }

        /// <summary>This one sees the world's obstacles and gates. Use it only between the world's own calls.</summary>
        public Pathfinder(World world, Profile? profile = null)
        {
            Native.Check(Native.WorldPathfinderNew(world.Handle, world.AddressOf(profile), out _handle));
            _handle.DependOn(world.Handle);
        }

        /// <summary>A buffer of this many corners holds any path that has no <c>Via</c>.</summary>
        public int MostCorners => (int)Native.PathfinderMostCorners(_handle);

        /// <summary>Finds the cheapest path, and writes its corners and links to the buffers.</summary>
        public NavPath Find(in Query query, Span<Vec3> corners, Span<PathLink> links = default)
        {
            fixed (Vec3* cornerBuffer = corners)
            fixed (PathLink* linkBuffer = links)
            {
                CPath path = NavPath.Over(cornerBuffer, corners.Length, linkBuffer, links.Length);
                Ask(query, &path, &Native.PathfinderFind);
                return new NavPath(path, corners, links);
            }
        }

        /// <summary>A path's length and cost, without its corners.</summary>
        public Distance Distance(in Query query)
        {
            CPath path = default;
            Ask(query, &path, &Native.PathfinderDistance);
            return new Distance { Status = path.Status, Length = path.Length, Cost = path.Cost, Work = path.Work };
        }

        public Status CanReach(in Query query)
        {
            Status status;
            Ask(query, &status, &Native.PathfinderCanReach);
            return status;
        }

        /// <summary>As though the pathfinder's world also had this obstacle.</summary>
        public Status CanReach(in Query query, Shape obstacle)
        {
            fixed (Vec3* points = obstacle.Points)
            fixed (TerrainCost* costs = query.Filter.Costs)
            fixed (uint* keys = query.Filter.Keys, via = query.Via)
            {
                CShape shape = obstacle.At(points);
                CQuery question = query.At(costs, keys, via);
                Status status;
                Native.Check(Native.PathfinderCanReachWith(_handle, &shape, &question, &status));
                return status;
            }
        }

        /// <summary>
        /// Starts a search that <see cref="Advance"/> carries on, over several frames. Any other query drops it.
        /// </summary>
        public void Begin(in Query query)
        {
            // C keeps pointers to the buffers and to `Via`, so they are in memory that never moves.
            CPath* path = _handle.SlicedPath((1 + query.Via.Length) * MostCorners, query.Via,
                out ReadOnlySpan<uint> via);
            Query lasting = query;
            lasting.Via = via;
            Ask(lasting, path, &Native.PathfinderBegin);
        }

        /// <summary>
        /// Does about this much of the search's work. The status is <see cref="Status.InProgress"/> until
        /// the path has been written to the buffers.
        /// </summary>
        public NavPath Advance(uint budget, Span<Vec3> corners, Span<PathLink> links = default)
        {
            using var lease = new Lease(_handle);
            CPath* path = _handle.Sliced;
            if (path == null) throw new InvalidOperationException("No search has been begun.");
            Native.Check(Native.PathfinderAdvance(_handle, Math.Max(budget, 1), path));
            if (path->Status <= Status.Partial && (int)path->CornerCount > corners.Length)
                path->Status = Status.BufferTooSmall;
            var answer = new NavPath(*path, corners, links);
            new Span<Vec3>(path->Corners, answer.Corners.Length).CopyTo(corners);
            new Span<PathLink>(path->Links, answer.Links.Length).CopyTo(links);
            return answer;
        }

        /// <summary>Opens or closes a gate for this pathfinder alone. For one of a world, use the world's.</summary>
        public void SetOpen(uint gate, bool isOpen) =>
            Native.Check(Native.PathfinderSetOpen(_handle, gate, isOpen ? 1 : 0));

        /// <summary>Goes straight until a wall, a closed door or an obstacle is in the way.</summary>
        public Ray? Raycast(Vec3 from, Vec3 to, in Filter filter = default) =>
            Along<Ray>(from, to, filter, &Native.PathfinderRaycast);

        /// <summary>Like <see cref="Raycast"/>, but slides along whatever is in the way.</summary>
        public Vec3? Move(Vec3 from, Vec3 to, in Filter filter = default) =>
            Along<Vec3>(from, to, filter, &Native.PathfinderMove);

        public Wall? NearestWall(Vec3 point, double within = double.PositiveInfinity, in Filter filter = default)
        {
            fixed (TerrainCost* costs = filter.Costs)
            fixed (uint* keys = filter.Keys)
            {
                CFilter given = filter.At(costs, keys);
                Wall wall;
                return Native.Found(Native.PathfinderNearestWall(_handle, point, within, &given, &wall))
                    ? wall : (Wall?)null;
            }
        }

        /// <summary>
        /// Writes the walk to each of many goals, in one search. Returns false if the start has no free ground.
        /// </summary>
        public bool Distances(in Reach reach, ReadOnlySpan<Vec3> goals, Span<Distance> distances)
        {
            if (distances.Length < goals.Length)
                throw new ArgumentException("There must be room for every goal.", nameof(distances));
            fixed (Distance* results = distances) return ToGoals(reach, goals, results, &Native.PathfinderDistances);
        }

        /// <summary>The goal that is the cheapest to walk to.</summary>
        public NearestGoal? Nearest(in Reach reach, ReadOnlySpan<Vec3> goals)
        {
            NearestGoal nearest;
            return ToGoals(reach, goals, &nearest, &Native.PathfinderNearest) ? nearest : (NearestGoal?)null;
        }

        public Vec3? RandomPoint(in Reach reach, ulong seed) => PointIn(reach, seed, &Native.PathfinderRandomPoint);

        /// <summary>A place to flee to.</summary>
        public Vec3? PointAwayFrom(in Reach reach, Vec3 threat) =>
            PointIn(reach, threat, &Native.PathfinderPointAwayFrom);

        public void Dispose() => _handle.Dispose();

        private void Ask<T>(in Query query, T* answer,
            delegate*<PathfinderHandle, CQuery*, T*, ErrorCode> call) where T : unmanaged
        {
            fixed (TerrainCost* costs = query.Filter.Costs)
            fixed (uint* keys = query.Filter.Keys, via = query.Via)
            {
                CQuery question = query.At(costs, keys, via);
                Native.Check(call(_handle, &question, answer));
            }
        }

        private T? Along<T>(Vec3 from, Vec3 to, in Filter filter,
            delegate*<PathfinderHandle, Vec3, Vec3, CFilter*, T*, ErrorCode> call) where T : unmanaged
        {
            fixed (TerrainCost* costs = filter.Costs)
            fixed (uint* keys = filter.Keys)
            {
                CFilter given = filter.At(costs, keys);
                T answer;
                return Native.Found(call(_handle, from, to, &given, &answer)) ? answer : (T?)null;
            }
        }

        private bool ToGoals<T>(in Reach reach, ReadOnlySpan<Vec3> goals, T* answer,
            delegate*<PathfinderHandle, CReach*, Vec3*, nuint, T*, ErrorCode> call) where T : unmanaged
        {
            fixed (TerrainCost* costs = reach.Filter.Costs)
            fixed (uint* keys = reach.Filter.Keys)
            fixed (Vec3* points = goals)
            {
                CReach given = reach.At(costs, keys);
                return Native.Found(call(_handle, &given, points, (nuint)goals.Length, answer));
            }
        }

        private Vec3? PointIn<T>(in Reach reach, T argument,
            delegate*<PathfinderHandle, CReach*, T, Vec3*, ErrorCode> call)
        {
            fixed (TerrainCost* costs = reach.Filter.Costs)
            fixed (uint* keys = reach.Filter.Keys)
            {
                CReach given = reach.At(costs, keys);
                Vec3 point;
                return Native.Found(call(_handle, &given, argument, &point)) ? point : (Vec3?)null;
            }
        }
    }
}
