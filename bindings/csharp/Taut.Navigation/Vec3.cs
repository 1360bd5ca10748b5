using System;
using System.Numerics;

namespace Taut
{
    /// <summary>A position or a direction, in the level's own axes. On a flat level, Z is 0.</summary>
    public partial struct Vec3
    {
        public Vec3(double x, double y, double z = 0) => (X, Y, Z) = (x, y, z);

        public readonly double Length => Math.Sqrt(X * X + Y * Y + Z * Z);

        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vec3 operator *(Vec3 a, double factor) => new Vec3(a.X * factor, a.Y * factor, a.Z * factor);
        public static implicit operator Vec3(Vector3 a) => new Vec3(a.X, a.Y, a.Z);
        public static explicit operator Vector3(Vec3 a) => new Vector3((float)a.X, (float)a.Y, (float)a.Z);

        public override readonly string ToString() => FormattableString.Invariant($"({X:G6}, {Y:G6}, {Z:G6})");
    }
}
