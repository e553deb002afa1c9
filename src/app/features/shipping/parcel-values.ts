import { roundUpOunces } from '../../../domain/weight.ts';
import type {
  Customs,
  PackagePreset,
  ParcelDraft,
  RateRequest,
} from '../../../domain/wire/shipping.ts';
import { inchesOf, sidesOf, type Sides } from './side-fields.tsx';

export interface CustomsRow {
  lineId?: number;
  description: string;
  quantity: string;
  value: string;
  ounces: string;
  tariffCode: string;
  origin: string;
}

/** A parcel as its form holds it. */
export interface ParcelValues extends Omit<Customs, 'items'> {
  /** Its place among the presets, or -1 for another box. */
  preset: number;
  sides: Sides;
  pounds: string;
  ounces: string;
  insuredValue: string;
  signature: RateRequest['signature'];
  items: CustomsRow[];
}

export function inPoundsAndOunces(total: number): { pounds: number; ounces: number } {
  const rounded = roundUpOunces(total);
  return { pounds: Math.floor(rounded / 16), ounces: Number((rounded % 16).toFixed(1)) };
}

/** What choosing a preset fills in. The weight stays empty if only a scale can tell it. */
export function boxValues(
  draft: ParcelDraft,
  presets: PackagePreset[],
  preset: number,
): Pick<ParcelValues, 'preset' | 'sides' | 'pounds' | 'ounces'> {
  const box = presets[preset];
  const { pounds, ounces } = inPoundsAndOunces(draft.ounces + (box?.emptyOunces ?? 0));
  const typed = (amount: number): string => (draft.unweighed.length > 0 ? '' : String(amount));
  return { preset, sides: sidesOf(box?.inches), pounds: typed(pounds), ounces: typed(ounces) };
}

export function firstValues(draft: ParcelDraft, presets: PackagePreset[]): ParcelValues {
  return {
    ...boxValues(draft, presets, presets.length > 0 ? 0 : -1),
    insuredValue: '',
    signature: 'none',
    contents: 'merchandise',
    nonDelivery: 'return_to_sender',
    items: (draft.customsItems ?? []).map(({ value = '', tariffCode = '', ...item }) => ({
      ...item,
      value,
      tariffCode,
      quantity: String(item.quantity),
      ounces: item.ounces ? String(item.ounces) : '',
    })),
  };
}

const unlessEmpty = (text: string): string | undefined => (text.trim() === '' ? undefined : text);

export function rateBody(
  values: ParcelValues,
  draft: ParcelDraft,
  presets: PackagePreset[],
): object {
  const { signature, contents, nonDelivery } = values;
  const items = values.items.map((row) => ({
    ...row,
    quantity: Number(row.quantity),
    ounces: Number(row.ounces),
    value: unlessEmpty(row.value),
    tariffCode: unlessEmpty(row.tariffCode),
    origin: row.origin.trim().toUpperCase(),
  }));
  return {
    packaging: presets[values.preset]?.packaging,
    inches: inchesOf(values.sides),
    ounces: Number(values.pounds) * 16 + Number(values.ounces),
    insuredValue: unlessEmpty(values.insuredValue),
    signature,
    customs: draft.customsItems ? { contents, nonDelivery, items } : undefined,
  };
}
