import { useState, type ReactNode } from 'react';
import { useApp } from '../../data/context.tsx';
import { countOf } from '../../format.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Muted } from '../../ui/layout.tsx';
import { SetVendor } from '../product-list/bulk-dialogs.tsx';
import type { Suggestion } from './reorder-sum.tsx';

interface Props {
  rows: Suggestion[];
  onChanged: () => void;
}

/** Says why some suggestions cannot be ticked. */
export function WithoutVendor({ rows, onChanged }: Props): ReactNode {
  const { can } = useApp();
  const stranded = rows.filter(({ vendor_id }) => vendor_id === null);
  if (stranded.length === 0 || !can('PurchaseCreate')) return null;
  const action = can('ProductEdit') && can('VendorView') && (
    <ChooseVendor rows={stranded} onChanged={onChanged} />
  );
  return (
    <Banner tone="info" action={action}>
      {countOf(stranded.length, 'product')} cannot be ordered without a vendor.
    </Banner>
  );
}

export function ChooseVendor({ rows, onChanged }: Props): ReactNode {
  const { can, workspace } = useApp();
  const [open, setOpen] = useState(false);
  if (!can('ProductEdit')) return <Muted>No vendor</Muted>;

  function close(): void {
    setOpen(false);
    void workspace.synced().then(onChanged);
  }
  return (
    <>
      <Button onPress={() => setOpen(true)}>
        {rows.length > 1 ? 'Set one for all' : 'Set vendor'}
      </Button>
      {open && <SetVendor ids={rows.map(({ product_id }) => product_id)} onClose={close} />}
    </>
  );
}
