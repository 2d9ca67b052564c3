#nullable enable
using System;
using System.Globalization;
using System.Threading.Tasks;

namespace Maeul
{
    // A game command's way from the saved queue to the server, exactly once.
    public partial class MaeulClient
    {
        /// <summary>Saves a command, and sends it after those before it, for as long as that takes.</summary>
        private Task<T> Send<T>(string path, object body)
        {
            var command = new QueuedCommand { Key = RandomKey(), Path = path, Body = Json.Write(body) };
            lock (turns)
            {
                queue.Add(command);
                return InTurn(() => Finish<T>(command));
            }
        }

        private async Task<bool> Resume(QueuedCommand command)
        {
            Exception? error = null;
            try
            {
                await Finish<Snapshot>(command);
            }
            catch (Exception thrown)
            {
                error = thrown;
            }
            MaeulOptions.Raise(() => options.OnResumed?.Invoke(command, error));
            return true;
        }

        /// <summary>Delivers a command, and takes it off the queue unless the client was disposed first.</summary>
        private async Task<T> Finish<T>(QueuedCommand command)
        {
            try
            {
                var reply = await Deliver<T>(command);
                queue.Remove(command);
                return reply;
            }
            catch (Exception error) when (error is not UnreachableException)
            {
                queue.Remove(command);
                throw;
            }
        }

        private async Task<T> Deliver<T>(QueuedCommand command)
        {
            var sentBefore = command.Since != null;
            if (!sentBefore)
            {
                await Stamp(command);
            }
            while (true)
            {
                var request = new Request("POST", command.Path, command.Body);
                request.Headers["Idempotency-Key"] = command.Key;
                request.Headers["Idempotency-Since"] = command.Since!.Value.ToString(CultureInfo.InvariantCulture);
                var answer = await connection.Exchange(request, Connection.UntilAnswered);
                var mayHaveLanded = sentBefore || answer.MayHaveLanded;

                // These three are given before the server looks for the key, or after it has forgotten.
                if (mayHaveLanded && answer.Status is 401 or 403 or 412)
                {
                    await RefreshIfAllowed();
                    throw new OutcomeUnknownException($"{command.Path} may have been applied");
                }
                if (answer.Status != 412)
                {
                    return Accept<T>(answer);
                }

                // No copy of it has landed: only our version was out of date.
                await Ask<Snapshot>(ReadPlayer, Connection.UntilAnswered);
                await Stamp(command);
            }
        }

        /// <summary>
        /// The version is noted now, not when the player acted: the commands before it have moved it.
        /// </summary>
        private async Task Stamp(QueuedCommand command)
        {
            var held = Snapshot ?? await Ask<Snapshot>(ReadPlayer, Connection.UntilAnswered);
            queue.Stamp(command, held.Version);
        }

        private async Task RefreshIfAllowed()
        {
            try
            {
                await Ask<Snapshot>(ReadPlayer, Connection.UntilAnswered);
            }
            catch (RefusalException)
            {
                // The device is signed out or banned, and the next call will say so.
            }
        }
    }
}
