export const MAX_SKU_LENGTH = 100;

/** What makes two SKUs the same one: letter case and outer spaces do not count. */
export function skuKey(sku: string): string {
  return sku.trim().normalize('NFC').toLowerCase();
}

/** A readable SKU for a row that has none. The same identity always gives the same SKU. */
export function generateSku(identity: readonly string[]): string {
  const stem = identity
    .join(' ')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toUpperCase()
    .replace(/[^A-Z0-9]+/g, '-')
    .slice(0, 24)
    .replace(/^-|-$/g, '');
  return `${stem || 'ITEM'}-${fingerprint(identity.map(skuKey).join('\n'))}`;
}

/** 32-bit FNV-1a, which tells apart identities whose stems were cut to the same text. */
function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(36).toUpperCase().padStart(7, '0');
}
