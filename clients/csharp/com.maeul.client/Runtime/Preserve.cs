using System;

namespace Maeul
{
    /// <summary>
    /// Keeps what only the JSON reader uses from being stripped by IL2CPP. Unity honours any
    /// attribute of this name.
    /// </summary>
    internal sealed class PreserveAttribute : Attribute
    {
    }
}
