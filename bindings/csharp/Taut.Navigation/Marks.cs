using System;
using System.Collections.Generic;
using Taut.Interop;

namespace Taut
{
    /// <summary>A named area. The first of a map's is the whole world.</summary>
    public sealed class Region
    {
        internal unsafe Region(MapHandle map, uint id)
        {
            CRegion region;
            Native.Check(Native.MapRegion(map, id, &region));
            (Name, Terrain, Centre, Radius) = (Native.TextAt(region.Name), region.Terrain, region.Centre,
                region.Radius);
            Parent = region.Parent == Native.None ? (uint?)null : region.Parent;
            Children = new ReadOnlySpan<uint>(region.Children, (int)region.ChildCount).ToArray();
            Peers = new ReadOnlySpan<uint>(region.Peers, (int)region.PeerCount).ToArray();
        }

        public string Name { get; }
        public uint? Parent { get; }
        public IReadOnlyList<uint> Children { get; }
        public IReadOnlyList<uint> Peers { get; }
        public uint Terrain { get; }
        public Vec3 Centre { get; }
        public double Radius { get; }
    }

    /// <summary>All the doors and links of one name, which open and close together.</summary>
    public sealed class Gate
    {
        internal unsafe Gate(MapHandle map, uint id)
        {
            CGate gate;
            Native.Check(Native.MapGate(map, id, &gate));
            (Name, StartsOpen) = (Native.TextAt(gate.Name), gate.StartsOpen);
        }

        public string Name { get; }
        public bool StartsOpen { get; }
    }

    /// <summary>A way between two points that is not walked, such as a ladder or a jump.</summary>
    public sealed class Link
    {
        internal unsafe Link(MapHandle map, uint id)
        {
            CLink link;
            Native.Check(Native.MapLink(map, id, &link));
            (Name, Gate, From, To, Cost) = (Native.TextAt(link.Name), link.Gate, link.From, link.To, link.Cost);
            (OneWay, Kind, TakeOff, Rise) = (link.OneWay, link.Kind, link.TakeOff, link.Rise);
        }

        public string Name { get; }
        public uint Gate { get; }
        public Vec3 From { get; }
        public Vec3 To { get; }
        public double Cost { get; }
        public bool OneWay { get; }
        public LinkKind Kind { get; }
        /// <summary>The fraction of the way at which its arc leaves the level of its start.</summary>
        public double TakeOff { get; }
        /// <summary>How far the middle of its arc is above that of the chord.</summary>
        public double Rise { get; }
    }

    public sealed class NamedNode
    {
        internal unsafe NamedNode(MapHandle map, uint id)
        {
            CNode node;
            Native.Check(Native.MapNode(map, id, &node));
            (Name, Position, Required) = (Native.TextAt(node.Name), node.Position, node.Required);
        }

        public string Name { get; }
        public Vec3 Position { get; }
        public bool Required { get; }
    }
}
