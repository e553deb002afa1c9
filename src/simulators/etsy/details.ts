import { z } from 'zod';
import { escapeHtml } from '../../domain/text.ts';
import { refusal } from '../simulator.ts';

const TAXONOMY_ID = 1062;
const SCALES = [
  { scale_id: 5, display_name: 'Fluid ounces' },
  { scale_id: 6, display_name: 'Millilitres' },
];

function property(
  property_id: number,
  display_name: string,
  names: string[],
  more: { max_values_allowed?: number; scales?: typeof SCALES } = {},
): typeof more & {
  property_id: number;
  display_name: string;
  possible_values: { value_id: number; name: string }[];
} {
  const possible_values = names.map((name, index) => ({
    value_id: property_id * 10 + index,
    name,
  }));
  const rules = { supports_attributes: true, is_multivalued: 'max_values_allowed' in more };
  return { property_id, display_name, possible_values, ...rules, ...more };
}

const PROPERTIES = [
  property(200, 'Primary colour', ['Beige', 'Black', 'Green']),
  property(300, 'Occasion', ['Birthday', "Father's Day", 'Housewarming'], {
    max_values_allowed: 2,
  }),
  property(400, 'Capacity', [], { scales: SCALES }),
];

const commaList = z.string().transform((list) => list.split(',').filter(Boolean));

export const listingChanges = z
  .strictObject({
    title: z.string().min(1).max(140),
    description: z.string().min(1),
    tags: commaList.pipe(z.array(z.string().max(20)).max(13)),
    materials: commaList,
    state: z.enum(['active', 'inactive']),
  })
  .partial();

const propertyForm = z.strictObject({
  value_ids: commaList.transform((ids) => ids.map(Number)),
  values: commaList,
  scale_id: z.coerce.number().optional(),
});
type Chosen = z.output<typeof propertyForm>;

interface Details {
  description: string;
  tags: string[];
  materials: string[];
  properties: Map<number, Chosen>;
}

/** What Etsy holds about each listing besides its title and its inventory. */
export class EtsyDetails {
  readonly #held = new Map<number, Details>();

  of(listingId: number): Details {
    const details = this.#held.get(listingId) ?? {
      description: 'Made in small batches.\nPacked without plastic & tape.',
      tags: ['camping', "hiker's gift"],
      materials: [],
      properties: new Map([[300, { value_ids: [3001], values: ["Father's Day"] }]]),
    };
    this.#held.set(listingId, details);
    return details;
  }

  fieldsOf(listingId: number): object {
    const { description, tags, materials } = this.of(listingId);
    return {
      taxonomy_id: TAXONOMY_ID,
      description: escapeHtml(description),
      tags: tags.map(escapeHtml),
      materials,
    };
  }

  taxonomy(id: number): object[] {
    if (id !== TAXONOMY_ID) throw refusal(404, `Could not find a taxonomy node with id ${id}`);
    return PROPERTIES;
  }

  propertiesOf(listingId: number): object[] {
    return Array.from(this.of(listingId).properties, ([property_id, chosen]) => ({
      property_id,
      scale_id: chosen.scale_id ?? null,
      value_ids: chosen.value_ids,
      values: chosen.values.map(escapeHtml),
    }));
  }

  setProperty(listingId: number, propertyId: number, form: unknown): void {
    const chosen = propertyForm.parse(form);
    const rules = PROPERTIES.find(({ property_id }) => property_id === propertyId);
    if (!rules) throw refusal(400, 'Invalid property_id');
    const { possible_values, scales = [], max_values_allowed = 1 } = rules;
    const isKnown = (name: string, index: number): boolean =>
      possible_values.some(
        (each) => each.name === name && each.value_id === chosen.value_ids[index],
      );

    if (chosen.values.length > max_values_allowed) throw refusal(400, 'Too many values');
    if (possible_values.length > 0 && !chosen.values.every(isKnown))
      throw refusal(400, 'Invalid value_ids');
    if (scales.length > 0 && !scales.some(({ scale_id }) => scale_id === chosen.scale_id))
      throw refusal(400, 'A scale_id is required');
    if (scales.length > 0 && !chosen.values.every((value) => Number(value) > 0))
      throw refusal(400, 'The value must be a number');
    this.of(listingId).properties.set(propertyId, chosen);
  }
}
