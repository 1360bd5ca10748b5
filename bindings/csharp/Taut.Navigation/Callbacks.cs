// What a game implements. If one of these throws, Taut finishes its own call, and then throws that.

using System.Threading.Tasks;
using Taut.Interop;

namespace Taut
{
    /// <summary>Hears when agents enter or leave an area.</summary>
    public interface IWatcher
    {
        /// <summary>Returns false to keep the agent out. It may read the world, but not change it.</summary>
        bool MayEnter(Crossing crossing) => true;
        void Entered(Crossing crossing) { }
        void Left(Crossing crossing) { }
    }

    /// <summary>Receives shapes from back to front. The ink says what each stands for.</summary>
    public interface IPainter
    {
        void Triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) { }
        void Line(Vec3 a, Vec3 b, Ink ink) { }
        /// <summary>A radius of 0 asks for a dot.</summary>
        void Disc(Vec3 centre, double radius, Ink ink) { }
        void Label(Vec3 centre, string name, Ink ink) { }
    }

    /// <summary>One of the game's own tests, which a node of a tactics tree makes.</summary>
    public delegate bool Requirement(AgentId agent, TacticsNode node);

    /// <summary>It lasts only for the call that it is passed to.</summary>
    public readonly unsafe ref struct TacticsNode
    {
        private readonly CTacticsNode _node;

        internal TacticsNode(CTacticsNode node) => _node = node;

        public string Name => Native.TextAt(_node.Name);

        public double? Attribute(string name)
        {
            CTacticsNode node = _node;
            double value;
            fixed (byte* text = Native.Utf8(name))
                return Native.Found(Native.TacticsAttribute(&node, text, &value)) ? value : (double?)null;
        }
    }

    /// <summary>Work in numbered pieces.</summary>
    public readonly unsafe struct Job
    {
        private readonly CJob _job;

        internal Job(CJob job, int count) => (_job, Count) = (job, count);

        public int Count { get; }

        public void Run(int piece) =>
            ((delegate* unmanaged[Cdecl]<void*, uint, void>)_job.Function)(_job.Context, (uint)piece);
    }

    /// <summary>The engine's parallel for loop.</summary>
    public interface IJobSystem
    {
        /// <summary>
        /// Runs each piece once, on any threads, and returns when all have finished. If it throws, the process is
        /// stopped.
        /// </summary>
        void Run(Job job);
    }

    /// <summary>Runs the pieces on .NET's thread pool, which makes a little garbage.</summary>
    public sealed class ThreadPoolJobs : IJobSystem
    {
        public void Run(Job job) => Parallel.For(0, job.Count, job.Run);
    }
}
