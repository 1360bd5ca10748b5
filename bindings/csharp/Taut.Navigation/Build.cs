using System;
using System.Collections.Generic;
using Taut.Interop;

namespace Taut
{
    /// <summary>One build, of the parts as they were when it was begun. Any thread may call it.</summary>
    public sealed unsafe class Build : IDisposable
    {
        private readonly BuildHandle _handle;

        internal Build(BuildHandle handle) => _handle = handle;

        /// <summary>From 0 to 1. It never falls.</summary>
        public double Progress
        {
            get
            {
                double fraction;
                Native.Check(Native.BuildProgress(_handle, null, &fraction));
                return fraction;
            }
        }

        /// <summary>Does the work on the calling thread, and shares it out through the jobs if there are any.</summary>
        public Built Run(IJobSystem? jobs = null)
        {
            Callback? callback = jobs == null ? null : new Callback(jobs);
            CJobSystem adapter = callback == null ? default : Adapters.JobSystemOf(callback);
            Native.Check(Native.BuildRun(_handle, callback == null ? null : &adapter, out BuiltHandle map));
            GC.KeepAlive(callback);
            return new Built(map);
        }

        /// <summary>
        /// Makes <see cref="Run"/> throw soon, with <see cref="ErrorCode.Cancelled"/>. Its work still serves the next
        /// build.
        /// </summary>
        public void Cancel() => Native.Check(Native.BuildCancel(_handle));

        public void Dispose() => _handle.Dispose();
    }

    public sealed class Built
    {
        internal unsafe Built(BuiltHandle handle)
        {
            using (handle)
            {
                CBuiltInfo info;
                Native.Check(Native.BuiltGetInfo(handle, &info));
                File = new ReadOnlySpan<byte>(info.Bytes, (int)info.Size).ToArray();
                TilesBuilt = (int)info.TilesBuilt;
                var warnings = new string[(int)info.WarningCount];
                for (int i = 0; i < warnings.Length; ++i)
                {
                    byte* text;
                    Native.Check(Native.BuiltWarning(handle, (nuint)i, &text));
                    warnings[i] = Native.TextAt(text);
                }
                Warnings = warnings;
            }
        }

        /// <summary>The bytes of a .taut file, for a <see cref="NavMap"/>, or of a chunk.</summary>
        public byte[] File { get; }
        public IReadOnlyList<string> Warnings { get; }
        /// <summary>How many tiles of a 3D level could not be kept from the last build.</summary>
        public int TilesBuilt { get; }
    }
}
