// What a builder takes, besides triangles. A polygon is an outline and then any holes, and a flat level ignores Z.

using System.Collections.Generic;

namespace Taut
{
    public sealed class Shapes
    {
        public List<Vec3[][]> Polygons { get; } = new List<Vec3[][]>();
        /// <summary>Thin walls. One with a single point is a pole.</summary>
        public List<Vec3[]> Lines { get; } = new List<Vec3[]>();
        /// <summary>How far they are widened on every side.</summary>
        public double Thickness { get; set; }
    }

    public sealed class FlatLevel
    {
        public List<Vec3[][]> Floors { get; } = new List<Vec3[][]>();
        public List<Shapes> Obstacles { get; } = new List<Shapes>();
    }

    public sealed class RegionMark
    {
        public string Name { get; set; } = "";
        public string Terrain { get; set; } = "";
        public List<Vec3[][]> Polygons { get; } = new List<Vec3[][]>();
    }

    public sealed class DoorMark
    {
        public string Name { get; set; } = "";
        public Shapes Shapes { get; } = new Shapes();
        public bool StartsClosed { get; set; }
    }

    public sealed class LinkMark
    {
        public string Name { get; set; } = "";
        public Vec3 From { get; set; }
        public Vec3 To { get; set; }
        /// <summary>The default is its length.</summary>
        public double? Cost { get; set; }
        public bool OneWay { get; set; }
        public bool StartsClosed { get; set; }
        /// <summary>The profiles that may use it. With none, all may.</summary>
        public List<string> Profiles { get; } = new List<string>();
    }

    public sealed class NodeMark
    {
        public string Name { get; set; } = "";
        public Vec3 At { get; set; }
        /// <summary>The build fails unless all such nodes reach each other.</summary>
        public bool Required { get; set; }
        public List<string> Profiles { get; } = new List<string>();
    }

    public sealed class LevelMarks
    {
        public List<RegionMark> Regions { get; } = new List<RegionMark>();
        public List<DoorMark> Doors { get; } = new List<DoorMark>();
        public List<LinkMark> Links { get; } = new List<LinkMark>();
        public List<NodeMark> Nodes { get; } = new List<NodeMark>();
    }
}
