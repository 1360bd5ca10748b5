using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Taut.Interop
{
    // What the wrappers share. The functions themselves are in Native.g.cs.
    internal static unsafe partial class Native
    {
        public const uint None = 0xFFFFFFFF;

        private const string RuntimeLibrary = "taut";
        private const string BuilderLibrary = "taut_builder";

        public static void Check(ErrorCode code)
        {
            Callback.Rethrow();
            if (code != ErrorCode.Ok) throw ExceptionFor(code);
        }

        // For a question to which the answer may be that there is none.
        public static bool Found(ErrorCode code)
        {
            if (code == ErrorCode.NotFound || code == ErrorCode.OffMesh || code == ErrorCode.Unreachable) return false;
            Check(code);
            return true;
        }

        public static string TextAt(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        public static byte[] Utf8(string text)
        {
            if (text.Contains('\0', StringComparison.Ordinal)) throw new ArgumentException("Text must not have a null character.");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        private static TautException ExceptionFor(ErrorCode code) =>
            new TautException(code, TextAt(code >= ErrorCode.BadInput ? BuilderMessage() : Describe(code)));
    }
}
