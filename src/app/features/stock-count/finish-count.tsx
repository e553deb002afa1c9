import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { sumOf } from '../../../domain/collections.ts';
import type { Product } from '../../../domain/wire/product.ts';
import type { Tally } from '../../../offline/device-db.ts';
import { serverNow, type NewChange } from '../../../offline/outbox.ts';
import { forgetTallies } from '../../../offline/tallies.ts';
import { useApp } from '../../data/context.tsx';
import { useQueue } from '../../data/use-queue.ts';
import { countOf, formatCount, formatDelta } from '../../format.ts';
import { FormActions } from '../../forms/form.tsx';
import { showToast } from '../../state/toasts.ts';
import { Button } from '../../ui/button.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { Figures, Muted } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';

interface Props {
  area: string;
  tallies: Tally[];
  uncounted: Product[];
  onClose: () => void;
}

function changeOf({
  productId,
  sku,
  count,
  countedAt,
}: Omit<Tally, 'area' | 'expected'>): NewChange {
  return { label: sku, command: { name: 'stock.count', args: { productId, count, countedAt } } };
}

export function FinishCount({ area, tallies, uncounted, onClose }: Props): ReactNode {
  const { db } = useApp().workspace;
  const navigate = useNavigate();
  const queue = useQueue();
  const [zeroRest, setZeroRest] = useState(false);
  const [saving, setSaving] = useState(false);
  const missing = zeroRest ? uncounted : [];

  async function leave(): Promise<void> {
    await forgetTallies(db, tallies);
    await navigate({ to: '/products/count' });
  }

  async function save(): Promise<void> {
    setSaving(true);
    const countedAt = await serverNow(db, () => new Date());
    const zeros = missing.map(({ id, sku }) => ({ productId: id, sku, count: 0, countedAt }));
    // If the app dies before the tallies are forgotten, saving them again changes nothing.
    if (!(await queue(...[...tallies, ...zeros].map(changeOf)))) {
      setSaving(false);
      return;
    }
    showToast(`The count of ${area} is saved.`);
    await leave();
  }

  async function discard(): Promise<void> {
    showToast(`The count of ${area} was discarded.`, {
      label: 'Undo',
      run: () => void db.tallies.bulkPut(tallies),
    });
    await leave();
  }

  return (
    <Dialog title={`Finish the count of ${area}`} onClose={onClose}>
      <Figures
        items={[
          ['Counted', formatCount(tallies.length)],
          [
            'Differ',
            formatCount(tallies.filter(({ count, expected }) => count !== expected).length),
          ],
          ['Units', formatDelta(sumOf(tallies, ({ count, expected }) => count - expected))],
        ]}
      />
      {uncounted.length > 0 && (
        <Checkbox
          label={`Count the other ${countOf(uncounted.length, 'product')} as 0`}
          help="Only if you looked and found none. Otherwise their stock stays as it is."
          value={zeroRest}
          onChange={setZeroRest}
        />
      )}
      <Muted>What was sold, packed or received after you counted a product is allowed for.</Muted>
      <FormActions>
        {tallies.length > 0 && (
          <Button variant="danger" onPress={() => void discard()}>
            Discard count
          </Button>
        )}
        <Button
          variant="primary"
          isDisabled={tallies.length + missing.length === 0}
          isPending={saving}
          onPress={() => void save()}
        >
          Save count
        </Button>
      </FormActions>
    </Dialog>
  );
}
