using System;
using System.Numerics;
using Taut.Interop;

namespace Taut
{
    /// <summary>
    /// Makes maps from parts that come and go. Each <c>Put</c> adds a part, or replaces the one with the same id.
    /// A build redoes only what has changed, and gives the same bytes as a fresh one would. Any thread may call it.
    /// </summary>
    public sealed unsafe class Builder : IDisposable
    {
        private readonly BuilderHandle _handle;

        /// <summary>The settings are TOML text, such as <c>radius = 0.5</c>.</summary>
        public Builder(string settings = "")
        {
            fixed (byte* text = Native.Utf8(settings)) Native.Check(Native.BuilderNew(text, out _handle));
        }

        /// <summary>
        /// There are three numbers for each vertex, and three indices for each triangle. The label is a name for the
        /// settings <c>exclude</c>, <c>only</c> and <c>terrains</c> to match.
        /// </summary>
        public void PutTriangles(ulong id, ReadOnlySpan<float> vertices, ReadOnlySpan<int> indices,
            Matrix4x4? transform = null, string label = "", bool isTwoSided = false)
        {
            if (vertices.Length % 3 != 0 || indices.Length % 3 != 0)
                throw new ArgumentException("The vertices and the indices must each come in threes.");
            // System.Numerics multiplies a row by the matrix, and C the matrix by a column.
            Matrix4x4 m = transform ?? Matrix4x4.Identity;
            double* rows = stackalloc double[] { m.M11, m.M21, m.M31, m.M41, m.M12, m.M22, m.M32, m.M42, m.M13, m.M23,
                m.M33, m.M43 };
            fixed (float* numbers = vertices)
            fixed (int* corners = indices)
            fixed (byte* text = Native.Utf8(label))
            {
                var mesh = new CTriangleMesh
                {
                    Vertices = numbers,
                    VertexCount = (nuint)(vertices.Length / 3),
                    Indices = (uint*)corners,
                    TriangleCount = (nuint)(indices.Length / 3),
                    Label = text,
                    IsTwoSided = isTwoSided,
                };
                Native.Check(Native.BuilderPutTriangles(_handle, id, &mesh, rows));
            }
        }

        public void PutFlatLevel(ulong id, FlatLevel level)
        {
            using var pinned = new PinnedParts();
            CFlatLevel given = pinned.Of(level);
            Native.Check(Native.BuilderPutFlatLevel(_handle, id, &given));
        }

        public void PutMarks(ulong id, LevelMarks marks)
        {
            using var pinned = new PinnedParts();
            CMarks given = pinned.Of(marks);
            Native.Check(Native.BuilderPutMarks(_handle, id, &given));
        }

        /// <summary>It blocks as a world's obstacle does, but costs a query nothing.</summary>
        public void PutObstacle(ulong id, Shape shape)
        {
            fixed (Vec3* points = shape.Points)
            {
                CShape given = shape.At(points);
                Native.Check(Native.BuilderPutObstacle(_handle, id, &given));
            }
        }

        public void PutChunk(ulong id, ReadOnlySpan<byte> file)
        {
            fixed (byte* bytes = file) Native.Check(Native.BuilderPutChunk(_handle, id, bytes, (nuint)file.Length));
        }

        /// <summary>Returns whether there was such a part.</summary>
        public bool Erase(ulong id) => Native.Found(Native.BuilderErase(_handle, id));

        /// <summary>Goes back to the parts of the last build that succeeded.</summary>
        public void Revert() => Native.Check(Native.BuilderRevert(_handle));

        /// <summary>
        /// Notes the parts as they are now, which is quick, and leaves the work to <see cref="Taut.Build.Run"/>.
        /// </summary>
        public Build Begin()
        {
            Native.Check(Native.BuilderBegin(_handle, out BuildHandle build));
            return new Build(build);
        }

        public Built Build(IJobSystem? jobs = null)
        {
            using Build build = Begin();
            return build.Run(jobs);
        }

        /// <summary>
        /// Cuts the chunk that runs from x to x + 1 times the size along x, and likewise along the other level axis.
        /// </summary>
        public Built BuildChunk(double size, long x, long y)
        {
            Native.Check(Native.BuilderBuildChunk(_handle, size, x, y, null, out BuiltHandle chunk));
            return new Built(chunk);
        }

        public void Dispose() => _handle.Dispose();
    }
}
