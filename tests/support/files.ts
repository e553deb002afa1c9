import { strToU8, zipSync } from 'fflate';

/** Uploads a file and gives the calls that can follow. `path` is the importer's. */
export async function uploadTo(seller, path, content, name = 'sheet.csv') {
  const form = new FormData();
  form.set('file', new Blob([content]), name);
  const upload = await seller.post(path, form);
  const own = `${path}/${upload.file_id}`;
  return {
    ...upload,
    path: own,
    preview: async (settings = {}) => (await seller.post(`${own}/preview`, settings)).preview,
  };
}

const escaped = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const columnName = (index) =>
  (index >= 26 ? columnName(Math.floor(index / 26) - 1) : '') +
  String.fromCharCode(65 + (index % 26));

function cellXml(value, address) {
  if (value instanceof Date)
    return `<c r="${address}" s="1"><v>${value.getTime() / 86_400_000 + 25_569}</v></c>`;
  if (typeof value === 'number') return `<c r="${address}"><v>${value.toPrecision(17)}</v></c>`;
  if (value?.error) return `<c r="${address}" t="e"><f>A1</f><v>${value.error}</v></c>`;
  return value ? `<c r="${address}" t="inlineStr"><is><t>${escaped(value)}</t></is></c>` : '';
}

function sheetXml(rows) {
  const lines = rows.map(
    (cells, row) =>
      `<row r="${row + 1}">${cells.map((value, column) => cellXml(value, columnName(column) + (row + 1))).join('')}</row>`,
  );
  return `<worksheet><sheetData>${lines.join('')}</sheetData></worksheet>`;
}

/** An .xlsx workbook of these sheets, by name. Numbers and dates are stored as a spreadsheet stores them. */
export function workbook(sheets, moreParts = {}) {
  const names = Object.keys(sheets);
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${type}"><sheets>${names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="s${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, at) => `<Relationship Id="s${at}" Type="${type}/worksheet" Target="worksheets/sheet${at}.xml"/>`).join('')}<Relationship Id="st" Type="${type}/styles" Target="styles.xml"/></Relationships>`,
    'xl/styles.xml':
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      names.map((name, at) => [`xl/worksheets/sheet${at}.xml`, sheetXml(sheets[name])]),
    ),
    ...moreParts,
  };
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))),
  );
}
