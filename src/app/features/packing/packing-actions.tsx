import { ClipboardList, Printer, ScanBarcode } from 'lucide-react';
import type { ReactNode } from 'react';
import { LinkButton } from '../../ui/button.tsx';

interface Props {
  /** Without them, every order that is Ready. */
  orderIds?: readonly number[];
  printOnly?: boolean;
  /** For orders that are packed already. */
  slipsOnly?: boolean;
}

/** The ways from a choice of orders into packing them. */
export function PackingActions({ orderIds, printOnly, slipsOnly }: Props): ReactNode {
  if (orderIds?.length === 0) return null;
  const single = orderIds?.length === 1;
  const search = { orders: single ? orderIds[0] : orderIds?.join() };
  return (
    <>
      <LinkButton icon={Printer} to="/orders/packing-slips" search={search}>
        {single ? 'Packing slip' : 'Packing slips'}
      </LinkButton>
      {!slipsOnly && (
        <LinkButton icon={ClipboardList} to="/orders/pick-list" search={search}>
          Pick list
        </LinkButton>
      )}
      {!printOnly && !slipsOnly && (
        <LinkButton icon={ScanBarcode} to="/orders/pack" search={search}>
          Scan and pack
        </LinkButton>
      )}
    </>
  );
}
