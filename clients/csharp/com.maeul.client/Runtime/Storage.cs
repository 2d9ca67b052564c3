#nullable enable
using System.IO;
using System.Text;

namespace Maeul
{
    /// <summary>Keeps text across launches.</summary>
    public interface IStorage
    {
        string? Read(string key);

        /// <summary>Replaces the whole value, or, if it is interrupted, none of it.</summary>
        void Write(string key, string value);

        void Remove(string key);
    }

    /// <summary>A file for each key, in a folder such as Application.persistentDataPath.</summary>
    public sealed class FileStorage : IStorage
    {
        private readonly string folder;

        public FileStorage(string folder) => this.folder = Directory.CreateDirectory(folder).FullName;

        public string? Read(string key)
        {
            var path = Path.Combine(folder, key);
            return File.Exists(path) ? File.ReadAllText(path) : null;
        }

        public void Write(string key, string value)
        {
            var path = Path.Combine(folder, key);
            var draft = path + ".new";
            using (var file = File.Create(draft))
            {
                file.Write(Encoding.UTF8.GetBytes(value));
                file.Flush(flushToDisk: true);
            }
            if (File.Exists(path))
            {
                File.Replace(draft, path, null);
            }
            else
            {
                File.Move(draft, path);
            }
        }

        public void Remove(string key) => File.Delete(Path.Combine(folder, key));
    }
}
