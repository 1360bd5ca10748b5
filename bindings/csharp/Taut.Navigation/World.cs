using System;
using System.Collections.Generic;
using Taut.Interop;

namespace Taut
{
    /// <summary>
    /// A crowd on a map, with its obstacles and gates. The same calls always give the same results. No step,
    /// order or reading makes garbage. Use it from one thread at a time.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        private readonly MapHandle _map;
        private readonly WorldHandle _handle;
        private (IJobSystem? System, Callback? Callback) _jobs;

        public World(NavMap map, in WorldOptions options = default)
        {
            CWorldOptions given = options.ToC();
            Native.Check(Native.WorldNew(map.Handle, &given, out WorldHandle handle));
            handle.DependOn(map.Handle);
            (_map, _handle) = (map.Handle, handle);
        }

        internal WorldHandle Handle
        {
            get
            {
                _handle.ThrowIfDisposed(nameof(World));
                return _handle;
            }
        }

        /// <summary>The last step's events. They can be read here even if a callback threw in it.</summary>
        public Events Events => new Events(Handle);

        /// <summary>Advances the world, and returns the events that this raised.</summary>
        public Events Step(double seconds, IJobSystem? jobs = null)
        {
            if (jobs == null)
            {
                Native.Check(Native.WorldStep(Handle, seconds, null));
                return Events;
            }
            if (_jobs.System != jobs) _jobs = (jobs, new Callback(jobs));
            CJobSystem adapter = Adapters.JobSystemOf(_jobs.Callback!);
            Native.Check(Native.WorldStepWithJobs(Handle, seconds, &adapter, null));
            return Events;
        }

        public void SetOpen(uint gate, bool isOpen) => Native.Check(Native.WorldSetOpen(Handle, gate, isOpen ? 1 : 0));

        public bool IsOpen(uint gate)
        {
            int isOpen;
            Native.Check(Native.WorldIsOpen(Handle, gate, &isOpen));
            return isOpen != 0;
        }

        /// <summary>
        /// Sets how many agents may be on a link at once, and how long a crossing takes. A rule that is null stays as
        /// it is.
        /// </summary>
        public void SetLinkRules(uint link, uint? capacity = null, double? seconds = null)
        {
            CLinkRules rules;
            Native.Check(Native.WorldLinkRules(Handle, link, &rules));
            (rules.Capacity, rules.Seconds) = (capacity ?? rules.Capacity, seconds ?? rules.Seconds);
            Native.Check(Native.WorldSetLinkRules(Handle, link, &rules));
        }

        /// <summary>The area is a shape or a region.</summary>
        public WatchId Watch(Selection area, IWatcher watcher)
        {
            var callback = new Callback(watcher);
            CWatcher adapter = Adapters.WatcherOf(callback);
            WatchId watch;
            fixed (Vec3* points = area.Shape.Points)
            {
                CSelection given = area.At(points);
                Native.Check(Native.WorldWatch(Handle, &given, &adapter, &watch));
            }
            Handle.Watchers[watch] = callback;
            return watch;
        }

        public void ChangeWatch(WatchId watch, Selection area)
        {
            fixed (Vec3* points = area.Shape.Points)
            {
                CSelection given = area.At(points);
                Native.Check(Native.WorldChangeWatch(Handle, watch, &given));
            }
        }

        /// <summary>Gives a watcher to a watch, such as one that a save has brought.</summary>
        public void SetWatcher(WatchId watch, IWatcher watcher)
        {
            var callback = new Callback(watcher);
            CWatcher adapter = Adapters.WatcherOf(callback);
            Native.Check(Native.WorldSetWatcher(Handle, watch, &adapter));
            Handle.Watchers[watch] = callback;
        }

        public void DropWatch(WatchId watch)
        {
            Native.Check(Native.WorldDropWatch(Handle, watch));
            Handle.Watchers.Remove(watch);
        }

        /// <summary>Supplies a test that the map's tactics name.</summary>
        public void Provide(string name, Requirement requirement)
        {
            var callback = new Callback(requirement);
            CRequirement adapter = Adapters.RequirementOf(callback);
            fixed (byte* text = Native.Utf8(name)) Native.Check(Native.WorldProvide(Handle, text, &adapter));
            Handle.Requirements[name] = callback;
        }

        /// <summary>
        /// Returns the save's size. If that is more than the buffer's, the buffer's contents are of no use.
        /// </summary>
        public int Save(Span<byte> buffer)
        {
            nuint size;
            fixed (byte* bytes = buffer) Native.Check(Native.WorldSave(Handle, bytes, (nuint)buffer.Length, &size));
            return (int)size;
        }

        public byte[] Save()
        {
            var bytes = new byte[Save(default)];
            Save(bytes);
            return bytes;
        }

        public void Restore(ReadOnlySpan<byte> save)
        {
            fixed (byte* bytes = save) Native.Check(Native.WorldRestore(Handle, bytes, (nuint)save.Length));
        }

        /// <summary>
        /// Makes this new world carry on from one on an earlier map. Handles stay good. Dispose of the old world
        /// afterwards.
        /// </summary>
        public void TakeOver(World old)
        {
            Native.Check(Native.WorldTakeOver(Handle, old.Handle));
            Handle.Watchers = new Dictionary<WatchId, Callback>(old.Handle.Watchers);
        }

        /// <summary>Draws the obstacles, the closed doors, and the agents with their paths.</summary>
        public void Paint(IPainter painter)
        {
            var callback = new Callback(painter);
            CPainter adapter = Adapters.PainterOf(callback);
            Native.Check(Native.PaintWorld(Handle, &adapter));
            GC.KeepAlive(callback);
        }

        public void Dispose() => _handle.Dispose();

        // Only the world's own map is sure not to have been freed.
        internal IntPtr AddressOf(Profile? profile)
        {
            if (profile != null && profile.Map != _map)
                throw new ArgumentException("The profile is of another map.", nameof(profile));
            return profile?.Address ?? IntPtr.Zero;
        }
    }

    /// <summary>A step's events, for <c>foreach</c>. They last until the next step or restore.</summary>
    public ref struct Events
    {
        private readonly WorldHandle _world;
        private nuint _next;

        internal Events(WorldHandle world) : this() => _world = world;

        public AgentEvent Current { get; private set; }

        public readonly Events GetEnumerator() => this;

        public unsafe bool MoveNext()
        {
            AgentEvent next;
            if (!Native.Found(Native.WorldEvent(_world, _next++, &next))) return false;
            Current = next;
            return true;
        }
    }
}
