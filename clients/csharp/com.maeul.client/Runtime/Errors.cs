using System;

namespace Maeul
{
    /// <summary>The server said no, and changed nothing.</summary>
    public sealed class RefusalException : Exception
    {
        public RefusalException(Problem problem) : base(problem.Detail) => Problem = problem;

        public Problem Problem { get; }

        /// <summary>One of <see cref="Known.Code"/>, or a newer one.</summary>
        public string Code => Problem.Code;
    }

    /// <summary>
    /// The command was applied once or not at all, and nobody can say which. Do not send it again.
    /// </summary>
    public sealed class OutcomeUnknownException : Exception
    {
        public OutcomeUnknownException(string message) : base(message)
        {
        }
    }

    /// <summary>A call got no answer in all its attempts, or the client was disposed.</summary>
    public sealed class UnreachableException : Exception
    {
        public UnreachableException(string message) : base(message)
        {
        }
    }
}
