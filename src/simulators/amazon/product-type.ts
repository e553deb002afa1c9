import type { SchemaNode } from '../../domain/properties/fields.ts';

export const PRODUCT_TYPE = 'OUTDOOR_RECREATION_PRODUCT';

const inMarketplace = { marketplace_id: { $ref: '#/$defs/marketplace_id' } };
const inLanguage = { ...inMarketplace, language_tag: { $ref: '#/$defs/language_tag' } };

/** Every attribute is a list of records, told apart by their marketplace and language. */
function attribute(
  title: string,
  description: string,
  parts: Record<string, SchemaNode>,
  maxUniqueItems = 1,
): SchemaNode {
  const selectors =
    parts.value?.type === 'string' && !parts.value.enum ? inLanguage : inMarketplace;
  return {
    title,
    description,
    type: 'array',
    minUniqueItems: 1,
    maxUniqueItems,
    selectors: Object.keys(selectors),
    items: { type: 'object', required: Object.keys(parts), properties: { ...parts, ...selectors } },
  };
}

function text(limits: SchemaNode): Record<string, SchemaNode> {
  return { value: { type: 'string', ...limits } };
}

function measure(...units: string[]): Record<string, SchemaNode> {
  const codes = units.map((unit) => unit.toLowerCase());
  return {
    value: { title: 'Amount', type: 'number', minimum: 0 },
    unit: { title: 'Unit', type: 'string', enum: codes, enumNames: units },
  };
}

function side(title: string): SchemaNode {
  const properties = measure('Inches', 'Centimeters');
  return { title, type: 'object', required: Object.keys(properties), properties };
}

const GROUPS: Record<string, Record<string, SchemaNode>> = {
  'Product Identity': {
    item_name: attribute('Item Name', 'The title that buyers see.', text({ maxLength: 200 })),
    brand: attribute('Brand Name', '', text({ editable: false })),
  },
  'Product Details': {
    product_description: attribute('Product Description', '', text({ maxLength: 2000 })),
    bullet_point: attribute('Bullet Point', 'One feature in each.', text({ maxLength: 700 }), 5),
    generic_keyword: attribute('Search Terms', '', text({ maxUtf8ByteLength: 250 })),
    material: attribute(
      'Material',
      '',
      text({ anyOf: [{ type: 'string' }, { enum: ['Canvas', 'Enamel', 'Steel', 'Wool'] }] }),
      3,
    ),
    number_of_items: attribute('Number of Items', '', { value: { type: 'integer', minimum: 1 } }),
  },
  'Safety and Compliance': {
    country_of_origin: attribute(
      'Country of Origin',
      '',
      text({ enum: ['CA', 'PT', 'US'], enumNames: ['Canada', 'Portugal', 'United States'] }),
    ),
    batteries_required: attribute('Needs Batteries', '', { value: { type: 'boolean' } }),
    battery_type: attribute('Battery Type', '', text({ enum: ['AA', 'AAA', 'CR2032'] })),
  },
  Shipping: {
    item_package_weight: attribute('Package Weight', '', measure('Pounds', 'Ounces', 'Grams')),
    item_package_dimensions: attribute('Package Dimensions', '', {
      length: side('Length'),
      width: side('Width'),
      height: side('Height'),
    }),
  },
  Offer: {
    fulfillment_availability: attribute('Availability', '', { quantity: { type: 'integer' } }),
    purchasable_offer: attribute('Offer', '', { currency: { type: 'string' } }),
  },
};

export const PROPERTY_GROUPS = Object.fromEntries(
  Object.entries(GROUPS).map(([title, properties]) => [
    title.toLowerCase().replaceAll(' ', '_'),
    { title, propertyNames: Object.keys(properties) },
  ]),
);

export function productTypeSchema(marketplaceId: string): object {
  const fixed = { type: 'string', editable: false, hidden: true };
  return {
    $schema: 'https://schemas.amazon.com/selling-partners/definitions/product-types/meta-schema/v1',
    $defs: {
      marketplace_id: { ...fixed, default: marketplaceId },
      language_tag: { ...fixed, default: 'en_US' },
    },
    type: 'object',
    required: ['item_name', 'brand', 'bullet_point', 'country_of_origin'],
    properties: Object.fromEntries(Object.values(GROUPS).flatMap((group) => Object.entries(group))),
  };
}
