import { decodeXML } from 'entities';
import XMLBuilder from 'fast-xml-builder';
import { XMLParser } from 'fast-xml-parser';

/** These are lists even when there is only one. */
const LISTS = new Set(['Item', 'Variation', 'NameValueList', 'Value', 'Errors', 'InventoryStatus']);

// Values stay text, or an id would lose digits and the SKU 0017 its zeros.
const parser = new XMLParser({
  ignoreAttributes: false,
  parseTagValue: false,
  processEntities: false,
  tagValueProcessor: (_name, text) => decodeXML(text),
  isArray: (name) => LISTS.has(name),
});
const builder = new XMLBuilder({ ignoreAttributes: false });

export function toXml(root: string, content: object): string {
  return `<?xml version="1.0" encoding="utf-8"?>${builder.build({ [root]: { '@_xmlns': 'urn:ebay:apis:eBLBaseComponents', ...content } })}`;
}

/** Undefined if the text is not XML with this root. */
export function fromXml(root: string, text: string): unknown {
  try {
    return (parser.parse(text) as Record<string, unknown>)[root];
  } catch {
    return undefined;
  }
}
