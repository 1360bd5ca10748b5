using System;
using Taut.Interop;

namespace Taut
{
    /// <summary>An obstacle as it is now, wherever it has been pushed.</summary>
    public readonly ref struct ObstacleState
    {
        /// <summary>Its points, as far as the buffer holds them.</summary>
        public readonly Shape Shape;
        public readonly int PointCount;
        public readonly Pass Pass;
        public readonly double VaultCost;
        public readonly double Mass;
        public readonly bool IsJammed;

        internal ObstacleState(in CObstacleState state, Span<Vec3> buffer)
        {
            Shape = new Shape(buffer.Slice(0, (int)state.Shape.PointCount), state.Shape.Radius);
            (PointCount, Pass, VaultCost, Mass, IsJammed) = ((int)state.PointCount, state.Pass, state.VaultCost,
                state.Mass, state.IsJammed);
        }
    }

    public sealed unsafe partial class World
    {
        public int ObstacleCount => (int)Native.WorldObstacleCount(Handle);

        public ObstacleId AddObstacle(Shape shape, Pass pass = Pass.Around, double? vaultCost = null,
            double? mass = null)
        {
            CObstacleOptions options = Native.ObstacleDefaults();
            (options.Pass, options.VaultCost, options.Mass) = (pass, vaultCost ?? options.VaultCost,
                mass ?? options.Mass);
            fixed (Vec3* points = shape.Points)
            {
                options.Shape = shape.At(points);
                ObstacleId obstacle;
                Native.Check(Native.WorldAddObstacle(Handle, &options, &obstacle));
                return obstacle;
            }
        }

        public void MoveObstacle(ObstacleId obstacle, Shape shape)
        {
            fixed (Vec3* points = shape.Points)
            {
                CShape given = shape.At(points);
                Native.Check(Native.WorldMoveObstacle(Handle, obstacle, &given));
            }
        }

        public void RemoveObstacle(ObstacleId obstacle) => Native.Check(Native.WorldRemoveObstacle(Handle, obstacle));

        /// <summary>Lists the obstacles, as far as the buffer holds them.</summary>
        public Span<ObstacleId> Obstacles(Span<ObstacleId> buffer)
        {
            nuint count;
            fixed (ObstacleId* obstacles = buffer)
                Native.Check(Native.WorldObstacles(Handle, obstacles, (nuint)buffer.Length, &count));
            return buffer.Slice(0, (int)count);
        }

        public ObstacleState ObstacleOf(ObstacleId obstacle, Span<Vec3> buffer)
        {
            CObstacleState state;
            fixed (Vec3* points = buffer)
                Native.Check(Native.WorldObstacleOf(Handle, obstacle, points, (nuint)buffer.Length, &state));
            return new ObstacleState(state, buffer);
        }
    }
}
