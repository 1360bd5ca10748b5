using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Taut.Interop
{
    // Unity's IL2CPP knows this attribute by its name alone, and needs it on each method that C calls.
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    // One of the game's objects, as a context for C. C's reference is weak, since the object may
    // refer to its world, so whoever makes a Callback must keep it.
    internal sealed unsafe class Callback
    {
        [ThreadStatic] private static ExceptionDispatchInfo? s_failure;

        private readonly object _target;
        private GCHandle _self;

        public Callback(object target)
        {
            _target = target ?? throw new ArgumentNullException(nameof(target));
            _self = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        ~Callback()
        {
            if (_self.IsAllocated) _self.Free();
        }

        public void* Context => (void*)GCHandle.ToIntPtr(_self);

        // No exception may pass through C, so the first is kept for Rethrow. C takes the result as 0 or 1.
        public static int Run<TTarget, TArguments>(void* context, TArguments arguments,
            Func<TTarget, TArguments, bool> call)
        {
            // Calls that the game makes from here must not throw an earlier callback's exception.
            ExceptionDispatchInfo? failure = s_failure;
            s_failure = null;
            try
            {
                var callback = (Callback)GCHandle.FromIntPtr((IntPtr)context).Target;
                return call((TTarget)callback._target, arguments) ? 1 : 0;
            }
            catch (Exception exception)
            {
                failure ??= ExceptionDispatchInfo.Capture(exception);
                return 0;
            }
            finally
            {
                s_failure = failure;
            }
        }

        // Throws whatever a callback threw during the call that has just returned.
        public static void Rethrow()
        {
            ExceptionDispatchInfo? failure = s_failure;
            if (failure == null) return;
            s_failure = null;
            failure.Throw();
        }
    }
}
