#nullable enable
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
using Newtonsoft.Json.Linq;

namespace Maeul
{
    /// <summary>How waiting commands become one request, and its reply one outcome for each. It does no I/O.</summary>
    internal static class Grouping
    {
        public const string Batch = "/v1/batch";

        // The server's limits on a batch, less room for the text around the commands.
        public const int MaxCommands = 100;
        private const int MaxBytes = 16_000;

        /// <summary>The oldest commands, for as long as they can share a request.</summary>
        public static List<Entry> NextGroup(List<Entry> entries)
        {
            var catalogVersion = entries.FirstOrDefault()?.Command.CatalogVersion;
            var bytes = 0;
            bool Fits(Entry entry)
            {
                bytes += Encoding.UTF8.GetByteCount(StepOf(entry.Command)) + 1;
                var samePrices = catalogVersion != null && entry.Command.CatalogVersion == catalogVersion;
                var isStep = entry.Command.Path is not (Batch or QueuedCommand.CouponPath);
                return !entry.Alone && isStep && samePrices && bytes <= MaxBytes;
            }
            var group = entries.Take(MaxCommands).TakeWhile(Fits).ToList();
            return group.Count > 0 ? group : entries.Take(1).ToList();
        }

        /// <summary>
        /// A group has the key of its first command. So if the saved group is ever cut short, the
        /// server still knows the key, and applies nothing twice.
        /// </summary>
        public static Request RequestOf(List<Entry> group)
        {
            var first = group[0].Command;
            var request = group.Count == 1 ? new Request("POST", first.Path, first.Body) : BatchOf(group);
            request.Headers["Idempotency-Key"] = first.RequestKey ?? first.Key;
            request.Headers["Idempotency-Since"] = first.Since!.Value.ToString(CultureInfo.InvariantCulture);
            if (first.CatalogVersion != null)
            {
                request.Headers["Maeul-Catalog"] = first.CatalogVersion;
            }
            return request;
        }

        /// <summary>What each command's own route would have given. Null if the reply does not say.</summary>
        public static List<Outcome>? OutcomesOf(List<Entry> group, JObject reply, Player player)
        {
            Outcome Applied(IEnumerable<JProperty> fields) => new() { Reply = new JObject(fields), Player = player };
            if (group.Count == 1)
            {
                return new() { Applied(reply.Properties().Where(field => field.Name != "player")) };
            }
            if (reply["results"] is not JArray results || results.Count != group.Count)
            {
                return null;
            }
            var shared = reply.Properties().Where(field => field.Name is "now" or "version" or "catalogVersion");
            return results.Select(each => each["problem"] is JObject problem
                ? new RefusalException(problem.ToObject<Problem>(Json.Serializer)!)
                : Applied(shared.Append(new JProperty("result", each["result"])))).ToList();
        }

        /// <summary>Those that a successful reply does not refuse.</summary>
        public static List<QueuedCommand> AppliedOf(List<Entry> group, JObject reply)
        {
            var results = group.Count > 1 ? reply["results"] as JArray : null;
            var applied = group.Where((_, index) => results?.ElementAtOrDefault(index)?["problem"] == null);
            return applied.Select(entry => entry.Command).ToList();
        }

        private static Request BatchOf(List<Entry> group)
        {
            var steps = string.Join(",", group.Select(entry => StepOf(entry.Command)));
            return new Request("POST", Batch, $"{{\"atomic\":false,\"commands\":[{steps}]}}");
        }

        private static string StepOf(QueuedCommand command)
        {
            var step = Json.Read<JObject>(command.Body);
            step["command"] = command.Path.Substring("/v1/".Length);
            return Json.Write(step);
        }
    }
}
