using System.Linq;
using System.Threading.Tasks;

namespace Maeul
{
    public partial class MaeulClient
    {
        /// <summary>
        /// Sends up to 100 commands as one: all are applied, or none. A refusal has the index.
        /// Give each as its request, such as a <see cref="SellRequest"/>.
        /// </summary>
        public Task<BatchReply> BatchAsync(params BatchCommand[] commands) =>
            BatchAsync(new BatchRequest { Commands = commands.ToList() });
    }

    public partial class BatchCommand
    {
        private static BatchCommand Of(BatchCommandName name, object request)
        {
            var command = Json.Read<BatchCommand>(Json.Write(request));
            command.Command = name;
            return command;
        }
    }
}
