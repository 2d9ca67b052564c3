#nullable enable
using System;
using System.Net;
using System.Net.Http;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Maeul
{
    /// <summary>The default transport.</summary>
    public sealed class HttpClientTransport : ITransport
    {
        private static readonly HttpClient Http =
            new(new HttpClientHandler { AutomaticDecompression = DecompressionMethods.GZip });

        public async Task<TransportReply> SendAsync(TransportRequest request)
        {
            using var message = new HttpRequestMessage(new HttpMethod(request.Method), request.Url);
            foreach (var header in request.Headers)
            {
                message.Headers.TryAddWithoutValidation(header.Key, header.Value);
            }
            if (request.Body != null)
            {
                message.Content = new StringContent(request.Body, Encoding.UTF8, "application/json");
            }
            using var timeout = new CancellationTokenSource(request.Timeout);
            using var response = await Http.SendAsync(message, timeout.Token);
            return new TransportReply
            {
                Status = (int)response.StatusCode,
                Body = await response.Content.ReadAsStringAsync(),
                ETag = response.Headers.ETag?.ToString(),
                RetryAfter = response.Headers.RetryAfter?.ToString(),
            };
        }

        public Task WaitAsync(TimeSpan time) => Task.Delay(time);
    }
}
