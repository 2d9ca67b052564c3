using Maeul;
using UnityEngine;

/// <summary>Put it on any object, run `maeul serve`, and press Play.</summary>
public sealed class FirstHarvest : MonoBehaviour
{
    private MaeulClient client;

    private async void Start()
    {
        var storage = new FileStorage(Application.persistentDataPath);
        client = new MaeulClient(new MaeulOptions("http://127.0.0.1:8080", storage)
        {
            Transport = new UnityWebRequestTransport(),
        });
        var snapshot = await client.StartAsync();
        if (snapshot.Player.Villagers.Count == 0)
        {
            await client.RecruitAsync(new RecruitRequest { VillagerId = "farmer-2" });
        }
    }

    private void OnGUI()
    {
        var player = client?.Snapshot?.Player;
        if (player == null || player.Villagers.Count == 0)
        {
            return;
        }
        var units = player.Villagers[0].Pouch.UnitsAt(client.Clock.Now);
        if (GUILayout.Button($"Collect {units:F1} wheat"))
        {
            _ = client.SettleAsync(new SettleRequest());
        }
    }

    private void OnApplicationPause(bool paused)
    {
        if (!paused && client?.Snapshot != null)
        {
            _ = client.RefreshAsync();
        }
    }

    private void OnDestroy() => client?.Dispose();
}
