using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Taut.Interop
{
    // C's structs of callbacks, each of which forwards to the object that its context stands for.
    internal static unsafe class Adapters
    {
        // A function pointer is good only while its delegate lives.
        private static readonly List<Delegate> s_delegates = new List<Delegate>();

        private static readonly CWatcher s_watcher = new CWatcher
        {
            MayEnter = PointerTo<AskCrossing>(MayEnter),
            Entered = PointerTo<TellCrossing>(Entered),
            Left = PointerTo<TellCrossing>(Left),
        };
        private static readonly CPainter s_painter = new CPainter
        {
            Triangle = PointerTo<DrawPoints>(Triangle),
            Line = PointerTo<DrawPoints>(Line),
            Disc = PointerTo<DrawDisc>(Disc),
            Label = PointerTo<DrawLabel>(Label),
        };
        private static readonly void* s_holds = PointerTo<AskRequirement>(Holds);
        private static readonly void* s_run = PointerTo<RunJob>(Run);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int AskCrossing(void* context, Crossing* crossing);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void TellCrossing(void* context, Crossing* crossing);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int AskRequirement(void* context, AgentId agent, CTacticsNode* node);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void RunJob(void* context, uint count, CJob job);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void DrawPoints(void* context, Vec3* points, Ink ink);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void DrawDisc(void* context, Vec3* centre, double radius, Ink ink);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void DrawLabel(void* context, Vec3* centre, byte* name, Ink ink);

        public static CWatcher WatcherOf(Callback watcher)
        {
            CWatcher adapter = s_watcher;
            adapter.Context = watcher.Context;
            return adapter;
        }

        public static CPainter PainterOf(Callback painter)
        {
            CPainter adapter = s_painter;
            adapter.Context = painter.Context;
            return adapter;
        }

        public static CRequirement RequirementOf(Callback requirement) =>
            new CRequirement { Holds = s_holds, Context = requirement.Context };

        public static CJobSystem JobSystemOf(Callback jobs) => new CJobSystem { Run = s_run, Context = jobs.Context };

        private static void* PointerTo<TDelegate>(TDelegate method) where TDelegate : Delegate
        {
            s_delegates.Add(method);
            return (void*)Marshal.GetFunctionPointerForDelegate(method);
        }

        [MonoPInvokeCallback(typeof(AskCrossing))]
        private static int MayEnter(void* context, Crossing* crossing) =>
            Callback.Run(context, *crossing, (IWatcher watcher, Crossing it) => watcher.MayEnter(it));

        [MonoPInvokeCallback(typeof(TellCrossing))]
        private static void Entered(void* context, Crossing* crossing) =>
            Callback.Run(context, *crossing, (IWatcher watcher, Crossing it) => { watcher.Entered(it); return true; });

        [MonoPInvokeCallback(typeof(TellCrossing))]
        private static void Left(void* context, Crossing* crossing) =>
            Callback.Run(context, *crossing, (IWatcher watcher, Crossing it) => { watcher.Left(it); return true; });

        [MonoPInvokeCallback(typeof(AskRequirement))]
        private static int Holds(void* context, AgentId agent, CTacticsNode* node) =>
            Callback.Run(context, (agent, *node), (Requirement holds, (AgentId Agent, CTacticsNode Node) it) =>
                holds(it.Agent, new TacticsNode(it.Node)));

        [MonoPInvokeCallback(typeof(RunJob))]
        private static void Run(void* context, uint count, CJob job) =>
            Callback.Run(context, new Job(job, (int)count), (IJobSystem jobs, Job it) =>
        {
            try
            {
                jobs.Run(it);
            }
            catch (Exception exception)
            {
                // Some pieces may be undone, or still running, and C would carry on with their memory.
                Environment.FailFast("An IJobSystem must not throw.", exception);
            }
            return true;
        });

        [MonoPInvokeCallback(typeof(DrawPoints))]
        private static void Triangle(void* context, Vec3* points, Ink ink) =>
            Callback.Run(context, (points[0], points[1], points[2], ink),
                (IPainter painter, (Vec3 A, Vec3 B, Vec3 C, Ink Ink) it) =>
                { painter.Triangle(it.A, it.B, it.C, it.Ink); return true; });

        [MonoPInvokeCallback(typeof(DrawPoints))]
        private static void Line(void* context, Vec3* points, Ink ink) =>
            Callback.Run(context, (points[0], points[1], ink), (IPainter painter, (Vec3 A, Vec3 B, Ink Ink) it) =>
                { painter.Line(it.A, it.B, it.Ink); return true; });

        [MonoPInvokeCallback(typeof(DrawDisc))]
        private static void Disc(void* context, Vec3* centre, double radius, Ink ink) =>
            Callback.Run(context, (*centre, radius, ink),
                (IPainter painter, (Vec3 Centre, double Radius, Ink Ink) it) =>
                { painter.Disc(it.Centre, it.Radius, it.Ink); return true; });

        [MonoPInvokeCallback(typeof(DrawLabel))]
        private static void Label(void* context, Vec3* centre, byte* name, Ink ink) =>
            Callback.Run(context, (*centre, Native.TextAt(name), ink),
                (IPainter painter, (Vec3 Centre, string Name, Ink Ink) it) =>
                { painter.Label(it.Centre, it.Name, it.Ink); return true; });
    }
}
