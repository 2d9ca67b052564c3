#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Maeul
{
    /// <summary>
    /// A command's way from the queue to its one outcome. Each step makes at most one attempt at it.
    /// <code>
    /// waiting --save Since, send--> in doubt --answered--> ended
    ///    ^-------certainly not applied---'
    /// </code>
    /// </summary>
    internal sealed class Delivery
    {
        /// <summary>After so many rejections by a gateway that lets reads through, the fault is the command's.</summary>
        private const int MaxBlocked = 3;

        /// <summary>The server knows the keys of so many writes.</summary>
        private const int Receipts = 16;

        private readonly Connection connection;
        private readonly Session session;
        private readonly CommandQueue queue;
        private readonly LocalRules rules;

        /// <summary>The commands of the step that is running. Only that step may end them.</summary>
        private List<Entry> sending = new();

        /// <summary>Those of them that have their Since but have not left yet, while it is being saved.</summary>
        private List<Entry> unsent = new();

        /// <summary>The last step did not get through, so the next begins with a harmless read.</summary>
        private bool mustRead;

        /// <summary>Whether this launch has looked for signs that its storage came from a backup.</summary>
        private bool isVetted;

        public Delivery(Connection connection, Session session, CommandQueue queue, LocalRules rules)
        {
            this.connection = connection;
            this.session = session;
            this.queue = queue;
            this.rules = rules;
        }

        private List<Entry> Unvetted => isVetted ? new() : queue.Entries.FindAll(entry => entry.Turn == 0 && !entry.IsInDoubt);

        private bool NeedsRead =>
            mustRead
            || Unvetted.Count > 0
            || (!queue.Entries.Exists(entry => entry.IsInDoubt) && (session.Version == null || !connection.Reachable));

        /// <returns>The attempt that failed, if the step has to be tried again after a pause.</returns>
        public async Task<Answer?> Step()
        {
            // One token for the whole step, so that the village that is checked is the one that is reached.
            var token = session.Bearer();
            Bearer bearer = () => token;
            var isKnown = await Succeeds(token);
            var strays = queue.Entries.FindAll(entry => entry.Command.Village != session.Village);
            if (isKnown && strays.Count > 0)
            {
                return Refuse(strays, RefusalException.VillageChanged());
            }

            // A read shows that the network is back, without putting any command in doubt.
            if (!isKnown || NeedsRead)
            {
                var read = await connection.Attempt(Request.ReadPlayer, bearer);
                if (read.Verdict != Verdict.Answered)
                {
                    // Storage that was failing may have recovered during the outage.
                    queue.Save();
                    return read;
                }
                if (read.Problem == null && await Vet(read, bearer) is { } stall)
                {
                    return stall;
                }
                if (session.Take(read) is { } refusal)
                {
                    return Refuse(queue.Entries, refusal);
                }
                mustRead = false;
            }

            // A command that was tapped meanwhile may be for another village.
            var own = queue.Entries.FindAll(entry => entry.Command.Village == session.Village);
            var doubtful = own.FindAll(entry => entry.IsInDoubt);
            sending = doubtful.Count > 0 ? doubtful : Grouping.NextGroup(own);
            try
            {
                return sending.Count == 0 ? null : await Send(sending, doubtful.Count > 0, bearer);
            }
            finally
            {
                sending = new();
                queue.Save();
                EndCancelled();
            }
        }

        public void RefuseAll() => Refuse(queue.Entries, RefusalException.VillageChanged());

        /// <summary>A command in doubt shares its request's outcome, so cancelling it gives up on them all.</summary>
        public void EndCancelled()
        {
            var idle = queue.Entries.Except(sending).ToList();
            var givenUp = idle.Exists(entry => entry.Cancelled && entry.IsInDoubt);
            for (var index = 0; index + 1 < idle.Count; index++)
            {
                if (idle[index] is { Cancelled: true, IsInDoubt: false, Command: var cancelled })
                {
                    idle[index + 1].Command.RequestKey = cancelled.RequestKey ?? cancelled.Key;
                }
            }
            Refuse(idle.FindAll(entry => entry.Cancelled || (givenUp && entry.IsInDoubt)), RefusalException.Cancelled());
        }

        /// <summary>Tells every caller that is still waiting, once the client is disposed.</summary>
        public void Abandon()
        {
            Stamp(unsent, null);
            foreach (var entry in queue.Entries.ToList())
            {
                entry.Report(queue.IsSaved(entry) ? LeftSaved() : entry.IsInDoubt ? Unknown(entry) : RefusalException.Closed());
            }
            queue.Entries.RemoveAll(entry => !queue.IsSaved(entry));
        }

        /// <summary>
        /// A backup may hold commands as unsent that were sent after it was made. If the server has since
        /// forgotten their keys, and this device has made a write that the storage does not know of, they are given up.
        /// </summary>
        private async Task<Answer?> Vet(Answer read, Bearer bearer)
        {
            // A format 2 storage has no player, but its first command may have a version.
            var saved = session.AtLaunch is { } atLaunch && atLaunch.Village == session.Village
                ? atLaunch.Version
                : queue.Entries.FirstOrDefault()?.Command.Since;
            if ((long?)read.Body["version"] - saved > Receipts && Unvetted.Count > 0)
            {
                var listed = await connection.Attempt(new Request("GET", "/v1/account/devices"), bearer);
                if (listed.Verdict != Verdict.Answered && !IsBlocked(listed))
                {
                    return listed;
                }
                var own = listed.Status < 400 ? listed.Expect<DevicesInfo>().Devices.Find(device => device.Current) : null;
                if (own?.LastWrite > saved)
                {
                    End(Unvetted, Unvetted.ConvertAll(Unknown));
                }
            }
            isVetted = true;
            return null;
        }

        private async Task<Answer?> Send(List<Entry> group, bool wasInDoubt, Bearer bearer)
        {
            unsent = wasInDoubt ? new() : group;
            Stamp(unsent, session.Version);
            var mayLeave = UpdateSaved(group);
            connection.RequireOpen();
            unsent = new();
            var answer = mayLeave ? await connection.Attempt(Grouping.RequestOf(group), bearer) : Answer.NotSent;

            if (answer.Verdict == Verdict.Answered && answer.Problem == null)
            {
                return TakeReply(group, answer);
            }
            if (answer.Verdict == Verdict.Lost)
            {
                return answer;
            }
            // This attempt changed nothing. Unless an earlier one may have, the commands are waiting again.
            if (!wasInDoubt)
            {
                Stamp(group, null);
            }
            if (answer.Verdict == Verdict.Answered)
            {
                return await TakeRefusal(group, answer, bearer);
            }

            mustRead = answer.Verdict != Verdict.Throttled;
            return IsBlocked(answer) ? TakeBlock(group, answer) : answer;
        }

        private Answer? TakeReply(List<Entry> group, Answer answer)
        {
            if (!IsAsPredicted(Grouping.AppliedOf(group, answer.Body), answer))
            {
                // The commands stay in doubt, and their repeat brings the whole player.
                return Answer.Lost;
            }
            var outcomes = Grouping.OutcomesOf(group, answer.Body, session.Accept<Snapshot>(answer).Player);
            return End(group, outcomes ?? group.ConvertAll(Unknown));
        }

        /// <summary>It can be checked only if this request's write is all that has happened.</summary>
        private bool IsAsPredicted(List<QueuedCommand> applied, Answer answer)
        {
            var before = (long?)answer.Body["version"] - 1;
            var isOnlyWrite = applied.Count > 0 && applied[0].Since == before && session.Confirmed?.Version == before;
            return !isOnlyWrite || session.State == null || answer.State == null || rules.Agrees(session.State, applied, answer.State);
        }

        private async Task<Answer?> TakeRefusal(List<Entry> group, Answer answer, Bearer bearer)
        {
            var refusal = session.Take(answer)!;
            var isForgotten = answer.Status == 412 || refusal.Code == Known.Code.IdempotencyKeyReused;
            if (answer.Status == 412 && !group[0].IsInDoubt && group[0].StaleAt != session.Version)
            {
                // Only our version was out of date. If a read gives the same one, the server has had this key.
                group[0].StaleAt = session.Version;
                session.Version = null;
                return null;
            }
            // The predictor let it through, so the confirmed state may be out of date.
            var isUnforeseen = rules.IsRunning && answer.Status is not (401 or 403);
            if (isForgotten || isUnforeseen || refusal.Code == Known.Code.PriceChanged)
            {
                // The caller will want to show how things stand now.
                var read = connection.Exchange(Request.ReadPlayer, bearer);
                if (await Succeeds(read))
                {
                    session.Take(read.Result);
                }
            }

            // These answers do not say whether an earlier attempt was applied. Any other does.
            if (isForgotten)
            {
                return End(group, group.ConvertAll(Unknown));
            }
            if (answer.Status is 401 or 403)
            {
                return Refuse(group, refusal);
            }
            Stamp(group, null);
            return group.Count > 1 ? Split(group) : Refuse(group, refusal);
        }

        private Answer? TakeBlock(List<Entry> group, Answer answer)
        {
            if (++group[0].Blocked < MaxBlocked)
            {
                return answer;
            }
            return group.Count > 1 && !group[0].IsInDoubt ? Split(group) : Refuse(group, answer.Refusal());
        }

        private static Answer? Split(List<Entry> group)
        {
            group.ForEach(entry => (entry.Alone, entry.Blocked) = (true, 0));
            return null;
        }

        private Answer? Refuse(List<Entry> entries, RefusalException refusal) =>
            entries.Count == 0 ? null : End(entries.ToList(), entries.ConvertAll(entry => entry.IsInDoubt ? Unknown(entry) : refusal));

        private Answer? End(List<Entry> entries, List<Outcome> outcomes)
        {
            connection.RequireOpen();
            queue.Remove(entries);
            UpdateSaved(entries);
            var held = new Dictionary<Entry, Outcome>();
            for (var index = 0; index < entries.Count; index++)
            {
                if (outcomes[index].Error is RefusalException && queue.IsSaved(entries[index]))
                {
                    held[entries[index]] = outcomes[index];
                }
                else
                {
                    entries[index].Report(outcomes[index]);
                }
            }
            if (held.Count > 0)
            {
                _ = ReportOnceRemoved(held);
            }
            return null;
        }

        /// <summary>The next launch would send a command that is still saved, so it does not count as refused.</summary>
        private async Task ReportOnceRemoved(Dictionary<Entry, Outcome> refusals)
        {
            var failures = 0;
            do
            {
                await connection.Wait(Connection.BackOff(++failures));
            }
            while (!connection.Closed && !UpdateSaved(refusals.Keys));
            foreach (var refusal in refusals)
            {
                refusal.Key.Report(queue.IsSaved(refusal.Key) ? LeftSaved() : refusal.Value);
            }
        }

        /// <summary>Whether storage now holds these commands as they are, or not at all.</summary>
        private bool UpdateSaved(IEnumerable<Entry> entries)
        {
            if (queue.Save() || !entries.Any(queue.IsSaved))
            {
                return true;
            }
            // Going on without a saved copy risks the commands in it, so they must be about to be sent.
            var canSend = connection.Reachable && !mustRead;
            return (canSend || !queue.Entries.Exists(queue.IsSaved)) && queue.Discard();
        }

        private static async Task<bool> Succeeds(Task task)
        {
            try
            {
                await task;
                return true;
            }
            catch (Exception)
            {
                return false;
            }
        }

        private static void Stamp(List<Entry> group, long? since) => group.ForEach(entry => entry.Command.Since = since);

        /// <summary>A gateway's 401 is for an expired JWT and its 408 for a slow network. Neither is for a command.</summary>
        private static bool IsBlocked(Answer answer) =>
            answer.Verdict == Verdict.ShutOut && answer.Problem == null && answer.Status is not (401 or 408);

        private static Outcome Unknown(Entry entry) =>
            new OutcomeUnknownException($"{entry.Command.Path} may have been applied");

        private static Outcome LeftSaved() =>
            new UnreachableException("the client is disposed, and the command stays saved for the next launch");
    }
}
