import { describe, expect, test } from 'vitest';
import { workbook } from '../../../tests/support/files.ts';
import { readProductFile } from '../../../tests/support/read-file.ts';

const refusal = (text) => ({ explanation: expect.stringContaining(text) });

describe('a file that cannot be read is refused with its cause', () => {
  const sheet = workbook({ Stock: [['SKU'], ['A']] });

  test.for([
    ['nothing', '', 'empty'],
    ['only separators', ',,\r\n,,\r\n', 'empty'],
    ['a picture', Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1'), 'not a text file'],
    ['a PDF', '%PDF-1.7\n', 'This is a PDF'],
    ['an .xls', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'old .xls'],
    ['a web page', '<!DOCTYPE html><title>Log in</title>', 'web page'],
    ['half a workbook', sheet.subarray(0, 300), 'damaged'],
    [
      'a row far past the end of any sheet',
      workbook({ A: [] }, { 'xl/worksheets/sheet0.xml': '<sheetData><row r="4000000000"></row>' }),
      'damaged',
    ],
    ['an open quotation', 'SKU,Title\nA,"Anvil\nB,Bolt', 'Row 2 has a quotation mark'],
    ['no product', 'Colour,Size\nRed,M', 'SKU or Title column'],
    ['sales', 'Name,Lineitem quantity,Lineitem name\n#1,1,Mug', 'belongs in Metrics Import'],
  ])('%s', async ([, content, reason]) => {
    await expect(readProductFile(content)).rejects.toMatchObject(refusal(reason));
  });
});

describe('limits', () => {
  const columns = (count) =>
    Array.from({ length: count }, (_, at) => (at === 0 ? 'SKU' : `c${at}`));
  const farCell = (address) => ({
    'xl/worksheets/sheet0.xml': `<worksheet><sheetData><row><c r="${address}"><v>1</v></c></row></sheetData></worksheet>`,
  });

  /** A workbook whose directory says that a part unpacks to 300 MB. */
  function swollen() {
    const filler = Array.from({ length: 200_000 }, (_, at) => at * 7919).join();
    const bytes = workbook({ Stock: [['SKU']] }, { 'xl/filler.xml': filler });
    bytes.writeUInt32LE(300 * 2 ** 20, bytes.lastIndexOf('PK\x01\x02') + 24);
    return bytes;
  }

  test.for([
    ['200 MB', () => Buffer.alloc(200 * 2 ** 20 + 1)],
    ['200 MB when unpacked', swollen],
    ['500 columns', () => columns(501).join(',')],
    ['500 columns', () => workbook({ Stock: [] }, farCell('XFD2'))],
    ['1,000,000 rows', () => `SKU\n${'A\n'.repeat(1_000_001)}`],
    ['1,000,000 rows', () => workbook({ Stock: [] }, farCell('A1048576'))],
    ['50,000,000 cells', () => workbook({ Stock: [] }, farCell('RZ999999'))],
  ])('past %s the refusal names the limit', { timeout: 60_000 }, async ([limit, make]) => {
    await expect(readProductFile(make())).rejects.toMatchObject(refusal(limit));
  });

  test('500 columns are read, and empty ones beyond them do not count', async () => {
    const { items } = await readProductFile(`${columns(500).join(',')},,,\nA${','.repeat(600)}`);
    expect(items).toHaveLength(1);
  });
});

test("of a workbook's sheets, the one with the best header is read, and that is said", async () => {
  const file = await readProductFile(
    workbook({
      'Read me': [['Fill in the next sheet']],
      Stock: [[], ['SKU', 'Title', 'Cost'], [17, 'Anvil', 1.125]],
    }),
  );
  expect(file.items).toEqual([{ row: 3, values: { sku: '17', title: 'Anvil', cost: 1125 } }]);
  expect(file.warnings).toEqual([expect.stringContaining('only "Stock" was read')]);
});

test('rows that are left out as totals, footers or further headers are named', async () => {
  const rows = [
    'SKU,Title,Qty',
    ',,pcs',
    'A,Anvil,1',
    'Subtotal,,1',
    'SKU,Title,Qty',
    'TOTAL,Total Gym,2',
    'Total,,3',
    '----,----,---',
    'Printed on 1 May',
  ];
  const file = await readProductFile(rows.join('\n'));
  expect(file.items.map(({ values }) => values.sku)).toEqual(['A', 'TOTAL']);
  expect(file.warnings).toEqual([expect.stringContaining('rows 2, 4, 5, 7, 8, 9.')]);
});

test('a tab-separated report may hold quotation marks that quote nothing', async () => {
  const { items } = await readProductFile('SKU\tTitle\nA\t"Big" anvil\nB\t12" bolt');
  expect(items.map(({ values }) => values.title)).toEqual(['"Big" anvil', '12" bolt']);
});
