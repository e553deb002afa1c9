import { describe, expect, test } from 'vitest';
import { readProductFile } from './product-file.ts';

const read = (content, options?) =>
  readProductFile(typeof content === 'string' ? Buffer.from(content) : content, options);
const valuesOf = (content, options?) => read(content, options).items.map(({ values }) => values);
const refusal = (text) => expect.objectContaining({ explanation: expect.stringContaining(text) });

describe('a plain sheet', () => {
  const CLEAN = 'SKU,Title,Price,Quantity\n0017,Café “Crème”,1234.50,1200\n';
  const windows1252 = Buffer.from(CLEAN.replace('“', '\x93').replace('”', '\x94'), 'latin1');

  test.for([
    ['clean', CLEAN],
    ['with a byte-order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\uFEFF${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
    ['in Windows-1252', windows1252],
    [
      'with spaced thousands',
      'SKU;Title;Price (EUR);Qty on hand\n0017;Café “Crème”;EUR 1 234,50;1 200',
    ],
    ['from a German spreadsheet', 'sku;TITLE;Price;Qty\n0017;Café “Crème”;1.234,50 €;1.200'],
    [
      'with a title, padding and a footer',
      'Stock list\n\n SKU , Title , Price , Quantity\n="0017", Café “Crème” ,"$1,234.50","1,200"\n,,,\nTotal,,,1200',
    ],
  ])('%s reads the same', ([, content]) => {
    expect(valuesOf(content)).toEqual([
      { sku: '0017', title: 'Café “Crème”', price: 1234500, quantity: 1200 },
    ]);
  });

  test('a number that could be thousands or decimals is asked about, not guessed', () => {
    const sheet = 'SKU,Title,Cost\nA,Anvil,1.250';
    expect(() => read(sheet)).toThrow(
      refusal('In the column "Cost", 1.250 could be thousands or decimals'),
    );
    expect([
      valuesOf(sheet, { decimal: 'point' })[0].cost,
      valuesOf(sheet, { decimal: 'comma' })[0].cost,
    ]).toEqual([1250, 1250000]);
  });

  test.for([
    ['1.23457E+11,Anvil,1', 'A spreadsheet has turned this into 1.23457E+11'],
    ['A,Anvil,3 4', '"3 4" is not a number'],
    ['A,Anvil,10 BOX', '"10 BOX" is not a number'],
    ['A,Anvil,1.5', '"1.5" is not a whole number'],
    ['A,Anvil, heavy,1', 'The row has 4 cells but the header has 3'],
    [',,1', 'neither a SKU nor a title'],
  ])('the row %s is listed as faulty', ([row, reason]) => {
    expect(read(`SKU,Title,Quantity\n${row}\nB,Bolt,1`)).toMatchObject({
      items: [{ row: 3 }],
      problems: [{ row: 2, message: expect.stringContaining(reason) }],
    });
  });

  test.for([
    ['', 'empty'],
    ['PK\x03\x04\x00\x00', 'not a text file'],
    ['Colour,Size\nRed,M', 'SKU or Title column'],
    ['SKU,Title\nA,"Anvil\nB,Bolt', 'Row 2 has a quotation mark'],
  ])('the file %j is refused with its cause', ([content, reason]) => {
    expect(() => read(content)).toThrow(refusal(reason));
  });
});

describe("Shopify's export", () => {
  const HEADER =
    'Handle,Title,Vendor,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Price,Image Src';
  const ROWS = [
    "tee,Tee,Acme,Size,S,'0042,2,20.00,a.jpg",
    'tee,,,,M,,3,21.00,',
    'tee,,,,,,,,b.jpg',
    'mug,Mug,Acme,Title,Default Title,,1,9.00,',
  ];

  test('variants inherit from their first row, and image rows are no items', () => {
    const file = read([HEADER, ...ROWS].join('\n'));
    expect(file.read).toEqual({ items: 3, quantity: 6, value: '112.00' });
    expect(file.items.map(({ values }) => values)).toMatchObject([
      { sku: '0042', title: 'Tee - S' },
      { title: 'Tee - M', brand: 'Acme', properties: { Size: 'M' } },
      { title: 'Mug' },
    ]);
  });

  test('a generated SKU depends only on the handle and options, and never changes', () => {
    const skus = valuesOf(
      [HEADER, ROWS[3].replace('Mug', 'Renamed'), ROWS[0], ROWS[1]].join('\n'),
    ).map(({ sku }) => sku);
    expect(skus).toMatchInlineSnapshot(`
      [
        "MUG-1QANO6O",
        "0042",
        "TEE-M-1B0XCOW",
      ]
    `);
  });
});
