/** `#1001` in one place is `1001` in another, and `1001.0` or `1,001` after a program took it for a number. */
export function orderKeyOf(order: string): string {
  const bare = order.replace(/^#/, '');
  if (/^\d{1,3}([,.\s]\d{3})+$/.test(bare)) return bare.replace(/\D/g, '');
  return bare.replace(/^(\d+)\.0$/, '$1');
}
