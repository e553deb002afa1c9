import { useState, type ReactNode } from 'react';
import type { Order } from '../../../domain/wire/order.ts';
import type { PackagePreset, ParcelDraft, Rating } from '../../../domain/wire/shipping.ts';
import { api } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { amount, decimal } from '../../forms/amount.ts';
import { FieldRow, Form, FormActions } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Banner } from '../../ui/banner.tsx';
import { Checkbox, TextField } from '../../ui/fields.tsx';
import { Card } from '../../ui/layout.tsx';
import { Choice } from '../settings/settings-card.tsx';
import { CustomsFields } from './customs-fields.tsx';
import { boxValues, firstValues, rateBody, type ParcelValues } from './parcel-values.ts';
import { RateChoice } from './rate-choice.tsx';
import { SideFields } from './side-fields.tsx';

const SIGNATURES = [
  ['none', 'None'],
  ['signature', 'Signature'],
  ['adult_signature', 'Adult signature'],
] as const;

interface Props {
  order: Order;
  parcel: number;
  draft: ParcelDraft;
  presets: PackagePreset[];
  onAttempt: (wasBought: boolean) => void;
}

/** Describes one parcel, and shows its rates for as long as that description stands. */
export function ParcelForm({ order, parcel, draft, presets, onAttempt }: Props): ReactNode {
  const [rated, setRated] = useState<{ values: ParcelValues; rating?: Rating }>();
  const [addressWas, setAddressWas] = useState<'refused' | 'accepted'>();
  const form = useForm<ParcelValues>({
    initial: rated?.values ?? firstValues(draft, presets),
    force: true,
    fields: {
      preset: { label: 'Package' },
      sides: { label: 'Size' },
      pounds: { label: 'Pounds', check: decimal },
      ounces: { label: 'Ounces', check: decimal },
      insuredValue: { label: 'Insure for (USD)', check: amount },
      signature: { label: 'On delivery' },
      contents: { label: 'Contents' },
      nonDelivery: { label: 'If it cannot be delivered' },
      items: { label: 'Items' },
    },
    async onSubmit(values) {
      const body = {
        ...rateBody(values, draft, presets),
        acceptAddress: addressWas === 'accepted',
      };
      const result = await api<Rating>('POST', `/api/shipping/${order.id}/rates`, body);
      setRated({ values, rating: result.success ? result : undefined });
      if (!result.success && result.code === 'bad_address') setAddressWas('refused');
      return result;
    },
  });
  const rating = form.dirty ? undefined : rated?.rating;
  const boxes = [
    ...presets.map(({ name }, index) => [index, name] as const),
    [-1, 'Another box'] as const,
  ];

  return (
    <>
      <Card title={parcel === 1 ? 'Parcel' : `Parcel ${parcel}`}>
        <Form form={form} guarded={false}>
          {addressWas && (
            <Checkbox
              label="Use the address as it is"
              value={addressWas === 'accepted'}
              onChange={(accepts) => setAddressWas(accepts ? 'accepted' : 'refused')}
            />
          )}
          {draft.unweighed.length > 0 && (
            <Banner tone="info" title="Weigh this parcel">
              These have no weight: {draft.unweighed.join(', ')}.
            </Banner>
          )}
          {parcel > 1 && (
            <Banner tone="info">
              The figures are the whole order&apos;s. Change them to this parcel&apos;s.
            </Banner>
          )}
          <FieldRow>
            <Choice
              {...form.field('preset')}
              choices={boxes}
              onChange={(preset) => form.set(boxValues(draft, presets, preset))}
            />
            <TextField {...form.field('pounds')} inputMode="decimal" />
            <TextField {...form.field('ounces')} inputMode="decimal" />
          </FieldRow>
          {form.values.preset === -1 && (
            <SideFields
              {...form.field('sides')}
              errorAt={(side) => form.errorAt(`inches.${side}`)}
            />
          )}
          <FieldRow>
            <TextField
              {...form.field('insuredValue')}
              inputMode="decimal"
              placeholder="No insurance"
            />
            <Choice {...form.field('signature')} choices={SIGNATURES} />
          </FieldRow>
          {draft.customsItems && <CustomsFields form={form} currency={order.currency} />}
          <FormActions>
            <OnlineButton
              type="submit"
              variant={rating ? 'secondary' : 'primary'}
              isPending={form.submitting}
            >
              Get rates
            </OnlineButton>
          </FormActions>
        </Form>
      </Card>
      {rating && (
        <RateChoice
          key={rating.recommended}
          order={order}
          parcel={parcel}
          rating={rating}
          onAttempt={onAttempt}
        />
      )}
    </>
  );
}
