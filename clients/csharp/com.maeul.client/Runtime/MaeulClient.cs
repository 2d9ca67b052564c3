#nullable enable
using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Maeul
{
    // Nothing here uses ConfigureAwait(false), so that in Unity all of it runs on the main thread.
    public partial class MaeulClient : IDisposable
    {
        private const string TokenKey = "maeul.token";
        private static readonly Request ReadPlayer = new("GET", "/v1/player");

        private readonly MaeulOptions options;
        private readonly SavedQueue queue;
        private readonly Connection connection;
        private readonly CatalogCache catalog;
        private readonly object turns = new();
        private Task lastTurn = Task.CompletedTask;
        private string? token;

        /// <summary>Loads the token, and starts to send what an earlier launch left.</summary>
        public MaeulClient(MaeulOptions options)
        {
            this.options = options;
            token = options.TokenStorage.Read(TokenKey);
            queue = new SavedQueue(options.Storage);
            connection = new Connection(options, () => token);
            catalog = new CatalogCache(connection, options.Storage);
            foreach (var command in queue.Commands)
            {
                _ = InTurn(() => Resume(command));
            }
        }

        public ServerClock Clock { get; } = new();

        /// <summary>The player, as of the latest reply.</summary>
        public Snapshot? Snapshot { get; private set; }

        public bool HasToken => token != null;

        /// <summary>The commands that have not been answered yet, oldest first.</summary>
        public IReadOnlyList<QueuedCommand> Pending => queue.Commands;

        /// <summary>Stops retrying. Commands that have not been answered stay saved for the next launch.</summary>
        public void Dispose() => connection.Closed = true;

        /// <summary>Reads this device's village, or makes one if the device has no token.</summary>
        public Task<Snapshot> StartAsync() => InTurn(() =>
        {
            var isGuest = HasToken && options.OidcToken == null;
            return Ask<Snapshot>(isGuest ? ReadPlayer : new Request("POST", "/v1/players", "{}"));
        });

        /// <summary>Reads the player. Call it when the app comes to the front.</summary>
        public Task<Snapshot> RefreshAsync() => InTurn(() => Ask<Snapshot>(ReadPlayer));

        /// <summary>The catalog that the latest reply names. Offline, it is the last one fetched.</summary>
        public Task<Catalog> CatalogAsync() => catalog.Get(Snapshot?.CatalogVersion);

        /// <summary>Signs this device out, and forgets its token.</summary>
        public Task SignOutAsync() => Leave(Keyed(new Request("POST", "/v1/account/sign-out", "{}")));

        /// <summary>Erases the village. On a device that was signed out, it is refused as unauthorized.</summary>
        public Task DeleteVillageAsync() => Leave(new Request("DELETE", "/v1/player"));

        /// <summary>Calls a route that is not a game command. It is not saved.</summary>
        private Task<T> Call<T>(string method, string path, object? body = null)
        {
            var request = body == null ? new Request(method, path) : Keyed(new Request(method, path, Json.Write(body)));
            return InTurn(() => Ask<T>(request));
        }

        private static Request Keyed(Request request)
        {
            request.Headers["Idempotency-Key"] = RandomKey();
            return request;
        }

        private static string RandomKey() => Guid.NewGuid().ToString("N");

        /// <summary>One call at a time, so that the latest reply is always the one to show.</summary>
        private async Task<T> InTurn<T>(Func<Task<T>> call)
        {
            var ended = new TaskCompletionSource<bool>();
            Task before;
            lock (turns)
            {
                before = lastTurn;
                lastTurn = ended.Task;
            }
            // No call starts inside its caller, which may hold a lock or still be constructing.
            await Task.Yield();
            await before;
            try
            {
                return await call();
            }
            finally
            {
                ended.SetResult(true);
            }
        }

        private async Task<T> Ask<T>(Request request, int attempts = Connection.DefaultAttempts) =>
            Accept<T>(await connection.Exchange(request, attempts));

        /// <summary>Keeps the token and the player that an answer brings, or throws its refusal.</summary>
        private T Accept<T>(Answer answer)
        {
            if (answer.Problem?.Code == Known.Code.Unauthorized)
            {
                MaeulOptions.Raise(() => options.OnSignedOut?.Invoke());
            }
            var reply = answer.Expect<T>();
            if ((string?)answer.Body["token"] is { } given)
            {
                token = given;
                options.TokenStorage.Write(TokenKey, given);
            }
            if ((long?)answer.Body["now"] is { } now)
            {
                Clock.Set(now);
            }
            if (answer.Body["player"] is JObject)
            {
                var snapshot = reply as Snapshot ?? SnapshotOf(reply, answer);
                Snapshot = snapshot;
                MaeulOptions.Raise(() => options.OnPlayer?.Invoke(snapshot));
            }
            return reply;
        }

        private static Snapshot SnapshotOf(object? reply, Answer answer) => reply is CommandReply it
            ? new Snapshot { Now = it.Now, Version = it.Version, CatalogVersion = it.CatalogVersion, Player = it.Player }
            : answer.Expect<Snapshot>();

        /// <summary>For a request that ends this device's token, so that its repeat gets 401.</summary>
        private Task Leave(Request request) => InTurn(async () =>
        {
            // A later 401 can mean "done" only if the token worked just before.
            var check = await connection.Exchange(ReadPlayer);
            if (check.Problem?.Code != Known.Code.Banned)
            {
                Accept<Snapshot>(check);
            }
            var answer = await connection.Exchange(request);
            if (answer.Problem?.Code != Known.Code.Unauthorized)
            {
                answer.Expect<JObject>();
            }
            token = null;
            Snapshot = null;
            options.TokenStorage.Remove(TokenKey);
            return true;
        });
    }
}
