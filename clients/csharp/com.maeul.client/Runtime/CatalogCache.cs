#nullable enable
using System.IO;
using System.Threading.Tasks;
using Newtonsoft.Json;

namespace Maeul
{
    /// <summary>The game's data and texts, fetched again only when they have changed.</summary>
    internal sealed class CatalogCache
    {
        private const string Key = "maeul.catalog";

        private readonly Connection connection;
        private readonly IStorage storage;

        /// <summary>What the server has confirmed since this launch.</summary>
        private Kept? confirmed;

        public CatalogCache(Connection connection, IStorage storage)
        {
            this.connection = connection;
            this.storage = storage;
        }

        /// <param name="version">The latest reply's catalogVersion, if there has been one.</param>
        public async Task<Catalog> Get(string? version)
        {
            if (confirmed != null && (version == null || version == confirmed.Catalog.CatalogVersion))
            {
                return confirmed.Catalog;
            }
            var kept = confirmed ?? Load();
            try
            {
                confirmed = await Fetch(kept);
                return confirmed.Catalog;
            }
            catch (UnreachableException) when (kept != null)
            {
                return kept.Catalog;
            }
        }

        private async Task<Kept> Fetch(Kept? kept)
        {
            var request = new Request("GET", "/v1/catalog");
            if (kept?.ETag != null)
            {
                request.Headers["If-None-Match"] = kept.ETag;
            }
            var answer = await connection.Exchange(request, kept == null ? Connection.DefaultAttempts : 2);
            if (kept != null && answer.Status == 304)
            {
                return kept;
            }

            var fresh = new Kept { ETag = answer.Reply.ETag, Catalog = answer.Expect<Catalog>() };
            try
            {
                storage.Write(Key, Json.Write(fresh));
            }
            catch (IOException)
            {
                // A full storage costs only a download at the next launch.
            }
            return fresh;
        }

        private Kept? Load()
        {
            try
            {
                return Json.Read<Kept?>(storage.Read(Key) ?? "");
            }
            catch (JsonException)
            {
                return null;
            }
        }

        [Preserve]
        private sealed class Kept
        {
            [Preserve, JsonProperty("etag")]
            public string? ETag { get; set; }

            [Preserve, JsonProperty("catalog")]
            public Catalog Catalog { get; set; } = null!;
        }
    }
}
