using System;
using System.Collections.Generic;
using System.Linq;
using Taut.Interop;

namespace Taut
{
    /// <summary>A baked map. It never changes, so any number of threads may share it.</summary>
    public sealed unsafe class NavMap : IDisposable
    {
        private readonly MapHandle _handle;

        /// <summary>
        /// Loads the bytes of a .taut file. Any bytes are safe to pass, and none is needed afterwards.
        /// </summary>
        public NavMap(ReadOnlySpan<byte> file)
        {
            MapHandle handle;
            fixed (byte* bytes = file) Native.Check(Native.MapLoad(bytes, (nuint)file.Length, null, out handle));
            _handle = handle;
            CMapInfo info;
            Native.Check(Native.MapGetInfo(handle, &info));
            Settings = Native.TextAt(info.Settings);
            MemoryBytes = (long)info.MemoryBytes;
            Profiles = ListOf(info.Profiles, id => new Profile(handle, id));
            Regions = ListOf(info.Regions, id => new Region(handle, id));
            Terrains = ListOf(info.Terrains, TerrainName);
            Gates = ListOf(info.Gates, id => new Gate(handle, id));
            Links = ListOf(info.Links, id => new Link(handle, id));
            Nodes = ListOf(info.Nodes, id => new NamedNode(handle, id));
        }

        /// <summary>The settings that it was baked with, as TOML.</summary>
        public string Settings { get; }
        public long MemoryBytes { get; }

        /// <summary>One for each size of agent. Here and in the lists of marks, an id is a place in the list.</summary>
        public IReadOnlyList<Profile> Profiles { get; }
        public IReadOnlyList<Region> Regions { get; }
        public IReadOnlyList<string> Terrains { get; }
        public IReadOnlyList<Gate> Gates { get; }
        public IReadOnlyList<Link> Links { get; }
        public IReadOnlyList<NamedNode> Nodes { get; }

        /// <summary>The first profile.</summary>
        public Profile Profile => Profiles[0];

        internal MapHandle Handle
        {
            get
            {
                _handle.ThrowIfDisposed(nameof(NavMap));
                return _handle;
            }
        }

        /// <summary>
        /// Finds an id by name, whatever the case of its ASCII letters. It is a linear search, so keep the result.
        /// </summary>
        public uint IdOf(NameKind kind, string name)
        {
            uint id;
            fixed (byte* text = Native.Utf8(name))
            {
                if (Native.Found(Native.MapFind(Handle, kind, text, &id))) return id;
            }
            throw new TautException(ErrorCode.UnknownId,
                $"the map has no {kind.ToString().ToLowerInvariant()} named \"{name}\"");
        }

        /// <summary>The point of a link's arc that is a fraction of the way from its start to its end.</summary>
        public Vec3 PointOnLink(uint link, double fraction)
        {
            Vec3 point;
            Native.Check(Native.MapPointOnLink(Handle, link, fraction, &point));
            return point;
        }

        public bool RegionContains(uint region, Vec3 point) => Native.RegionContains(Handle, region, point) != 0;

        /// <summary>The memory is freed once the worlds and pathfinders that were made from it have gone too.</summary>
        public void Dispose() => _handle.Dispose();

        private static T[] ListOf<T>(uint count, Func<uint, T> make) =>
            Enumerable.Range(0, (int)count).Select(id => make((uint)id)).ToArray();

        private string TerrainName(uint id)
        {
            byte* name;
            Native.Check(Native.MapTerrain(Handle, id, &name));
            return Native.TextAt(name);
        }
    }
}
