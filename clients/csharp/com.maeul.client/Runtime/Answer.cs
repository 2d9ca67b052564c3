#nullable enable
using Newtonsoft.Json.Linq;

namespace Maeul
{
    internal enum Verdict
    {
        Answered,
        Throttled,

        /// <summary>By maintenance, a required update, or something other than the server.</summary>
        ShutOut,

        /// <summary>The server may have applied it.</summary>
        Lost,
    }

    /// <summary>What one attempt brought.</summary>
    internal sealed class Answer
    {
        /// <summary>A reply with status 0 stands for none.</summary>
        public Answer(TransportReply reply)
        {
            Reply = reply;
            Body = Json.Read<JObject?>(reply.Body) ?? new JObject();
            // A gateway's or a proxy's own error has no code.
            if (Status >= 400 && Body["code"]?.Type == JTokenType.String)
            {
                Problem = Body.ToObject<Problem>(Json.Serializer);
            }
        }

        public TransportReply Reply { get; }
        public JObject Body { get; }
        public Problem? Problem { get; }
        public int Status => Reply.Status;
        public bool IsMaintenance => Problem != null && Body.ContainsKey("maintenance");

        /// <summary>An earlier attempt went unanswered, so the server may have applied it.</summary>
        public bool MayHaveLanded { get; set; }

        public Verdict Verdict => Status switch
        {
            _ when IsMaintenance => Verdict.ShutOut,
            426 => Verdict.ShutOut,
            0 or >= 500 => Verdict.Lost,
            429 => Verdict.Throttled,
            304 => Verdict.Answered,
            < 400 => Body.HasValues ? Verdict.Answered : Verdict.Lost,
            _ => Problem != null ? Verdict.Answered : Verdict.ShutOut,
        };

        /// <summary>The body of a success. Anything else is thrown.</summary>
        public T Expect<T>()
        {
            if (Status < 400)
            {
                return Body.ToObject<T>(Json.Serializer)!;
            }
            var detail = Body["message"]?.ToString() ?? $"status {Status}";
            var ofGateway = new Problem { Status = Status, Code = "gateway", Title = detail, Detail = detail };
            throw new RefusalException(Problem ?? ofGateway);
        }
    }
}
