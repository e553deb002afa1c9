import { describe, expect, test } from 'vitest';
import { workbook } from '../../../../tests/support/files.ts';
import { readSalesFile as read } from '../../../../tests/support/read-file.ts';
import { skuKey } from '../../products/sku.ts';
import { orderKeyOf } from './order-key.ts';

/** Each line as [day, order, SKU or title, quantity, total in thousandths]. */
const briefly = ({ items }) =>
  items.map(({ day, order, sku, title, quantity, total }) => [
    day,
    order,
    sku ?? title,
    quantity,
    total,
  ]);
const refusal = (text) => ({ explanation: expect.stringContaining(text) });

describe('a plain sheet', () => {
  const CLEAN =
    'Date,Order,SKU,Quantity,Price\n2026-03-25,7,MUG,1200,1.25\n2026-04-03,8,MUG,-1,12.50';

  test.for([
    ['clean', CLEAN],
    [
      'from a German spreadsheet',
      'Datum;Bestellnummer;Artikelnummer;Menge;Preis\n25.03.2026;7;MUG;1.200;1,25\n03.04.2026;8;MUG;-1;12,5',
    ],
    [
      'from an American one',
      'Sales report\n\nORDER DATE,Order #,Sku,Qty,Amount\n3/25/26 9:00 AM,#7,mug,"1,200","$1,500.00"\n4/3/26,#8,mug,1,($12.50)\nTotal,,,1199,',
    ],
    [
      'in UTF-16 with named months',
      Buffer.from(
        '\uFEFFDate\tOrder\tSKU\tQty\tPrice\r\n25-Mar-26\t7.0\tMUG\t1200\t1.25\r\n3 April 2026\t8\tMUG\t(1)\t12.5',
        'utf16le',
      ),
    ],
    [
      'as a workbook',
      workbook({
        Sales: [
          ['Date', 'Order', 'SKU', 'Quantity', 'Price'],
          [new Date('2026-03-25'), 7, 'MUG', 1200, 1.25],
          [new Date('2026-04-03T23:59:00Z'), 8, 'MUG', -1, 12.5],
        ],
      }),
    ],
  ])('%s holds the same sales', async ([, content]) => {
    const [file, clean] = [await read(content), await read(CLEAN)];
    expect(file.read).toEqual({ items: 2, quantity: 1199, value: '1487.50' });
    expect(file.items.map(({ day }) => day)).toEqual(['2026-03-25', '2026-04-03']);
    const sales = ({ items }) =>
      items.map(({ order, sku, quantity, total }) => [
        orderKeyOf(order),
        skuKey(sku),
        quantity,
        total,
      ]);
    expect(sales(file)).toEqual(sales(clean));
  });

  test('dates that could have the day or the month first are asked about', async () => {
    const sheet = 'Sold on,SKU,Qty\n03/04/2026,MUG,1';
    await expect(read(sheet)).rejects.toMatchObject(
      refusal('In the column "Sold on", 03/04/2026 could have its day or its month first'),
    );
    expect((await read(sheet, { dates: 'day-first' })).items[0].day).toBe('2026-04-03');
    expect((await read(sheet, { dates: 'month-first' })).items[0].day).toBe('2026-03-04');
  });

  test('short dates that lie closer together with the year first are asked about', async () => {
    const sheet = 'Date,SKU,Qty\n26/03/04,MUG,1\n26/03/19,MUG,1';
    await expect(read(sheet)).rejects.toMatchObject(
      refusal('26/03/04 could have its day or its year first'),
    );
    const { items } = await read(sheet, { dates: 'year-first' });
    expect(items.map(({ day }) => day)).toEqual(['2026-03-04', '2026-03-19']);
  });

  test('a returned promotional item is no discount', async () => {
    const sheet = 'Date,SKU,Title,Qty,Total\n2026-03-24,PROMO-TEE,Promotional T-shirt,1,-10';
    expect((await read(sheet)).items).toMatchObject([{ quantity: -1 }]);
  });

  test.for([
    ['¥1000', '¥'],
    ['"1 299,00 kr"', 'kr'],
  ])('%s is not taken for dollars without a word', async ([total, sign]) => {
    expect((await read(`Date,SKU,Qty,Total\n2026-03-24,MUG,1,${total}`)).warnings).toEqual([
      `The amounts are in ${sign}, but are taken as USD. Choose their currency.`,
    ]);
  });

  test('a discount takes money off, and is no return', async () => {
    const sheet = 'Date,Title,Qty,Total\n2026-03-04,Discount 10%,1,-2\n2026-03-04,Mug,1,-20';
    expect((await read(sheet)).items).toMatchObject([
      { quantity: 0, total: -2000 },
      { quantity: -1, total: -20_000 },
    ]);
  });

  test("a column that takes its decimal mark from the file's others says so", async () => {
    const { warnings } = await read('Date;SKU;Qty;Price;Total\n2026-03-04;MUG;100;12,50;1.250');
    expect(warnings).toEqual([expect.stringContaining('"Total", 1.250 is read as 1250')]);
  });

  test('identical rows are all kept', async () => {
    const { items } = await read(`Date,SKU,Qty\n${'2026-03-04,MUG,1\n'.repeat(3)}`);
    expect(items).toHaveLength(3);
  });

  test('a price is multiplied exactly and rounded once', async () => {
    expect((await read('Date,SKU,Qty,Price\n2026-03-04,PIN,3000,0.00335')).read.value).toBe(
      '10.05',
    );
  });

  test('a sale without an amount is kept, with a warning', async () => {
    const { items } = await read('Date,SKU,Qty,Price\n2026-03-04,MUG,2,n/a');
    expect(items).toMatchObject([
      { quantity: 2, total: 0, warning: expect.stringContaining('Price: There is no amount') },
    ]);
  });

  test('different currencies are never added up', async () => {
    const file = await read(
      'Date,SKU,Qty,Price,Currency\n2026-03-04,A,1,£1.50,\n2026-03-04,B,1,2,eur\n2026-03-04,C,1,3,EUR\n2026-03-04,D,1,4,',
    );
    expect(file.read).toMatchObject({
      value: '5.00',
      values: { EUR: '5.00', GBP: '1.50', USD: '4.00' },
    });
  });

  test.for([
    ['yesterday,A,1', 'Date: "yesterday" is not a date.'],
    [',A,1', 'Date: The cell is empty.'],
    ['2026-03-04,A,some', 'Qty: "some" is not a number.'],
    ['2026-03-04,A,', 'Qty: The cell is empty.'],
  ])('the row %s is listed as faulty', async ([row, message]) => {
    expect((await read(`Date,SKU,Qty\n${row}\n2026-03-04,B,1`)).problems).toEqual([
      { row: 2, message },
    ]);
  });
});

describe("a shop's export", () => {
  test("Amazon's transactions: a refund is a negative line, and fees and transfers are none", async () => {
    const file = await read(
      [
        '\uFEFF"Includes all transactions"',
        '"All amounts in CAD, unless specified"',
        '"date/time","settlement id","type","order id","sku","description","quantity","product sales","total"',
        '"Dec 1, 2017 10:38:23 PM PST",1,Order,111-1,MUG,Mug,2,57.96,49.27',
        '"Dec 3, 2017 1:00:00 AM PST",1,Refund,111-1,MUG,Mug,1,-28.98,-20',
        '"Dec 3, 2017 2:00:00 AM PST",1,Transfer,,,To account,,0,"-1,200.00"',
      ].join('\n'),
    );
    expect(file).toMatchObject({ layout: 'amazon-transactions', currency: 'CAD', problems: [] });
    expect(briefly(file)).toEqual([
      ['2017-12-02', '111-1', 'MUG', 2, 57960],
      ['2017-12-03', '111-1', 'MUG', -1, -28980],
    ]);
  });

  test("Amazon's orders: the item price is the line's total, and a cancelled item is no sale", async () => {
    const rows = [
      'amazon-order-id,purchase-date,order-status,product-name,sku,item-status,quantity,currency,item-price',
      '111-1,2017-06-17T02:04:21+00:00,Shipped,Mug,MUG,Shipped,2,USD,20.0',
      '111-1,2017-06-17T02:04:21+00:00,Shipped,Cap,CAP,Cancelled,0,,',
      '111-2,2017-06-17T08:04:21+00:00,Cancelled,Cap,CAP,,1,USD,5',
    ];
    expect(briefly(await read(rows.join('\n').replaceAll(',', '\t')))).toEqual([
      ['2017-06-16', '111-1', 'MUG', 2, 20000],
    ]);
  });

  test("eBay: an order's summary row and the footer are no lines", async () => {
    const file = await read(
      [
        ',,,,,,,,',
        'Sales Record Number,Order Number,Item Number,Item Title,Custom Label,Quantity,Sold For,Total Price,Sale Date',
        '"","","","","","","","",""',
        '44,01-1,,,,3,$61.00,$70.00,Oct-05-26',
        '44,,1,Mug,MUG,2,$28.00,,',
        '44,01-1,2,Cap,,1,$5.00,,Oct-05-26',
        '45,,2,Cap,,1,$5.00,$9.00,Oct-06-26',
        '',
        '2,record(s) downloaded,',
        'Seller ID : shop',
      ].join('\r\n'),
    );
    expect(file.problems).toEqual([]);
    expect(briefly(file)).toEqual([
      ['2026-10-05', '01-1', 'MUG', 2, 56000],
      ['2026-10-05', '01-1', 'Cap', 1, 5000],
      ['2026-10-06', null, 'Cap', 1, 5000],
    ]);
  });

  test('Etsy: dates have their month first', async () => {
    const file = await read(
      'Sale Date,Item Name,Quantity,Price,Item Total,Currency,Listing ID,Order ID\n09/04/26,Mug,2,17.00,34.00,GBP,5,900',
    );
    expect([file.currency, ...briefly(file)]).toEqual([
      'GBP',
      ['2026-09-04', '900', 'Mug', 2, 34000],
    ]);
  });

  test('Shopify: later rows follow their order, a cancelled one is no sale, and a refunded one comes back', async () => {
    const rows = [
      'Name,Financial Status,Currency,Total,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Notes,Cancelled at',
      '#1,paid,USD,40,2026-01-03 10:12:00 -0500,2,Mug,10.00,MUG,"Ring\ntwice",',
      '#1,,,,,1,Cap,5.00,CAP,,',
      '#2,paid,USD,15,2026-01-04 10:12:00 -0500,1,Mug,10.00,MUG,,2026-01-05 09:00:00 -0500',
      '#2,,,,2026-01-04 10:12:00 -0500,1,Cap,5.00,CAP,,',
      '#3,refunded,USD,10,2026-01-06 10:12:00 -0500,1,Mug,10.00,MUG,,',
    ];
    expect(briefly(await read(rows.join('\n')))).toEqual([
      ['2026-01-03', '#1', 'MUG', 2, 20000],
      ['2026-01-03', '#1', 'CAP', 1, 5000],
      ['2026-01-06', '#3', 'MUG', 1, 10000],
      ['2026-01-06', '#3', 'MUG', -1, -10000],
    ]);
  });

  test("lines without prices share their order's total to the cent", async () => {
    const { items } = await read(
      'Name,Created at,Total,Lineitem name,Lineitem quantity\n#1,2026-01-03,10.00,A,1\n#1,,,B,1\n#1,,,C,1',
    );
    expect(items.map(({ total }) => total)).toEqual([3330, 3340, 3330]);
  });

  test("Square's detail: a refund is negative in either spelling", async () => {
    const rows = [
      'Date,Time,Time Zone,Item,Qty,Price Point Name,SKU,Gross Sales,Transaction ID,Event Type',
      '2026-10-02,23:10:00,Eastern Time (US & Canada),Latte,2.0,Large,,$9.00,t1,Payment',
      '2026-10-03,09:00:00,Eastern Time (US & Canada),Latte,-1.0,Large,,($4.50),t2,Refund',
      '2026-10-03,09:00:00,Eastern Time (US & Canada),Bun,1,Regular,,-$2.90,t2,Refund',
    ];
    expect(briefly(await read(rows.join('\n')))).toEqual([
      ['2026-10-02', 't1', 'Latte - Large', 2, 9000],
      ['2026-10-03', 't2', 'Latte - Large', -1, -4500],
      ['2026-10-03', 't2', 'Bun', -1, -2900],
    ]);
  });

  test("Square's summary has no dates, and tells of refunds beside the sales", async () => {
    const sheet =
      'Item Name,Item Variation,Items Sold,Gross Sales,Items Refunded,Refunds\nBun,Regular,5,$10.00,-1,-$2.00';
    expect((await read(sheet)).needsDate).toBe(true);
    expect(briefly(await read(sheet, { date: '2026-05-01' }))).toEqual([
      ['2026-05-01', null, 'Bun', 5, 10000],
      ['2026-05-01', null, 'Bun', -1, -2000],
    ]);
  });
});

describe("an order's total on each of its lines", () => {
  const sheet = (...rows) =>
    ['Date,Order,SKU,Qty,Price,Total', ...rows.map((row) => `2026-04-03,${row}`)].join('\n');
  const REPEATED = sheet('1,MUG,1,10,35', '1,CAP,1,20,35', '2,CAP,2,20,45');

  test('gives way to the prices, unless that column was chosen', async () => {
    expect(await read(REPEATED)).toMatchObject({
      read: { value: '70.00' },
      warnings: [expect.stringContaining('"Total" is the same on all lines of an order')],
    });
    expect((await read(REPEATED, { columns: { Total: 'total' } })).read.value).toBe('115.00');
  });

  test('is pointed out where there are no prices', async () => {
    const { warnings } = await read(REPEATED, { columns: { Price: null } });
    expect(warnings).toEqual([expect.stringContaining('choose "Order total"')]);
  });

  test('is not mistaken for lines that happen to cost the same', async () => {
    expect(await read(sheet('1,MUG,2,5,10', '1,CAP,1,10,10', '2,CAP,3,3.33,10'))).toMatchObject({
      read: { value: '30.00' },
      warnings: [],
    });
  });
});

test.for([
  ['Status', 'Refunded', 1, [1, -1]],
  ['Status', 'Returned', -1, [-1]],
  ['Status', 'Cancelled by buyer', 1, []],
  ['Type', 'Refund', 1, [-1]],
  ['Type', 'Crockery', 1, [1]],
])('a plain row with the %s %s and quantity %i', async ([header, word, quantity, expected]) => {
  const { items } = await read(
    `Date,SKU,Qty,Price,${header}\n2026-04-03,MUG,${quantity},10,${word}`,
  );
  expect(items.map((line) => line.quantity)).toEqual(expected);
});
