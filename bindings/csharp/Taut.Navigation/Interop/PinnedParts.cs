using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Taut.Interop
{
    // Gives the C form of a builder's parts. It points to arrays that stay pinned until Dispose.
    internal sealed unsafe class PinnedParts : IDisposable
    {
        private readonly List<GCHandle> _pins = new List<GCHandle>();

        public CFlatLevel Of(FlatLevel level) => new CFlatLevel
        {
            Floors = Pin(level.Floors.Select(Of)),
            FloorCount = (nuint)level.Floors.Count,
            Obstacles = Pin(level.Obstacles.Select(Of)),
            ObstacleCount = (nuint)level.Obstacles.Count,
        };

        public CMarks Of(LevelMarks marks) => new CMarks
        {
            Regions = Pin(marks.Regions.Select(Of)),
            RegionCount = (nuint)marks.Regions.Count,
            Doors = Pin(marks.Doors.Select(Of)),
            DoorCount = (nuint)marks.Doors.Count,
            Links = Pin(marks.Links.Select(Of)),
            LinkCount = (nuint)marks.Links.Count,
            Nodes = Pin(marks.Nodes.Select(Of)),
            NodeCount = (nuint)marks.Nodes.Count,
        };

        public void Dispose()
        {
            foreach (GCHandle pin in _pins) pin.Free();
        }

        private T* Pin<T>(IEnumerable<T> items) where T : unmanaged
        {
            _pins.Add(GCHandle.Alloc(items.ToArray(), GCHandleType.Pinned));
            return (T*)_pins[_pins.Count - 1].AddrOfPinnedObject();
        }

        private byte* Of(string text) => Pin(Native.Utf8(text));

        private byte** Of(List<string> names) => (byte**)Pin(names.Select(name => (IntPtr)Of(name)));

        private CLine Of(Vec3[] line) => new CLine { Points = Pin(line), PointCount = (nuint)line.Length };

        private CPolygon Of(Vec3[][] polygon) =>
            new CPolygon { Rings = Pin(polygon.Select(Of)), RingCount = (nuint)polygon.Length };

        private CShapes Of(Shapes shapes) => new CShapes
        {
            Polygons = Pin(shapes.Polygons.Select(Of)),
            PolygonCount = (nuint)shapes.Polygons.Count,
            Lines = Pin(shapes.Lines.Select(Of)),
            LineCount = (nuint)shapes.Lines.Count,
            Thickness = shapes.Thickness,
        };

        private CRegionMark Of(RegionMark region) => new CRegionMark
        {
            Name = Of(region.Name),
            Terrain = Of(region.Terrain),
            Polygons = Pin(region.Polygons.Select(Of)),
            PolygonCount = (nuint)region.Polygons.Count,
        };

        private CDoorMark Of(DoorMark door) =>
            new CDoorMark { Name = Of(door.Name), Shapes = Of(door.Shapes), StartsClosed = door.StartsClosed };

        private CLinkMark Of(LinkMark link) => new CLinkMark
        {
            Name = Of(link.Name),
            From = link.From,
            To = link.To,
            HasCost = link.Cost.HasValue,
            Cost = link.Cost.GetValueOrDefault(),
            OneWay = link.OneWay,
            StartsClosed = link.StartsClosed,
            Profiles = Of(link.Profiles),
            ProfileCount = (nuint)link.Profiles.Count,
        };

        private CNodeMark Of(NodeMark node) => new CNodeMark
        {
            Name = Of(node.Name),
            At = node.At,
            Required = node.Required,
            Profiles = Of(node.Profiles),
            ProfileCount = (nuint)node.Profiles.Count,
        };
    }
}
