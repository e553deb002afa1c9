import { useState, type ReactNode } from 'react';
import type { Rate } from '../../../domain/wire/shipping.ts';
import { explain } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { countOf } from '../../format.ts';
import { showError } from '../../state/toasts.ts';
import { Confirm } from '../../ui/confirm.tsx';
import { formatPostage } from '../postage/use-postage.ts';
import { totalOf, type Batch } from './use-batch.ts';

/** It stands beside Rate, and a slip of the finger must not pay for a whole day's parcels. */
export function BuyButton({ rates, buy }: { rates: Rate[]; buy: Batch['buy'] }): ReactNode {
  const [asking, setAsking] = useState(false);
  const [labels, total] = [countOf(rates.length, 'label'), formatPostage(totalOf(rates))];

  async function pay(): Promise<void> {
    const result = await buy(rates);
    if (!result.success) showError(explain(result));
  }

  return (
    <>
      <OnlineButton variant="primary" onPress={() => setAsking(true)}>
        Buy {labels} for {total}
      </OnlineButton>
      {asking && (
        <Confirm
          title={`Buy ${labels}?`}
          confirmLabel={`Pay ${total}`}
          variant="primary"
          onConfirm={pay}
          onClose={() => setAsking(false)}
        >
          {total} is taken from your postage balance. Labels can only be cancelled one at a time.
        </Confirm>
      )}
    </>
  );
}
