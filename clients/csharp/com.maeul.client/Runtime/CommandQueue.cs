#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Maeul
{
    [Preserve]
    public sealed class QueuedCommand
    {
        /// <summary>In a format 2 queue, until the launch knows its village.</summary>
        internal const string AnyVillage = "*";

        /// <summary>It is queued as a command is, but neither a batch nor the predictor knows it.</summary>
        internal const string CouponPath = "/v1/coupons/redeem";

        [Preserve, JsonProperty("key")]
        public string Key { get; internal set; } = "";

        [Preserve, JsonProperty("path")]
        public string Path { get; internal set; } = "";

        /// <summary>As JSON, so that a retry is the same request.</summary>
        [Preserve, JsonProperty("body")]
        public string Body { get; internal set; } = "";

        /// <summary>The player that it was made for. Null if there was none yet.</summary>
        [Preserve, JsonProperty("village")]
        public string? Village { get; internal set; } = AnyVillage;

        /// <summary>The prices that the player saw.</summary>
        [Preserve, JsonProperty("catalogVersion", NullValueHandling = NullValueHandling.Ignore)]
        public string? CatalogVersion { get; internal set; }

        /// <summary>Its request's Idempotency-Since. It has one exactly while the server may have applied it.</summary>
        [Preserve, JsonProperty("since", NullValueHandling = NullValueHandling.Ignore)]
        public long? Since { get; internal set; }

        /// <summary>The key of a cancelled command whose place it took. A backup may still have that one first.</summary>
        [Preserve, JsonProperty("requestKey", NullValueHandling = NullValueHandling.Ignore)]
        public string? RequestKey { get; internal set; }
    }

    /// <summary>A command's error, or else its reply, whose player is parsed once for the whole request.</summary>
    internal sealed class Outcome
    {
        public Exception? Error { get; set; }
        public JObject? Reply { get; set; }
        public Player? Player { get; set; }

        public static implicit operator Outcome(Exception error) => new() { Error = error };
    }

    internal sealed class Entry
    {
        public Entry(QueuedCommand command, long turn, Action<Outcome> report)
        {
            Command = command;
            Turn = turn;
            Report = report;
        }

        public QueuedCommand Command { get; }

        /// <summary>Its place among all commands and calls. Those of an earlier launch have 0.</summary>
        public long Turn { get; }
        public Action<Outcome> Report { get; }
        public bool IsInDoubt => Command.Since != null;
        public bool Cancelled { get; set; }

        /// <summary>The app already shows what it does, so it may wait for further taps.</summary>
        public bool CanWait { get; set; }

        /// <summary>A request that held it was rejected whole, so it gets one of its own.</summary>
        public bool Alone { get; set; }

        /// <summary>How often a gateway has rejected it while letting reads through.</summary>
        public int Blocked { get; set; }

        /// <summary>The version with which a first attempt at it got 412.</summary>
        public long? StaleAt { get; set; }
    }

    /// <summary>The commands that have not ended yet, and their saved copy.</summary>
    internal sealed class CommandQueue
    {
        private const int MaxQueued = 1000;

        private readonly Store store;
        private readonly Action<StorageErrorException> onError;
        private readonly Action onRemoved;
        private bool failing;

        public CommandQueue(Store store, Action<StorageErrorException> onError, Action onRemoved)
        {
            this.store = store;
            this.onError = onError;
            this.onRemoved = onRemoved;
        }

        /// <summary>Oldest first. Those in doubt come first, and make up one request.</summary>
        public List<Entry> Entries { get; } = new();

        /// <summary>Gives what an earlier launch left.</summary>
        public List<QueuedCommand> Load() => store.ReadQueue(text => text == null ? new() : CommandsIn(text) ?? Salvage(text));

        public void Add(Entry entry)
        {
            if (Entries.Count >= MaxQueued)
            {
                throw new InvalidOperationException($"{MaxQueued} commands are already waiting");
            }
            Entries.Add(entry);
        }

        public void Remove(List<Entry> ended)
        {
            if (Entries.RemoveAll(new HashSet<Entry>(ended).Contains) > 0)
            {
                onRemoved();
            }
        }

        public bool IsSaved(Entry entry) => store.Holds(entry.Command);

        /// <summary>Whether the saved copy is now up to date.</summary>
        public bool Save()
        {
            var commands = Entries.ConvertAll(entry => entry.Command);
            try
            {
                store.WriteQueue($"{{\"writer\":\"{store.Writer}\",\"commands\":{Json.Write(commands)}}}", commands);
                failing = false;
                return true;
            }
            catch (Exception error) when (error is StorageErrorException or UnreachableException)
            {
                if (error is StorageErrorException ofStorage && !failing)
                {
                    onError(ofStorage);
                }
                failing = true;
                return false;
            }
        }

        /// <summary>Removes the saved copy, which even a full storage allows.</summary>
        public bool Discard() => Store.Try(() => store.WriteQueue(null, new()));

        /// <summary>A text that was cut short still has every command before its last.</summary>
        private List<QueuedCommand> Salvage(string text)
        {
            var start = text.Substring(0, Math.Max(0, text.LastIndexOf(",{\"key\":", StringComparison.Ordinal)));
            var commands = CommandsIn(start + (start.StartsWith('[') ? "]" : "]}")) ?? new();
            var kept = $"the first {commands.Count} are kept, and the rest may not have been applied";
            onError(new StorageErrorException($"the saved commands are damaged: {kept}"));
            return commands;
        }

        private static List<QueuedCommand>? CommandsIn(string text)
        {
            try
            {
                var saved = Json.Read<JToken?>(text);
                var list = saved is JObject ? saved["commands"] : saved;
                var commands = (list as JArray)?.ToObject<List<QueuedCommand>>(Json.Serializer);
                if (commands == null || !commands.TrueForAll(IsWhole))
                {
                    return null;
                }
                // Format 2 is a bare list. It was sent one at a time, so only the first can have left.
                foreach (var command in commands.Skip(saved is JArray ? 1 : commands.Count))
                {
                    command.Since = null;
                }
                return commands;
            }
            catch (JsonException)
            {
                return null;
            }
        }

        private static bool IsWhole(QueuedCommand? command) =>
            !string.IsNullOrEmpty(command?.Key)
            && command.Path?.StartsWith("/v1/", StringComparison.Ordinal) == true
            && Json.Read<JToken?>(command.Body ?? "") is JObject;
    }
}
