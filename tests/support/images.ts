import { readFileSync } from 'node:fs';

export const PNG_FILE = 'public/icons/icon-192.png';

export function logoForm(content = readFileSync(PNG_FILE)) {
  const form = new FormData();
  form.set('packing_logo', new Blob([content]), 'logo.png');
  return form;
}
