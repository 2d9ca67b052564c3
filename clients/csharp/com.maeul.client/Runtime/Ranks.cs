#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Maeul
{
    /// <summary>
    /// The price of a level or a rank rises with the one before it, which another device may buy
    /// meanwhile. So each such command says how far the player has agreed to go, as upTo.
    /// </summary>
    internal static class Ranks
    {
        private static readonly string[] Ranked = { "level-up", "enchant", "improve", "reset-traits" };

        /// <summary>With a predictor, the shown player also has the villagers who are still being recruited.</summary>
        public static string WithUpTo(string path, string body, Player? confirmed, Func<Player?> shown, IEnumerable<QueuedCommand> waiting)
        {
            if (confirmed == null || (path != Grouping.Batch && !Ranked.Contains(NameOf(path))))
            {
                return body;
            }
            var request = Json.Read<JObject>(body);
            var before = waiting.SelectMany(one => StepsOf(one.Path, Json.Read<JObject>(one.Body))).ToList();
            var inBatch = new List<Step>();
            foreach (var step in StepsOf(path, request))
            {
                var expected = before.Exists(step.IsOfVillagerDismissedBy) ? null : step.RankIn(confirmed) + before.Count(step.IsRaisedBy);
                // There is no rank if no price was shown.
                if (step.NeedsUpTo && (expected ?? step.RankIn(shown())) is { } rank)
                {
                    step.Fields["upTo"] = rank + inBatch.Count(step.IsRaisedBy) + (step.IsReset ? 0 : 1);
                }
                inBatch.Add(step);
            }
            return Json.Write(request);
        }

        private static string NameOf(string path) => path.Substring("/v1/".Length);

        /// <summary>Whatever is malformed is left for the server to refuse.</summary>
        private static IEnumerable<Step> StepsOf(string path, JObject body) => path == Grouping.Batch
            ? (body["commands"] as JArray ?? new JArray()).OfType<JObject>().Select(one => new Step((string?)one["command"], one))
            : new[] { new Step(NameOf(path), body) };

        private sealed class Step
        {
            private readonly string? command;

            public Step(string? command, JObject fields)
            {
                this.command = command;
                Fields = fields;
            }

            public JObject Fields { get; }
            public bool NeedsUpTo => Ranked.Contains(command) && (long?)Fields["upTo"] == null;
            public bool IsReset => command == "reset-traits";
            private string? VillagerId => (string?)Fields["villagerId"];
            private string? Facility => (string?)Fields["facility"];

            /// <summary>Whether the other raises the rank that this one is priced by.</summary>
            public bool IsRaisedBy(Step other) => IsReset
                ? other.command == "train"
                : other.command == command && other.VillagerId == VillagerId && other.Facility == Facility;

            public bool IsOfVillagerDismissedBy(Step other) => other.command == "dismiss" && other.VillagerId == VillagerId;

            public long? RankIn(Player? player)
            {
                var villager = player?.Villagers.Find(one => one.Id == VillagerId);
                return command switch
                {
                    "reset-traits" => player?.Traits.Values.Sum(rank => (long)rank),
                    "level-up" => villager?.Level,
                    "enchant" => villager?.Enchant,
                    _ => Facility == "fixtures" ? villager?.Facilities.Fixtures : villager?.Facilities.Structure,
                };
            }
        }
    }
}
