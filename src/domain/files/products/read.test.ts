import { describe, expect, test } from 'vitest';
import { workbook } from '../../../../tests/support/files.ts';
import { readProductFile as read } from '../../../../tests/support/read-file.ts';
import { refusedRowsCsv } from './refused-rows.ts';

const valuesOf = async (...args) => (await read(...args)).items.map(({ values }) => values);
const refusal = (text) => ({ explanation: expect.stringContaining(text) });

describe('a plain sheet', () => {
  const CLEAN = 'SKU,Title,Price,Quantity\n0017,"Café, “Crème”",1234.50,1200\n';
  const TABS = 'SKU\tTitle\tPrice\tQuantity\r\n0017\tCafé, “Crème”\t1234.5\t1200';

  test.for([
    ['clean', CLEAN],
    ['with a byte-order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['with CR alone', CLEAN.replaceAll('\n', '\r')],
    ['in UTF-16', Buffer.from(`\uFEFF${TABS}`, 'utf16le')],
    ['in big-endian UTF-16 without a mark', Buffer.from(TABS, 'utf16le').swap16()],
    ['in Windows-1252', Buffer.from(CLEAN.replace('“', '\x93').replace('”', '\x94'), 'latin1')],
    [
      'with spaced thousands',
      'SKU;Title;Price (EUR);Qty on hand\n0017;Café, “Crème”;EUR 1 234,50;1 200',
    ],
    [
      'from a German spreadsheet',
      'sep=;\nArtikelnummer;BEZEICHNUNG;Preis;Bestand\n0017;Café, “Crème”;1.234,50 €;1.200',
    ],
    [
      'with a title, padding and a footer',
      'Stock list\n\n SKU , Title , Price , Quantity\n="0017", "Café, “Crème”" ,"$1,234.50","1,200"\n,,,\nTotal,,,1200',
    ],
    [
      'under headers of its own',
      'our_sku,Item name,Web price inc VAT,Shelf qty\n0017,"Café, “Crème”",1234.5,1200',
    ],
    [
      'as a workbook',
      workbook({
        Stock: [
          ['Stock list'],
          [],
          ['SKU', 'Title', 'Price', 'Quantity'],
          ['0017', 'Café, “Crème”', 1234.5, 1200],
        ],
      }),
    ],
  ])('%s reads the same', async ([, content]) => {
    expect(await valuesOf(content)).toEqual([
      { sku: '0017', title: 'Café, “Crème”', price: 1234500, quantity: 1200 },
    ]);
  });

  test('a number that could be thousands or decimals is asked about, not guessed', async () => {
    const sheet = 'SKU,Title,Cost\nA,Anvil,1.250';
    await expect(read(sheet)).rejects.toMatchObject(
      refusal('In the column "Cost", 1.250 could be thousands or decimals'),
    );
    expect(await valuesOf(sheet, { decimal: 'point' })).toMatchObject([{ cost: 1250 }]);
    expect(await valuesOf(sheet, { decimal: 'comma' })).toMatchObject([{ cost: 1250000 }]);
  });

  test('each column has its own decimal mark', async () => {
    expect(await valuesOf('SKU;Price;Cost\nA;1,50;0.75\nB;1.250;1.250')).toMatchObject([
      { price: 1500, cost: 750 },
      { price: 1250000, cost: 1250 },
    ]);
  });

  test.for([
    ['1.23457E+11,Anvil,1', 'SKU: A spreadsheet has turned this into 1.23457E+11'],
    ['A,Anvil,3 4', 'Quantity: "3 4" is not a number'],
    ['A,Anvil,1.5', '"1.5" is not a whole number'],
    ['A,Anvil, heavy,1', 'The row has 4 cells but the header has 3'],
    [`A,${'x'.repeat(501)},1`, 'Title: Use at most 500 characters'],
    [',,1', 'neither a SKU nor a title'],
  ])('the row %# is listed as faulty', async ([row, reason]) => {
    expect(await read(`SKU,Title,Quantity\n${row}\nB,Bolt,1`)).toMatchObject({
      items: [{ row: 3 }],
      problems: [{ row: 2, message: expect.stringContaining(reason) }],
    });
  });

  test('a ruined barcode is left out with a warning, and its row is kept', async () => {
    expect((await read('SKU,EAN\nA,5.01235E+12')).items).toEqual([
      {
        row: 2,
        values: { sku: 'A' },
        warning: expect.stringContaining('turned this into 5.01235E+12'),
      },
    ]);
  });

  test('headers that nobody knows can be mapped, and a saved mapping fits them in any order', async () => {
    const columns = { Kood: 'sku', Nimi: 'title', Kogus: 'quantity', Price: null };
    const expected = [{ sku: 'A', title: 'Alasi', quantity: 3 }];
    expect(await valuesOf('Ladu\nKood;Nimi;Kogus;Price\nA;Alasi;3;9', { columns })).toEqual(
      expected,
    );
    expect(
      await valuesOf(
        'price,NIMI,Kogus,Kood\n9,Alasi,3,A',
        {},
        { savedMappings: [{ id: 1, columns }] },
      ),
    ).toEqual(expected);
  });

  test('a Status column about something else is left out', async () => {
    const file = await read('SKU,Status\nA,In stock');
    expect([file.items[0].values, file.warnings]).toEqual([
      { sku: 'A' },
      [expect.stringContaining('"Status"')],
    ]);
  });

  test("custom fields are read by their label and as their type's text", async () => {
    const custom_product_fields = [
      { form_id: 'fragile', label: 'Fragile', type: 'checkbox' },
      { form_id: 'until', label: 'Best before', type: 'date' },
      { form_id: 'depth', label: '', type: 'number' },
    ];
    const file = await read(
      'SKU;Fragile;Best before;depth\nA;Yes;31 May 2027;2,5\nB;;03/04/2027',
      {},
      { custom_product_fields },
    );
    expect(file.items[0].values.custom_fields).toEqual({
      fragile: '1',
      until: '2027-05-31',
      depth: '2.5',
    });
    expect(file.problems[0].message).toContain('could be 2027-04-03 or 2027-03-04');
  });
});

const EXPORTS = {
  'shopify-products': [
    'Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Price,Image Src',
    "tee,Tee,Size,S,'TEE-S,2,20.00,a.jpg",
    'tee,,,M,TEE-M,3,21.00,',
    'tee,,,,,,,b.jpg',
    'mug,Mug,Title,Default Title,MUG,1,9.00,',
  ],
  'woocommerce-products': [
    'ID,Type,SKU,Name,Published,Stock,Sale price,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)',
    '7,variable,,Tee,1,,,,,Size,"S, M"',
    '8,variation,TEE-S,Tee - S,1,2,5,20,id:7,Size,S',
    '9,"variation, virtual",TEE-M,Tee,1,3,,21,id:7,Size,M',
    '10,grouped,SET,Set,1,,,,,,',
    '11,simple,MUG,Mug,1,1,,9,,Colour,Blue',
  ],
  'bigcommerce-products': [
    'Item,Name,SKU,Options,Inventory Tracking,Current Stock,Price,Cost Price',
    'Product,Tee,TEE,,variant,0,20.00,0.00',
    'Variant,,TEE-S,Type=Rectangle|Name=Size|Value=S,,2,,0.00',
    'Variant,,TEE-M,Type=Swatch|Name=Size|Value=M[#000000],,3,21.00,0.00',
    'Image,,,,,,,',
    'Product,Mug,MUG,,product,1,9.00,0.00',
  ],
  'bigcommerce-legacy-products': [
    'Item Type,Product Name,Product Code/SKU,Price,Current Stock Level',
    'Product,Tee,TEE,20,0',
    '  SKU,[RB]Size=S,TEE-S,,2',
    '  SKU,[RB]Size=M,TEE-M,21,3',
    '  Rule,[RB]Size=M,,[ADD]1,',
    'Product,Mug,MUG,9,1',
  ],
  'square-products': [
    'Token,Item Name,Variation Name,SKU,Price,Option Name 1,Option Value 1,New Quantity Shop,Current Quantity Shop',
    'a,Tee,S,TEE-S,20,Size,S,,2',
    'b,Tee,M,TEE-M,21,Size,M,,3',
    'c,Mug,Regular,MUG,9,,,,1',
  ],
  'squarespace-products': [
    'Product ID [Non Editable],Variant ID [Non Editable],Title,SKU,Option Name 1,Option Value 1,Price,Stock',
    'p1,v1,Tee,TEE-S,Size,S,20,2',
    ',v2,,TEE-M,Size,M,21,3',
    'p2,v3,Mug,MUG,,,9,1',
  ],
  'ebay-listings': [
    'Item number,Title,Variation details,Custom label (SKU),Available quantity,Start price',
    '1,Tee,Size=S;M,,5,20',
    '1,Tee,Size=S,TEE-S,2,20',
    '1,Tee,Size=M,TEE-M,3,21',
    '2,Mug,,MUG,1,9',
  ],
  'medusa-products': [
    'Product Handle,Product Title,Variant Title,Variant Sku,Variant Option 1 Name,Variant Option 1 Value,Variant Price EUR,Variant Price USD,Variant Inventory Quantity',
    'tee,Tee,Small,TEE-S,Size,S,1,20,2',
    'tee,Tee,Medium,TEE-M,Size,M,1,21,3',
    'mug,Mug,Default variant,MUG,,,1,9,1',
  ],
};

describe("a shop's export", () => {
  test.for(Object.entries(EXPORTS))(
    '%s: variants take their title from their parent and form its group',
    async ([layout, rows]) => {
      const file = await read(rows.join('\n'));
      expect(file).toMatchObject({ layout, read: { items: 3, quantity: 6, value: '112.00' } });
      expect(
        file.items.map(({ values, names }) => [
          values.sku,
          values.title,
          values.attributes,
          values.cost,
          names?.group?.title,
        ]),
      ).toEqual([
        ['TEE-S', 'Tee - S', { Size: 'S' }, undefined, 'Tee'],
        ['TEE-M', 'Tee - M', { Size: 'M' }, undefined, 'Tee'],
        ['MUG', 'Mug', undefined, undefined, undefined],
      ]);
    },
  );

  test.for(Object.entries(EXPORTS))(
    '%s: a refused variant can be imported again alone',
    async ([, rows]) => {
      const { sheet, items } = await read(rows.join('\n'));
      const csv = refusedRowsCsv(sheet, [{ row: items[1].row, message: 'Try again.' }]);
      expect(await valuesOf(csv)).toEqual([items[1].values]);
    },
  );

  test("Amazon's parent rows are no items, and an inactive listing is unlisted", async () => {
    const rows = [
      'item-name\tseller-sku\tprice\tquantity\tasin1\tstatus',
      'Tee\tTEE\t\t\tB1\tIncomplete',
      'Tee S\tTEE-S\t20\t0\tB2\tInactive',
    ];
    expect(await valuesOf(rows.join('\n'))).toEqual([
      { sku: 'TEE-S', title: 'Tee S', price: 20000, quantity: 0, status: 3 },
    ]);
  });

  test('listings whose item numbers a spreadsheet has rounded to one stay apart', async () => {
    const rows = EXPORTS['ebay-listings'].join('\n');
    expect(await valuesOf(rows.replace(/^\d,/gm, '4.06E+11,'))).toEqual(await valuesOf(rows));
  });

  test('stock that the shop does not track is not taken for none', async () => {
    const [header] = EXPORTS['bigcommerce-products'];
    expect(await valuesOf(`${header}\nProduct,Mug,MUG,,none,0,9,0`)).toEqual([
      { sku: 'MUG', title: 'Mug', price: 9000 },
    ]);
  });

  test('a generated SKU depends only on the handle and options, and never changes', async () => {
    const rows = [
      EXPORTS['shopify-products'][0],
      'mug,Renamed,Title,Default Title,,1,9,',
      'tee,Tee,Size,M,,3,21,',
    ];
    expect((await valuesOf(rows.join('\n'))).map(({ sku }) => sku)).toEqual([
      'MUG-1QANO6O',
      'TEE-M-1B0XCOW',
    ]);
  });
});

test("a later row does not take the place of a SKU's faulty first row", async () => {
  const { items, problems } = await read('SKU;Title;Price\nA;Mug;3.99\na;Cup;4,10\nB;Pot;1,50');
  expect(items.map(({ values }) => values.sku)).toEqual(['B']);
  expect(problems.map(({ message }) => message)).toEqual([
    'Price: "3.99" is not a number in a column with a decimal comma.',
    'The SKU a is already on row 2.',
  ]);
});

test.for([
  ['SKU,Price (EUR)\nA,5', ['"Price (EUR)" has amounts in EUR. They are imported as USD']],
  ['SKU,Cost\nA,$5\nB,£3', ['"Cost" has amounts in GBP']],
  ['SKU,Price (USD)\nA,$5', []],
])(
  'amounts in another currency than the account has get a notice: %j',
  async ([content, texts]) => {
    expect((await read(content)).warnings).toEqual(
      texts.map((text) => expect.stringContaining(text)),
    );
  },
);
