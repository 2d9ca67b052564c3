using System;
using System.Diagnostics;

namespace Maeul
{
    /// <summary>The server's time. The device's own date is never used.</summary>
    public sealed class ServerClock
    {
        private readonly Stopwatch sinceReply = new();
        private long serverTime;

        /// <summary>Set it for a local server that runs with <c>--frozen-clock</c>.</summary>
        public bool Frozen { get; set; }

        /// <summary>
        /// Unix milliseconds. It may stop while the device sleeps, so refresh the player on waking.
        /// </summary>
        public long Now => serverTime + (Frozen ? 0 : sinceReply.ElapsedMilliseconds);

        /// <summary>Takes the <c>now</c> of a reply that has just arrived.</summary>
        public void Set(long now)
        {
            serverTime = now;
            sinceReply.Restart();
        }
    }

    public partial class Pouch
    {
        /// <summary>The units, with the unfinished one as a fraction, read off the server's curve.</summary>
        public double UnitsAt(long time)
        {
            var from = time;
            double before = Units * 1000;
            foreach (var point in Curve)
            {
                var until = point[0];
                var after = point[1];
                if (time < until)
                {
                    return (before + (after - before) * (time - from) / (until - from)) / 1000;
                }
                from = until;
                before = after;
            }
            return Math.Max(Units, before / 1000);
        }
    }
}
