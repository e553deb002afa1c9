import { Flag, X } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import type { Cell } from '../../../domain/files/csv.ts';
import { FLAG_TYPE_NAMES, matchFlags } from '../../../domain/orders/flags.ts';
import { fold } from '../../../domain/natural-order.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { FlagSearch, RecipientFlag } from '../../../domain/wire/recipient.ts';
import { readAllOrders } from '../../../offline/mirror.ts';
import { api, explain } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { useApp, useMirror } from '../../data/context.tsx';
import { formatDateTime } from '../../format.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { showError, showToast } from '../../state/toasts.ts';
import { Button } from '../../ui/button.tsx';
import { Confirm } from '../../ui/confirm.tsx';
import { SearchField } from '../../ui/fields.tsx';
import { Card, EmptyState, Inline, Muted, Page } from '../../ui/layout.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { OrderLink } from './order-buttons.tsx';
import { FlagBadge, SEARCH_LABELS } from './order-flags.tsx';
import styles from './orders.module.css';

const ORDERS_SHOWN = 5;

function exportRows(flags: readonly RecipientFlag[]): Cell[][] {
  return [
    ['Name', 'Kind', 'Note', 'Matches by', 'Flagged'],
    ...flags.map(({ name, type, note, searches, created_at }) => [
      name,
      FLAG_TYPE_NAMES[type],
      note,
      searches.map((search) => SEARCH_LABELS[search.type]).join(', '),
      created_at,
    ]),
  ];
}

export function FlagsPage(): ReactNode {
  const { flags, downloaded } = useApp();
  const [search, setSearch] = useState('');
  const flagged = useMirror(
    async (db) => (await readAllOrders(db)).filter((order) => matchFlags(order, flags).length > 0),
    [flags],
  );
  const shown = flags
    .filter(({ name = '', note }) => fold(`${name} ${note}`).includes(fold(search.trim())))
    .sort((a, b) => b.type - a.type || b.id - a.id);

  return (
    <Page
      title="Customer Flags"
      subtitle="A flag shows on a buyer's orders from every channel. Danger also holds them in Check."
      size="narrow"
      actions={
        shown.length > 0 && (
          <ExportButton fileName="customer-flags.csv" rows={() => exportRows(shown)} />
        )
      }
    >
      {!downloaded && <NotDownloaded what="Flags" />}
      {flags.length > 0 && (
        <Inline>
          <SearchField label="Name or note" value={search} onChange={setSearch} />
        </Inline>
      )}
      {downloaded && shown.length === 0 && (
        <Card>
          <EmptyState
            icon={Flag}
            title={flags.length > 0 ? 'No flag matches' : 'No customer is flagged'}
          >
            To flag one, open an order of theirs and choose Flag customer.
          </EmptyState>
        </Card>
      )}
      {shown.map((flag) => (
        <FlagCard
          key={flag.id}
          flag={flag}
          orders={flagged?.filter((order) => matchFlags(order, [flag]).length > 0) ?? []}
        />
      ))}
    </Page>
  );
}

function FlagCard({ flag, orders }: { flag: RecipientFlag; orders: Order[] }): ReactNode {
  const { can, config } = useApp();
  const [removing, setRemoving] = useState<'flag' | FlagSearch>();
  const name = flag.name ?? 'Flagged customer';
  const mayEdit = can('PiiView');

  return (
    <Card
      title={name}
      actions={
        <>
          <FlagBadge type={flag.type} />
          {mayEdit && (
            <OnlineButton
              variant="danger"
              aria-label={`Delete ${name}`}
              onPress={() => setRemoving('flag')}
            >
              Delete
            </OnlineButton>
          )}
        </>
      }
    >
      {flag.note && <p className={styles.note}>{flag.note}</p>}
      <Inline>
        <Muted>Matches by</Muted>
        {flag.searches.map((search) => (
          <span
            key={search.id}
            className={styles.chip}
            title={`Added ${formatDateTime(search.created_at, config.timezone)}`}
          >
            {SEARCH_LABELS[search.type]}
            {mayEdit && flag.searches.length > 1 && (
              <Button
                variant="quiet"
                icon={X}
                aria-label={`Stop matching by ${SEARCH_LABELS[search.type].toLowerCase()}`}
                onPress={() => setRemoving(search)}
              />
            )}
          </span>
        ))}
      </Inline>
      <Muted>
        Flagged {formatDateTime(flag.created_at, config.timezone)}.
        {orders.length > 0 && ' Recent orders: '}
        {orders.slice(0, ORDERS_SHOWN).map((order, index) => (
          <Fragment key={order.id}>
            {index > 0 && ', '}
            <OrderLink order={order} />
          </Fragment>
        ))}
      </Muted>
      {removing && (
        <ConfirmRemoval flag={flag} what={removing} onClose={() => setRemoving(undefined)} />
      )}
    </Card>
  );
}

function ConfirmRemoval({
  flag,
  what,
  onClose,
}: {
  flag: RecipientFlag;
  what: 'flag' | FlagSearch;
  onClose: () => void;
}): ReactNode {
  const { synced } = useApp().workspace;

  async function remove(): Promise<void> {
    const part = what === 'flag' ? '' : `/searches/${what.id}`;
    const result = await api('DELETE', `/api/recipients/${flag.id}${part}`);
    if (!result.success) {
      showError(explain(result));
      return;
    }
    await synced();
    showToast(result.message);
  }

  return what === 'flag' ? (
    <Confirm
      title="Delete this flag?"
      confirmLabel="Delete flag"
      onConfirm={remove}
      onClose={onClose}
    >
      It will no longer show on any order. Orders that it has put in Check stay there until they are
      released.
    </Confirm>
  ) : (
    <Confirm
      title={`Stop matching by this ${SEARCH_LABELS[what.type].toLowerCase()}?`}
      confirmLabel="Remove search"
      onConfirm={remove}
      onClose={onClose}
    >
      The flag will still show on orders that match one of its other searches.
    </Confirm>
  );
}
