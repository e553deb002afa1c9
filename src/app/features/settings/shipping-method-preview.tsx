import { useState, type ReactNode } from 'react';
import { unique } from '../../../domain/collections.ts';
import {
  cleanShippingMethod,
  type ShippingMethodRule,
} from '../../../domain/orders/shipping-method.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Inline, Muted } from '../../ui/layout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import styles from './shipping-method-preview.module.css';

const SHOWN_AT_FIRST = 8;

/** What the rules, saved or not, make of the account's own methods and of one that is typed in. */
export function ShippingMethodPreview({
  rules,
}: {
  rules: readonly ShippingMethodRule[];
}): ReactNode {
  const own =
    useServerData<{ data: string[] }>('/api/sample-data/shipping-methods').data?.data ?? [];
  const [typed, setTyped] = useState('');
  const [showAll, setShowAll] = useState(false);
  const methods = unique([typed, ...(showAll ? own : own.slice(0, SHOWN_AT_FIRST))]).filter(
    (method) => method.trim() !== '',
  );

  function result(method: string): ReactNode {
    const cleaned = cleanShippingMethod(method, rules);
    if (cleaned === '') return <Muted>Nothing is printed</Muted>;
    return cleaned === method ? cleaned : <strong>{cleaned}</strong>;
  }

  return (
    <>
      <TextField
        label="Try a method"
        value={typed}
        onChange={setTyped}
        maxLength={200}
        autoComplete="off"
      />
      {methods.length > 0 && (
        <div className={styles.preview}>
          <SimpleTable
            label="Preview"
            rows={methods}
            keyOf={(method) => method}
            columns={[
              { header: 'From the channel', cell: (method) => <Muted>{method}</Muted> },
              { header: 'On the slip', cell: result },
            ]}
          />
        </div>
      )}
      {!showAll && own.length > SHOWN_AT_FIRST && (
        <Inline>
          <Button onPress={() => setShowAll(true)}>Show {own.length - SHOWN_AT_FIRST} more</Button>
        </Inline>
      )}
    </>
  );
}
