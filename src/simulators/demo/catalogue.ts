import type { Mills } from '../../domain/money.ts';
import { ProductStatus } from '../../domain/products/status.ts';
import type { NewProduct } from '../../domain/wire/product.ts';
import type { Random } from '../random.ts';

interface Kind {
  name: string;
  code: string;
  aisle: string;
  dollars: [number, number];
  ounces: number;
  sizes?: string[];
  shipNote?: string;
}

const CLOTHING = ['S', 'M', 'L', 'XL'];

const KINDS: Kind[] = [
  { name: 'Merino Crew', code: 'MCR', aisle: 'A', dollars: [68, 98], ounces: 9, sizes: CLOTHING },
  {
    name: 'Flannel Shirt',
    code: 'FLS',
    aisle: 'A',
    dollars: [54, 79],
    ounces: 13,
    sizes: CLOTHING,
  },
  { name: 'Rain Shell', code: 'RSH', aisle: 'B', dollars: [129, 189], ounces: 15, sizes: CLOTHING },
  { name: 'Fleece Vest', code: 'FLV', aisle: 'B', dollars: [59, 84], ounces: 11, sizes: CLOTHING },
  { name: 'Pocket Tee', code: 'TEE', aisle: 'C', dollars: [26, 34], ounces: 6, sizes: CLOTHING },
  {
    name: 'Hiking Socks',
    code: 'SOX',
    aisle: 'C',
    dollars: [16, 24],
    ounces: 3,
    sizes: ['S', 'M', 'L'],
  },
  { name: 'Wool Beanie', code: 'BNE', aisle: 'D', dollars: [24, 36], ounces: 3 },
  { name: 'Canvas Cap', code: 'CAP', aisle: 'D', dollars: [22, 32], ounces: 3 },
  {
    name: 'Daypack',
    code: 'DPK',
    aisle: 'E',
    dollars: [74, 119],
    ounces: 24,
    sizes: ['18 L', '26 L'],
  },
  {
    name: 'Dry Bag',
    code: 'DRY',
    aisle: 'E',
    dollars: [18, 38],
    ounces: 6,
    sizes: ['5 L', '10 L', '20 L'],
  },
  {
    name: 'Enamel Mug',
    code: 'MUG',
    aisle: 'F',
    dollars: [14, 22],
    ounces: 6,
    shipNote: 'The rim chips: wrap it in paper.',
  },
  {
    name: 'Steel Bottle',
    code: 'BTL',
    aisle: 'F',
    dollars: [27, 42],
    ounces: 12,
    sizes: ['20 oz', '32 oz'],
  },
  { name: 'Camp Blanket', code: 'BLK', aisle: 'G', dollars: [89, 149], ounces: 48 },
  { name: 'Field Notebook', code: 'NTB', aisle: 'G', dollars: [9, 14], ounces: 4 },
];

const RANGES = [
  'Alder',
  'Basalt',
  'Cascade',
  'Driftwood',
  'Estuary',
  'Foxglove',
  'Granite',
  'Heron',
  'Juniper',
  'Kestrel',
  'Larch',
  'Meadow',
  'Orchard',
  'Ptarmigan',
];
const COLOURS = ['Moss', 'Slate', 'Rust', 'Navy', 'Oat', 'Charcoal', 'Ochre', 'Pine'];
const COLOURS_PER_STYLE = 4;
const BRANDS = ['Fern & Ridge', 'Fern & Ridge', 'Tarn Goods', 'Two Rivers Mill'];

export type DemoProduct = NewProduct & { price: Mills; quantity: number };

const abbreviate = (word: string): string => word.replace(' ', '').slice(0, 3).toUpperCase();

/** The catalogue of an invented outdoor shop: about 2,000 products in sizes and colours. */
export function demoProducts(random: Random): DemoProduct[] {
  return RANGES.flatMap((range) => KINDS.flatMap((kind) => variantsOf(range, kind, random)));
}

function variantsOf(range: string, kind: Kind, random: Random): DemoProduct[] {
  const price = (random.between(...kind.dollars) * 1000 - random.pick([0, 50, 500])) as Mills;
  const cost = (Math.floor(price / 1000) * random.between(34, 52) * 10) as Mills;
  const brand = random.pick(BRANDS);
  const bay = `${kind.aisle}${random.between(1, 14)}`;
  const firstColour = random.between(0, COLOURS.length - COLOURS_PER_STYLE);

  return COLOURS.slice(firstColour, firstColour + COLOURS_PER_STYLE).flatMap((colour, shelf) =>
    (kind.sizes ?? [undefined]).map((size) => {
      const options = size === undefined ? [colour] : [colour, size];
      return {
        sku: [kind.code, abbreviate(range), ...options.map(abbreviate)].join('-'),
        title: `${range} ${kind.name} - ${options.join(' / ')}`,
        status: random.chance(0.03)
          ? random.pick([ProductStatus.Unlisted, ProductStatus.Archived])
          : ProductStatus.Active,
        price,
        cost,
        brand,
        quantity: random.chance(0.04) ? 0 : random.between(2, 60),
        threshold: 5,
        location: `${bay}-${shelf + 1}`,
        ...(kind.shipNote && { shipNote: kind.shipNote }),
        weight: kind.ounces,
        weightUnit: 'oz' as const,
        // 04 is the prefix that GS1 leaves to shops for their own use.
        barcodes: [`04${random.between(1e9, 1e10 - 1)}`],
        attributes: { Colour: colour, ...(size !== undefined && { Size: size }) },
      };
    }),
  );
}
