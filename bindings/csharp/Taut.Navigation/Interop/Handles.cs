using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Taut.Interop
{
    // C must free a pathfinder before its world, and that before its map. A game need not care,
    // because each handle keeps its parent until it is freed itself.
    internal abstract class Handle : SafeHandle
    {
        private Lease _parent;
        private bool _isDisposed;

        protected Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public void DependOn(SafeHandle parent) => _parent = new Lease(parent);

        // A handle that a child still keeps would otherwise go on working.
        public void ThrowIfDisposed(string owner)
        {
            if (_isDisposed) throw new ObjectDisposedException(owner);
        }

        protected override void Dispose(bool disposing)
        {
            _isDisposed = true;
            base.Dispose(disposing);
        }

        protected abstract void Free();

        protected sealed override bool ReleaseHandle()
        {
            Free();
            _parent.Dispose();
            return true;
        }
    }

    // Keeps a handle from being freed while a pointer into its object is in use.
    internal readonly struct Lease : IDisposable
    {
        private readonly SafeHandle? _handle;

        public Lease(SafeHandle handle)
        {
            bool isAdded = false;
            handle.DangerousAddRef(ref isAdded);
            _handle = handle;
        }

        public void Dispose() => _handle?.DangerousRelease();
    }

    internal sealed class MapHandle : Handle
    {
        protected override void Free() => Native.MapFree(handle);
    }

    internal sealed unsafe class PathfinderHandle : Handle
    {
        private int _slicedSize;

        // The path of the search in slices. Its corners, its links and the query's nodes follow it.
        public CPath* Sliced { get; private set; }

        public CPath* SlicedPath(int capacity, ReadOnlySpan<uint> via, out ReadOnlySpan<uint> lastingVia)
        {
            int size = checked(sizeof(CPath) + capacity * (sizeof(Vec3) + sizeof(PathLink)) + via.Length * sizeof(uint));
            if (size > _slicedSize)
            {
                var larger = (CPath*)Marshal.AllocHGlobal(size);
                Marshal.FreeHGlobal((IntPtr)Sliced);
                Sliced = larger;
                _slicedSize = size;
            }
            var corners = (Vec3*)(Sliced + 1);
            var links = (PathLink*)(corners + capacity);
            *Sliced = NavPath.Over(corners, capacity, links, capacity);
            var nodes = new Span<uint>(links + capacity, via.Length);
            via.CopyTo(nodes);
            lastingVia = nodes;
            return Sliced;
        }

        protected override void Free()
        {
            Native.PathfinderFree(handle);
            Marshal.FreeHGlobal((IntPtr)Sliced);
        }
    }

    internal sealed class WorldHandle : Handle
    {
        // These are here because the handle, unlike its World, is sure to last as long as a call.
        public Dictionary<WatchId, Callback> Watchers { get; set; } = new Dictionary<WatchId, Callback>();
        public Dictionary<string, Callback> Requirements { get; } = new Dictionary<string, Callback>();

        protected override void Free() => Native.WorldFree(handle);
    }

    internal sealed class BuilderHandle : Handle
    {
        protected override void Free() => Native.BuilderFree(handle);
    }

    internal sealed class BuildHandle : Handle
    {
        protected override void Free() => Native.BuildFree(handle);
    }

    internal sealed class BuiltHandle : Handle
    {
        protected override void Free() => Native.BuiltFree(handle);
    }
}
