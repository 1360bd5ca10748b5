using System;

namespace Taut
{
    /// <summary>What a call throws when Taut refuses it. Such a call changes nothing.</summary>
    public sealed class TautException : Exception
    {
        public TautException(ErrorCode code, string message) : base(message) => Code = code;

        public ErrorCode Code { get; }
    }
}
