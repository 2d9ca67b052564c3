#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Maeul
{
    // What an app calls, from any thread. docs/client-design.md has the states and invariants of the
    // parts behind it, which run only in the strand.
    public partial class MaeulClient : IDisposable
    {
        private static readonly TimeSpan PurchasePoll = TimeSpan.FromSeconds(2);

        private readonly MaeulOptions options;
        private readonly Strand strand = new();
        private readonly Connection connection;
        private readonly Store store;
        private readonly Credentials credentials;
        private readonly Session session;
        private readonly CommandQueue queue;
        private readonly LocalRules rules;
        private readonly Prediction prediction;
        private readonly CatalogCache catalog;
        private readonly Delivery delivery;
        private readonly Line line;
        private readonly AccountCalls account;
        private readonly Ads ads;

        /// <summary>
        /// Loads the last player, and starts to send what an earlier launch left. In Unity, call it on
        /// the main thread.
        /// </summary>
        public MaeulClient(MaeulOptions options)
        {
            this.options = options;
            store = new Store(options, Replaced);
            rules = new LocalRules(store, PredictionStopped);
            connection = new Connection(options, strand, rules);
            credentials = new Credentials(store);
            session = new Session(options, strand, store, credentials, Bind, ShowConfirmed);
            queue = new CommandQueue(store, error => strand.Raise(() => options.OnStorageError?.Invoke(error)), CommandsRemoved);
            prediction = new Prediction(rules, session, queue);
            catalog = new CatalogCache(connection, store);
            delivery = new Delivery(connection, session, queue, rules);
            line = new Line(connection, store, queue, delivery);
            account = new AccountCalls(connection, credentials, session, delivery, line);
            ads = new Ads(connection, catalog, RefreshAsync);
            strand.Enter(Load);
        }

        public ServerClock Clock => session.Clock;

        /// <summary>The player, as of the latest reply in this launch or an earlier one.</summary>
        public Snapshot? Confirmed => session.Confirmed;

        public bool HasToken => credentials.Token != null;

        /// <summary>The ids of the villages that this device has left, and still has a token for. Newest first.</summary>
        public IReadOnlyList<string> OtherVillages => strand.Enter(() => credentials.Others.ConvertAll(Credentials.VillageOf));

        /// <summary>The commands that have not ended yet, oldest first.</summary>
        public IReadOnlyList<QueuedCommand> Pending => strand.Enter(() => queue.Entries.ConvertAll(entry => entry.Command));

        /// <summary>Why the latest attempt did not reach the server, if it did not.</summary>
        public Exception? LastError => connection.LastError;

        /// <summary>
        /// Stops sending, and ignores late replies. Commands that have not ended stay saved for the next launch.
        /// </summary>
        public void Dispose() => strand.Enter(() =>
        {
            line.SaveTaps();
            Close();
        });

        /// <summary>Reads this device's village, or makes one if the device has had none.</summary>
        public Task<Snapshot> StartAsync() => strand.Run(account.Start);

        /// <summary>Makes a new village, as after OnSignedOut. The old one goes to OtherVillages.</summary>
        public Task<Snapshot> StartOverAsync() => strand.Run(account.StartOver);

        /// <summary>Reads the player. Call it when the app comes to the front.</summary>
        public Task<Snapshot> RefreshAsync() => strand.Run(() => account.Call<Snapshot>(Request.ReadPlayer));

        /// <summary>The catalog that the latest reply names. Offline, it is the last one fetched.</summary>
        public Task<Catalog> CatalogAsync() => strand.Run(() => catalog.Get(Confirmed?.CatalogVersion));

        /// <summary>
        /// Gives up on one of Pending. Its call is refused as cancelled, unless it has been sent: then it
        /// ends in its reply if that is on its way, and otherwise in OutcomeUnknownException.
        /// </summary>
        public void Cancel(QueuedCommand command) => strand.Enter(() =>
        {
            if (!connection.Closed && queue.Entries.Find(entry => entry.Command.Key == command.Key) is { } found)
            {
                found.Cancelled = true;
                delivery.EndCancelled();
                line.Hurry();
            }
        });

        /// <summary>
        /// Asks every two seconds until the store's payment has reached the server, and then reads the
        /// player. Look at its state. Null means not yet: it will be credited when it arrives.
        /// </summary>
        public Task<OwnPurchase?> WaitForPurchaseAsync(string transactionId, int polls = 30) => strand.Run(async () =>
        {
            for (var poll = 1; poll <= polls; poll++)
            {
                var listed = await connection.Exchange(new Request("GET", "/v1/account/purchases"), session.AnyBearer);
                if (listed.Expect<WithPurchases>().Purchases.Find(it => it.TransactionId == transactionId) is { } bought)
                {
                    await RefreshAsync();
                    return bought;
                }
                if (poll < polls)
                {
                    await connection.Wait(PurchasePoll);
                }
            }
            return null;
        });

        /// <summary>After identity_taken: links the identity here. Its old village goes to OtherVillages.</summary>
        public Task<LinkReply> KeepVillageAsync(IdentityRequest identity) => strand.Run(() => account.KeepVillage(identity));

        /// <summary>Goes back to one of OtherVillages. The present one takes its place there.</summary>
        public Task<Snapshot> SwitchVillageAsync(string id) => strand.Run(() => account.SwitchVillage(id));

        /// <summary>Drops the token of one of OtherVillages, which may be the only way into it.</summary>
        public Task ForgetVillageAsync(string id) => strand.Run(() => account.ForgetVillage(id));

        /// <summary>Signs this device out, and forgets its token.</summary>
        public Task SignOutAsync() =>
            strand.Run(() => account.Leave(Request.Post("/v1/account/sign-out", new SignOutRequest()), changesVillage: true));

        /// <summary>Erases the village. Repeating it finishes it. A signed-out device gets unauthorized.</summary>
        public Task DeleteVillageAsync() =>
            strand.Run(() => account.Leave(new Request("DELETE", "/v1/player"), changesVillage: false));

        /// <summary>Saves a command, and sends it with whatever else is waiting, for as long as that takes.</summary>
        private Task<T> Send<T>(string path, object body) where T : CommandReply => strand.Run(async () =>
        {
            var (reply, player) = await Enqueue<T>(path, body);
            reply.Player = player;
            return reply;
        });

        private async Task<(T, Player?)> Enqueue<T>(string path, object body) where T : class
        {
            if (connection.Closed)
            {
                throw RefusalException.Closed();
            }
            var json = Json.Write(body ?? throw new ArgumentNullException(nameof(body)));
            var waiting = queue.Entries.Select(entry => entry.Command).Where(one => one.Village == session.Village);
            var command = new QueuedCommand
            {
                Key = Request.RandomKey(),
                Path = path,
                Body = Ranks.WithUpTo(path, json, Confirmed?.Player, () => Snapshot?.Player, waiting),
                Village = session.Village,
                CatalogVersion = catalog.VersionSeen(Confirmed?.CatalogVersion),
            };
            var verdict = prediction.Judge(command);
            if (verdict.Problem != null)
            {
                throw new RefusalException(verdict.Problem);
            }
            var ended = new TaskCompletionSource<Outcome>();
            var entry = new Entry(command, line.NextTurn(), outcome => ended.TrySetResult(outcome)) { CanWait = verdict.CanWait };
            line.Add(entry, isShown: verdict.IsApplied);
            if (verdict.IsApplied)
            {
                Announce();
            }

            var outcome = await ended.Task;
            if (verdict.IsApplied && outcome.Error is RefusalException { Problem: { Status: not 0 } } refusal)
            {
                strand.Raise(() => options.OnRolledBack?.Invoke(command, refusal));
            }
            return (outcome.Reply?.ToObject<T>(Json.Serializer) ?? throw outcome.Error!, outcome.Player);
        }

        /// <summary>Calls a route that is not a game command. It is not saved.</summary>
        private Task<T> Call<T>(string method, string path, object? body = null) => strand.Run(async () =>
        {
            var request = body == null ? new Request(method, path) : Request.Post(path, body);
            return request.IsPublic ? session.Accept<T>(await connection.Exchange(request)) : await account.Call<T>(request);
        });

        private void Load()
        {
            StartPredicting();
            session.Load(rules.CanRead);
            foreach (var command in queue.Load())
            {
                queue.Entries.Add(new Entry(command, 0, outcome => Resumed(command, outcome.Error)));
            }
            // A guest is known at once. A JWT may take the network, so it is not waited for.
            _ = session.Identify();
            // This write takes the storage over from any other client.
            queue.Save();
            line.Wake();
        }

        private void Resumed(QueuedCommand command, Exception? error)
        {
            if (error is not UnreachableException)
            {
                strand.Raise(() => options.OnResumed?.Invoke(command, error));
            }
        }

        private void Close()
        {
            if (!connection.Closed)
            {
                store.Closed = true;
                connection.Close();
                delivery.Abandon();
                EndPredicting();
            }
        }

        private void Replaced()
        {
            Close();
            strand.Raise(() => options.OnReplaced?.Invoke());
        }

        /// <summary>Commands that were made before the village was known are for the first that this launch has.</summary>
        private void Bind(string village)
        {
            foreach (var entry in queue.Entries)
            {
                if (entry.Command.Village == QueuedCommand.AnyVillage || (entry.Command.Village == null && entry.Turn > 0))
                {
                    entry.Command.Village = village;
                }
            }
        }
    }
}
