#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using Newtonsoft.Json;

namespace Maeul
{
    [Preserve]
    public sealed class QueuedCommand
    {
        [Preserve, JsonProperty("key")]
        public string Key { get; internal set; } = "";

        [Preserve, JsonProperty("path")]
        public string Path { get; internal set; } = "";

        /// <summary>As JSON, so that a retry is the same request.</summary>
        [Preserve, JsonProperty("body")]
        public string Body { get; internal set; } = "";

        /// <summary>The version held when it was first sent. Until then it has none.</summary>
        [Preserve, JsonProperty("since")]
        public long? Since { get; internal set; }
    }

    /// <summary>The commands that have not been answered yet, saved so that they outlast the app.</summary>
    internal sealed class SavedQueue
    {
        private const string Key = "maeul.queue";
        private const int MaxQueued = 1000;

        private readonly IStorage storage;
        private readonly List<QueuedCommand> commands;

        public SavedQueue(IStorage storage)
        {
            this.storage = storage;
            try
            {
                commands = Json.Read<List<QueuedCommand>?>(storage.Read(Key) ?? "") ?? new();
            }
            catch (JsonException cause)
            {
                throw new InvalidDataException($"the saved commands are damaged; remove {Key} to go on", cause);
            }
        }

        public QueuedCommand[] Commands
        {
            get
            {
                lock (commands)
                {
                    return commands.ToArray();
                }
            }
        }

        public void Add(QueuedCommand command)
        {
            lock (commands)
            {
                if (commands.Count >= MaxQueued)
                {
                    throw new InvalidOperationException($"{MaxQueued} commands are already waiting");
                }
                Save(new List<QueuedCommand>(commands) { command });
                commands.Add(command);
            }
        }

        public void Stamp(QueuedCommand command, long since)
        {
            lock (commands)
            {
                command.Since = since;
                Save(commands);
            }
        }

        public void Remove(QueuedCommand command)
        {
            lock (commands)
            {
                commands.Remove(command);
                try
                {
                    Save(commands);
                }
                catch (IOException)
                {
                    // One that stays saved is sent again with its key, which is safe.
                }
            }
        }

        private void Save(List<QueuedCommand> list) => storage.Write(Key, Json.Write(list));
    }
}
