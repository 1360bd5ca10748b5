using System;
using Taut.Interop;

namespace Taut
{
    /// <summary>
    /// The level as baked for one size of agent. Its questions take no account of doors or obstacles,
    /// and give null for a point that is too far from the ground.
    /// </summary>
    public sealed unsafe class Profile
    {
        private readonly CProfileInfo _info;

        internal Profile(MapHandle map, uint id)
        {
            (Map, Address) = (map, Native.MapProfile(map, id));
            CProfileInfo info;
            Native.Check(Native.ProfileGetInfo(Address, &info));
            _info = info;
            Name = Native.TextAt(info.Name);
        }

        public string Name { get; }
        public double Radius => _info.Radius;
        public double Height => _info.Height;
        public double Climb => _info.Climb;
        public double Area => _info.Area;
        public Vec3 Low => _info.Low;
        public Vec3 High => _info.High;
        public bool IsFlat => _info.IsFlat;
        public bool IsYUp => _info.IsYUp;
        public int IslandCount => (int)_info.Islands;

        // The address is good only while the map is leased.
        internal MapHandle Map { get; }
        internal IntPtr Address { get; }

        public double? HeightAt(Vec3 point)
        {
            using var lease = new Lease(Map);
            double height;
            return Native.Found(Native.HeightAt(Address, point, &height)) ? height : (double?)null;
        }

        /// <summary>Two points of one island can reach each other on foot.</summary>
        public uint? IslandAt(Vec3 point) => IdAt(point, &Native.IslandAt);

        public uint? RegionAt(Vec3 point) => IdAt(point, &Native.RegionAt);

        public uint? TerrainAt(Vec3 point) => IdAt(point, &Native.TerrainAt);

        /// <summary>The nearest point of the ground, on any floor.</summary>
        public Vec3? NearestPoint(Vec3 point, double within = double.PositiveInfinity)
        {
            using var lease = new Lease(Map);
            Vec3 nearest;
            return Native.Found(Native.NearestPoint(Address, point, within, &nearest)) ? nearest : (Vec3?)null;
        }

        /// <summary>The same seed always gives the same point.</summary>
        public Vec3 RandomPoint(ulong seed, uint? island = null)
        {
            using var lease = new Lease(Map);
            Vec3 point;
            Native.Check(Native.RandomPoint(Address, seed, island ?? Native.None, &point));
            return point;
        }

        /// <summary>
        /// Adds points to a walk that has no links, so that it keeps to slopes and steps. Returns how many
        /// there are, which may be more than the buffer holds.
        /// </summary>
        public int? FollowGround(ReadOnlySpan<Vec3> corners, Span<Vec3> buffer)
        {
            using var lease = new Lease(Map);
            nuint count;
            fixed (Vec3* given = corners, points = buffer)
                return Native.Found(Native.FollowGround(Address, given, (nuint)corners.Length, points,
                    (nuint)buffer.Length, &count)) ? (int)count : (int?)null;
        }

        /// <summary>How far a path leads up and down over the ground, leaving out its links.</summary>
        public double? LengthAlongGround(in NavPath path)
        {
            using var lease = new Lease(Map);
            double length;
            fixed (Vec3* corners = path.Corners)
            fixed (PathLink* links = path.Links)
            {
                CPath given = NavPath.Over(corners, path.Corners.Length, links, path.Links.Length);
                (given.CornerCount, given.LinkCount) = (given.CornerCapacity, given.LinkCapacity);
                return Native.Found(Native.LengthAlongGround(Address, &given, &length)) ? length : (double?)null;
            }
        }

        /// <summary>Draws the ground and its walls, with these layers.</summary>
        public void Paint(IPainter painter, Layers layers = Layers.Marks)
        {
            using var lease = new Lease(Map);
            var callback = new Callback(painter);
            CPainter adapter = Adapters.PainterOf(callback);
            Native.Check(Native.PaintLevel(Address, &adapter, layers));
            GC.KeepAlive(callback);
        }

        private uint? IdAt(Vec3 point, delegate*<IntPtr, Vec3, uint*, ErrorCode> call)
        {
            using var lease = new Lease(Map);
            uint id;
            return Native.Found(call(Address, point, &id)) ? id : (uint?)null;
        }
    }
}
