// The C# side of app.js. Bodies and replies pass through the generated types.

using Maeul;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

var client = new MaeulClient(new MaeulOptions(args[0], new FileStorage(args[1]))
{
    Transport = new Hurried(),
    AppVersion = "ios/1.2.0",
    OnPlayer = snapshot => Print(new { signal = "player", value = snapshot.Version }),
    OnResumed = (_, error) => Print(new { signal = "resumed", value = NameOf(error) }),
    OnMaintenance = problem => Print(new { signal = "maintenance", value = problem }),
    OnUpdateRequired = problem => Print(new { signal = "updateRequired", value = problem }),
    OnSignedOut = () => Print(new { signal = "signedOut" }),
});

while (Console.ReadLine() is { } line)
{
    _ = Answer(JObject.Parse(line));
}

async Task Answer(JObject call)
{
    var id = call["id"];
    try
    {
        Print(new { id, value = await Run((string)call["method"]!, (JArray)call["args"]!) });
    }
    catch (Exception error)
    {
        var problem = (error as RefusalException)?.Problem;
        Print(new { id, error = new { name = NameOf(error), message = error.Message, code = problem?.Code, problem } });
    }
}

async Task<object?> Run(string method, JArray given) => method switch
{
    "state" => new { pending = client.Pending.Count, hasToken = client.HasToken },
    "now" => client.Clock.Now,
    "unitsAt" => client.Snapshot!.Player.Villagers[0].Pouch.UnitsAt((long)given[0]),
    "batch" => await client.BatchAsync(given[0].Select(Step).ToArray()),
    "send" or "call" => await Invoke(((string)given[0]!).Split('/')[^1], given.Skip(1).ToArray()),
    _ => await Invoke(method, given.ToArray()),
};

async Task<object?> Invoke(string name, JToken[] given)
{
    var wanted = name.Replace("-", "") + "Async";
    var method = typeof(MaeulClient).GetMethods().Single(it =>
        it.Name.Equals(wanted, StringComparison.OrdinalIgnoreCase)
        && (it.GetParameters().Length == 0) == (given.Length == 0));
    var typed = method.GetParameters().Select((it, at) => at < given.Length ? given[at].ToObject(it.ParameterType) : it.DefaultValue);
    var task = (Task)method.Invoke(client, System.Reflection.BindingFlags.DoNotWrapExceptions, null, typed.ToArray(), null)!;
    await task;
    return method.ReturnType.GetProperty("Result")?.GetValue(task);
}

static BatchCommand Step(JToken step) => (string)step["command"]! switch
{
    "sell" => step.ToObject<SellRequest>()!,
    "eat" => step.ToObject<EatRequest>()!,
    "level-up" => step.ToObject<LevelUpRequest>()!,
    _ => step.ToObject<ClaimRequest>()!,
};

static string? NameOf(Exception? error) => error?.GetType().Name.Replace("Exception", "");

static void Print(object message) => Console.WriteLine(JsonConvert.SerializeObject(message));

internal sealed class Hurried : ITransport
{
    private readonly HttpClientTransport real = new();

    public Task<TransportReply> SendAsync(TransportRequest request) => real.SendAsync(request);

    public Task WaitAsync(TimeSpan time) => real.WaitAsync(time / 200);
}
