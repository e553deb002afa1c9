import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { SEARCH_DATES, type OrderFilter, type SearchDate } from '../../../domain/orders/search.ts';
import { ORDER_STATUS_NAMES, ORDER_STATUSES } from '../../../domain/orders/status.ts';
import { readProducts } from '../../../offline/product-store.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { FieldRow, Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Button } from '../../ui/button.tsx';
import { Checkbox, Select, TextField } from '../../ui/fields.tsx';
import { Inline } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { ProductSearch } from '../products/product-search.tsx';
import { Choice } from '../settings/settings-card.tsx';
import styles from './orders.module.css';
import { parseOrderFilter } from './search-params.ts';

const DATE_LABELS: Record<SearchDate, string> = {
  created: 'Placed',
  shipped: 'Shipped',
  updated: 'Last changed',
  shipBy: 'Ship by',
};
const TEXT_LABELS = {
  externalId: 'Order number',
  buyer: 'Buyer',
  sku: 'SKU',
  tracking: 'Tracking number',
  shipping: 'Shipping method',
};

interface Props {
  filter: OrderFilter;
  onChange: (filter: OrderFilter) => void;
}

function useProductName(id: number | undefined): string {
  const products = useMirror((db) => readProducts(db, id === undefined ? [] : [id]), [id]);
  return products?.get(id ?? 0)?.title ?? 'One product';
}

function Chip({ onRemove, children }: { onRemove: () => void; children: string }): ReactNode {
  return (
    <span className={styles.chip}>
      <span className={styles.name}>{children}</span>
      <Button variant="quiet" icon={X} aria-label={`Remove ${children}`} onPress={onRemove} />
    </span>
  );
}

/** The filters that are on. `statusShown` says that a tab already names the statuses. */
export function FilterChips({
  filter,
  statusShown,
  onChange,
}: Props & { statusShown: boolean }): ReactNode {
  const { channels } = useApp();
  const productName = useProductName(filter.product);
  const { status, channel, product, useDate = 'created', dateStart, dateEnd } = filter;
  const texts: Partial<Record<keyof OrderFilter, string | false>> = {
    status: !statusShown && status?.map((each) => ORDER_STATUS_NAMES[each]).join(', '),
    channel: channel !== undefined && (channels.get(channel)?.internalName ?? 'One channel'),
    dateStart: dateStart && `${DATE_LABELS[useDate]} from ${dateStart}`,
    dateEnd: dateEnd && `${DATE_LABELS[useDate]} until ${dateEnd}`,
    product: product !== undefined && productName,
  };
  for (const key of Object.keys(TEXT_LABELS) as (keyof typeof TEXT_LABELS)[])
    texts[key] = filter[key] && `${TEXT_LABELS[key]}: ${filter[key]}`;

  const chips = Object.entries(texts).flatMap(([key, text]) =>
    text ? (
      <Chip key={key} onRemove={() => onChange({ ...filter, [key]: undefined })}>
        {text}
      </Chip>
    ) : (
      []
    ),
  );
  return chips.length > 0 && <div className={styles.chips}>{chips}</div>;
}

export function FilterDialog({
  filter,
  onChange,
  onClose,
}: Props & { onClose: () => void }): ReactNode {
  const { channels, can } = useApp();
  const form = useForm({
    force: true,
    initial: {
      status: filter.status ?? [],
      channel: String(filter.channel ?? ''),
      product: filter.product ?? null,
      useDate: filter.useDate ?? 'created',
      dateStart: filter.dateStart ?? '',
      dateEnd: filter.dateEnd ?? '',
      externalId: filter.externalId ?? '',
      buyer: filter.buyer ?? '',
      sku: filter.sku ?? '',
      tracking: filter.tracking ?? '',
      shipping: filter.shipping ?? '',
    },
    fields: {
      status: { label: 'Status' },
      channel: { label: 'Channel' },
      product: { label: 'Product' },
      useDate: { label: 'Date' },
      dateStart: { label: 'From' },
      dateEnd: {
        label: 'Until',
        check: (end): string | undefined =>
          end !== '' && end < form.values.dateStart ? 'The end is before the start.' : undefined,
      },
      externalId: { label: TEXT_LABELS.externalId },
      buyer: { label: TEXT_LABELS.buyer },
      sku: { label: TEXT_LABELS.sku },
      tracking: { label: TEXT_LABELS.tracking },
      shipping: { label: TEXT_LABELS.shipping },
    },
    onSubmit(values) {
      const useDate = values.useDate === 'created' ? undefined : values.useDate;
      onChange(parseOrderFilter({ ...values, useDate, q: filter.q }));
      onClose();
      return Promise.resolve({ success: true });
    },
  });
  const { status, product } = form.values;
  const productName = useProductName(product ?? undefined);
  const channelOptions = [...channels.values()].map(({ id, internalName }) => ({
    value: String(id),
    label: internalName,
  }));

  return (
    <Dialog title="Filter orders" wide onClose={onClose}>
      <Form form={form} guarded={false}>
        <fieldset className={styles.choices}>
          <legend>Status</legend>
          {ORDER_STATUSES.map((each) => (
            <Checkbox
              key={each}
              label={ORDER_STATUS_NAMES[each]}
              value={status.includes(each)}
              onChange={(on) =>
                form.set({
                  status: on ? [...status, each] : status.filter((other) => other !== each),
                })
              }
            />
          ))}
        </fieldset>
        <FieldRow>
          <Choice
            {...form.field('useDate')}
            choices={SEARCH_DATES.map((date) => [date, DATE_LABELS[date]])}
          />
          <TextField {...form.field('dateStart')} type="date" />
          <TextField {...form.field('dateEnd')} type="date" />
        </FieldRow>
        <FieldRow>
          <Select
            {...form.field('channel')}
            options={[{ value: '', label: 'Any' }, ...channelOptions]}
          />
          <TextField {...form.field('externalId')} />
          {can('PiiView') && <TextField {...form.field('buyer')} />}
        </FieldRow>
        <FieldRow>
          <TextField {...form.field('sku')} />
          <TextField {...form.field('tracking')} />
          <TextField {...form.field('shipping')} />
        </FieldRow>
        {product === null ? (
          can('ProductView') && (
            <ProductSearch
              label="With this product"
              onChoose={({ id }) => form.set({ product: id })}
            />
          )
        ) : (
          <Inline>
            <Chip onRemove={() => form.set({ product: null })}>{productName}</Chip>
          </Inline>
        )}
        <SubmitRow>Show orders</SubmitRow>
      </Form>
    </Dialog>
  );
}
