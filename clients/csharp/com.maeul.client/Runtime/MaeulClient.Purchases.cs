#nullable enable
using System;
using System.Threading.Tasks;

namespace Maeul
{
    public partial class MaeulClient
    {
        private static readonly TimeSpan PurchasePoll = TimeSpan.FromSeconds(2);

        /// <summary>
        /// Asks every two seconds until the store's payment has reached the server, and then reads the
        /// player. Look at its state. Null means not yet: it will be credited when it arrives.
        /// </summary>
        public async Task<OwnPurchase?> WaitForPurchaseAsync(string transactionId, int polls = 30)
        {
            for (var poll = 1; poll <= polls; poll++)
            {
                var listed = await PurchasesAsync();
                var bought = listed.Purchases.Find(purchase => purchase.TransactionId == transactionId);
                if (bought != null)
                {
                    await RefreshAsync();
                    return bought;
                }
                if (poll < polls)
                {
                    await options.Transport.WaitAsync(PurchasePoll);
                }
            }
            return null;
        }
    }
}
