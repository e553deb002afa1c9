import { Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import type { Cell } from '../../../domain/files/csv.ts';
import { CalculationType } from '../../../domain/pricing/calculation-type.ts';
import { calculatorFor, ruleOfListing } from '../../../domain/pricing/pricer.ts';
import type { Product, ProductListing } from '../../../domain/wire/product.ts';
import { api } from '../../api/client.ts';
import { useApp } from '../../data/context.tsx';
import { formatAmount } from '../../format.ts';
import { amount } from '../../forms/amount.ts';
import { Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm, type FormState } from '../../forms/use-form.ts';
import { connection } from '../../state/connection.ts';
import { Button } from '../../ui/button.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import { Card, TwoLines } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { Margin } from './margin.tsx';
import styles from './pricing.module.css';
import { usePricingRules, useSeesInputs, type SavedRules } from './use-pricing-rules.ts';

/** On a product's page: what each channel is asked to charge, why, and the margin that leaves. */
export function ListingPrices({ product }: { product: Product }): ReactNode {
  const { can, channels, config } = useApp();
  const rules = usePricingRules();
  const offline = useSnapshot(connection).status === 'offline';
  const [editing, setEditing] = useState<ProductListing>();
  if (!rules || !can('PriceView') || product.listings.length === 0) return null;

  const nameOf = ({ channel }: ProductListing): string => channels.get(channel)?.internalName ?? '';
  const priceOf = ({ price }: ProductListing): Product['price'] => price ?? product.price;
  const sourceOf = (listing: ProductListing): ReactNode => {
    const rule = ruleOfListing(listing, rules.calculations);
    if (listing.price_error) {
      return (
        <span className={styles.failed}>
          {rule?.name ?? 'Its calculator'} fails. {listing.price_error}
        </span>
      );
    }
    if (rule) return listing.calculation_id ? rule.name : `${rule.name}, the channel's default`;
    if (listing.price === undefined) return 'The base price';
    return listing.manual_price ? 'Set by hand' : 'Its own price';
  };
  const exportRows = (): Cell[][] => [
    ['SKU', 'Channel', 'Price'],
    ...product.listings.map((listing) => [product.sku, nameOf(listing), priceOf(listing)]),
  ];

  return (
    <Card
      title="Channel prices"
      flush
      actions={<ExportButton fileName="channel-prices.csv" rows={exportRows} />}
    >
      <SimpleTable
        label="Prices by channel"
        rows={product.listings}
        keyOf={({ id }) => id}
        columns={[
          {
            header: 'Channel',
            cell: (listing) => <TwoLines second={sourceOf(listing)}>{nameOf(listing)}</TwoLines>,
          },
          {
            header: 'Price',
            numeric: true,
            cell: (listing) => formatAmount(priceOf(listing), config.currency),
          },
          can('CostView') && {
            header: 'Margin',
            numeric: true,
            cell: (listing) => <Margin price={priceOf(listing)} cost={product.cost} />,
          },
          can('ListingEdit') &&
            can('PriceEdit') && {
              header: 'Edit',
              numeric: true,
              cell: (listing) => (
                <Button
                  variant="quiet"
                  icon={Pencil}
                  aria-label={`Change the price on ${nameOf(listing)}`}
                  isDisabled={offline}
                  onPress={() => setEditing(listing)}
                />
              ),
            },
        ]}
      />
      {editing && (
        <Dialog title={`Price on ${nameOf(editing)}`} onClose={() => setEditing(undefined)}>
          <ListingForm
            product={product}
            listing={editing}
            rules={rules}
            onSaved={() => setEditing(undefined)}
          />
        </Dialog>
      )}
    </Card>
  );
}

interface FormProps {
  product: Product;
  listing: ProductListing;
  rules: SavedRules;
  onSaved: () => void;
}

/** `source` is one of these two, or a calculator's id. */
const [FOLLOW, BY_HAND] = ['follow', 'hand'];

function ListingForm({ product, listing, rules, onSaved }: FormProps): ReactNode {
  const { config, workspace } = useApp();
  const seesInputs = useSeesInputs();
  const calculators = rules.calculations.filter(({ type }) => type === CalculationType.Listing);
  const channelDefault = calculators.find(({ channels }) => channels.includes(listing.channel));
  const hasOwnPrice = listing.manual_price ?? (!channelDefault && listing.price !== undefined);

  const form: FormState<{ source: string; price: string }> = useForm({
    initial: {
      source: String(listing.calculation_id ?? (hasOwnPrice ? BY_HAND : FOLLOW)),
      price: listing.price ?? product.price ?? '',
    },
    fields: {
      source: { label: 'Priced by' },
      price: {
        label: 'Price',
        check: (typed) =>
          form.values.source === BY_HAND
            ? (amount(typed) ?? (Number(typed) > 0 ? undefined : 'Enter a price above 0.'))
            : undefined,
      },
    },
    force: true,
    async onSubmit({ source, price }) {
      // A channel's default starts from the last price, in case it fails.
      const follow = channelDefault ? { calculation_id: null } : { price: null };
      const body = { [FOLLOW]: follow, [BY_HAND]: { price } }[source] ?? {
        calculation_id: Number(source),
      };
      const result = await api('PUT', `/api/product-listings/${listing.id}`, body);
      if (result.success) {
        workspace.syncNow();
        onSaved();
      }
      return result;
    },
  });

  const { source } = form.values;
  const rule =
    source === FOLLOW ? channelDefault : calculators.find(({ id }) => String(id) === source);
  const outcome = seesInputs ? rule && calculatorFor(rule, rules)(product) : undefined;
  const options = [
    {
      value: FOLLOW,
      label: channelDefault ? `The channel's default: ${channelDefault.name}` : 'The base price',
    },
    { value: BY_HAND, label: 'A price set by hand' },
    ...calculators.map(({ id, name }) => ({ value: String(id), label: name })),
  ];

  return (
    <Form form={form}>
      <Select
        {...form.field('source')}
        options={options}
        help={
          outcome && (outcome.error ?? `Gives ${formatAmount(outcome.amount, config.currency)}.`)
        }
      />
      {source === BY_HAND && <TextField {...form.field('price')} inputMode="decimal" />}
      <SubmitRow isPending={form.submitting}>Save price</SubmitRow>
    </Form>
  );
}
