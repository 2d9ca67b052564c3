#nullable enable
using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Maeul
{
    internal sealed class Request
    {
        public Request(string method, string path, string? body = null)
        {
            Method = method;
            Path = path;
            Body = body;
        }

        public string Method { get; }
        public string Path { get; }
        public string? Body { get; }
        public Dictionary<string, string> Headers { get; } = new();
    }

    /// <summary>One request, repeated until the server answers it.</summary>
    internal sealed class Connection
    {
        /// <summary>Waits through outages, maintenance, a required update and an expired OIDC token.</summary>
        public const int UntilAnswered = int.MaxValue;
        public const int DefaultAttempts = 8;

        private const double FirstBackoffSeconds = 0.25;
        private const double LongestBackoffSeconds = 5;

        /// <summary>Maintenance may end before its Retry-After.</summary>
        private const int LongestWaitSeconds = 60;

        private readonly MaeulOptions options;
        private readonly Func<string?> deviceToken;
        private bool inMaintenance;

        public Connection(MaeulOptions options, Func<string?> deviceToken)
        {
            this.options = options;
            this.deviceToken = deviceToken;
        }

        public bool Closed { get; set; }

        public async Task<Answer> Exchange(Request request, int attempts = DefaultAttempts)
        {
            var mayHaveLanded = false;
            for (var count = 1; !Closed; count++)
            {
                var answer = await Attempt(request);
                Signal(request, answer);
                var givesUp = answer.Verdict == Verdict.ShutOut && attempts != UntilAnswered;
                if (answer.Verdict == Verdict.Answered || givesUp)
                {
                    answer.MayHaveLanded = mayHaveLanded;
                    return answer;
                }
                mayHaveLanded |= answer.Verdict == Verdict.Lost;
                if (count >= attempts)
                {
                    break;
                }
                await options.Transport.WaitAsync(TimeSpan.FromSeconds(PauseSeconds(answer, count)));
            }
            throw new UnreachableException($"{request.Method} {request.Path} got no answer");
        }

        private async Task<Answer> Attempt(Request request)
        {
            var sent = new TransportRequest
            {
                Method = request.Method,
                Url = options.Url + request.Path,
                Headers = new(request.Headers),
                Body = request.Body,
            };
            if (options.AppVersion != null)
            {
                sent.Headers["Maeul-Client"] = options.AppVersion;
            }
            try
            {
                var token = options.OidcToken == null ? deviceToken() : await options.OidcToken();
                if (token != null)
                {
                    sent.Headers["Authorization"] = $"Bearer {token}";
                }
                return new Answer(await options.Transport.SendAsync(sent));
            }
            catch (Exception)
            {
                // Each transport fails in its own way, and a reply that is cut short is not JSON.
                return new Answer(new TransportReply());
            }
        }

        private void Signal(Request request, Answer answer)
        {
            MaeulOptions.Raise(() => options.OnConnection?.Invoke(answer.Verdict != Verdict.Lost));
            if (answer.Status == 426 && answer.Problem != null)
            {
                MaeulOptions.Raise(() => options.OnUpdateRequired?.Invoke(answer.Problem));
            }

            // These two are served during maintenance too.
            var alwaysOpen = request.Path is "/v1/status" or "/v1/catalog";
            if (answer.IsMaintenance)
            {
                inMaintenance = true;
                MaeulOptions.Raise(() => options.OnMaintenance?.Invoke(answer.Problem));
            }
            else if (inMaintenance && answer.Verdict == Verdict.Answered && !alwaysOpen)
            {
                inMaintenance = false;
                MaeulOptions.Raise(() => options.OnMaintenance?.Invoke(null));
            }
        }

        /// <summary>The jitter keeps clients that failed together from coming back together.</summary>
        private static double PauseSeconds(Answer answer, int count)
        {
            if (answer.Status == 426)
            {
                return LongestWaitSeconds;
            }
            var asked = uint.TryParse(answer.Reply.RetryAfter, out var seconds) ? seconds : 0;
            var ceiling = Math.Min(FirstBackoffSeconds * Math.Pow(2, count - 1), LongestBackoffSeconds);
            var chance = new Random(Guid.NewGuid().GetHashCode()).NextDouble();
            return Math.Min(asked, LongestWaitSeconds) + ceiling * (0.5 + chance / 2);
        }
    }
}
