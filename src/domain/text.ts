/** Another system's text, cut to length and without what a database cannot hold. */
export function storableText(text: string, maxLength: number): string {
  return text.replaceAll('\0', '').trim().slice(0, maxLength).toWellFormed();
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** By code unit, whatever the locale. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
